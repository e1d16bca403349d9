package dev.swiftmark.harness.sources;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.toolchains.base.OwnCode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The programs that ship with swiftmark. */
public final class BuiltIn {
  private static final String FOLDER = "/dev/swiftmark/benchmarks";
  private static final String PROBES = "/dev/swiftmark/features";

  /** What runs when nothing is named. */
  public static final List<String> TOUR =
      List.of(
          "launch/print",
          "launch/foundation",
          "arc/borrowed",
          "arc/consuming",
          "arc/cycle",
          "dispatch/calls");

  public static final List<Metric> TOUR_METRICS =
      List.of(
          Metric.LAUNCH,
          Metric.TIME,
          Metric.INSTRUCTIONS,
          Metric.SIZE,
          Metric.SIZE_DEPLOYED,
          Metric.RETAINS,
          Metric.RELEASES,
          Metric.ALLOCATIONS,
          Metric.LEAKS);

  private static @Nullable FileSystem jar;

  private BuiltIn() {}

  public static List<Benchmark> all() throws IOException {
    return under(suite(), "", "");
  }

  /** One small program for each language feature. They are not benchmarks. */
  public static List<Benchmark> featureProbes() throws IOException {
    return under(folder(PROBES), "", "");
  }

  static Path suite() throws IOException {
    return folder(FOLDER);
  }

  /** It is usually in a jar, which is slow to open and so stays open. */
  private static synchronized Path folder(String resource) throws IOException {
    Optional<Path> linked = OwnCode.folderInRuntime(resource);
    if (linked.isPresent()) return linked.get();
    URI folder = URI.create(requireNonNull(BuiltIn.class.getResource(resource)).toString());
    if (!folder.getScheme().equals("jar")) return Path.of(folder);
    if (jar == null) jar = FileSystems.newFileSystem(folder, Map.of());
    return jar.getPath(resource);
  }

  static String normalized(String name) {
    return name.toLowerCase(Locale.ROOT).replaceFirst("/$", "");
  }

  /** The program of that name, or those of that group. */
  static List<Benchmark> named(String name) throws IOException {
    return under(suite(), "", normalized(name) + "/");
  }

  public static boolean has(String name) throws IOException {
    return !named(name).isEmpty();
  }

  /** Only what can be in the group is read. */
  private static List<Benchmark> under(Path folder, String prefix, String group)
      throws IOException {
    List<Benchmark> found = new ArrayList<>();
    for (Path entry : SourceFiles.entries(folder)) {
      boolean isFile = SourceFiles.isSwift(entry);
      String name = prefix + (isFile ? SourceFiles.stem(entry.getFileName()) : entry.getFileName());
      if (!group.startsWith(name + "/") && !(name + "/").startsWith(group)) continue;
      if (isFile) found.add(new Benchmark(name, SourceFiles.read(entry)));
      else if (BenchmarkToml.isIn(entry)) found.addAll(BenchmarkToml.read(entry, name));
      else found.addAll(under(entry, name + "/", group));
    }
    return found.stream().filter(each -> (each.name() + "/").startsWith(group)).toList();
  }
}

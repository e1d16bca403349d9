package dev.swiftmark.harness.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The programs that ship with swiftmark. */
public final class BuiltIn {
  private static final String FOLDER = "/dev/swiftmark/benchmarks";

  /** What runs when nothing is named. */
  public static final List<String> TOUR =
      List.of("launch/print", "launch/foundation", "arc", "dispatch");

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

  private BuiltIn() {}

  public static List<Benchmark> all() throws IOException {
    URI folder = URI.create(requireNonNull(BuiltIn.class.getResource(FOLDER)).toString());
    if (!folder.getScheme().equals("jar")) return under(Path.of(folder));
    try (FileSystem jar = FileSystems.newFileSystem(folder, Map.of())) {
      return under(jar.getPath(FOLDER));
    }
  }

  /** The program of that name, or those of that group. */
  static List<Benchmark> matching(List<Benchmark> all, String name) {
    String group = name.toLowerCase(Locale.ROOT).replaceFirst("/?$", "/");
    return all.stream().filter(each -> (each.name() + "/").startsWith(group)).toList();
  }

  public static boolean has(String name) throws IOException {
    return !matching(all(), name).isEmpty();
  }

  private static List<Benchmark> under(Path folder) throws IOException {
    List<Benchmark> benchmarks = new ArrayList<>();
    for (Path file : SourceFiles.under(folder)) {
      benchmarks.add(
          new Benchmark(SourceFiles.stem(folder.relativize(file)), SourceFiles.read(file)));
    }
    return benchmarks;
  }

  /** The claim that a program opens with. */
  public static String claim(Benchmark benchmark) {
    String text = benchmark.sources().files().values().iterator().next().text();
    return text.lines()
        .takeWhile(line -> line.startsWith("// "))
        .map(line -> line.substring(3))
        .collect(joining(" "));
  }
}

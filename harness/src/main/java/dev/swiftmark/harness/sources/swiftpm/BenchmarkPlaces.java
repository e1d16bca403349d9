package dev.swiftmark.harness.sources.swiftpm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.swiftmark.harness.sources.Benchmarks;
import dev.swiftmark.harness.sources.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells the files of benchmarks from the code that they measure, by where they lie. */
public final class BenchmarkPlaces {

  private static final Pattern DEPENDS_ON_WHAT_IS_ABOVE =
      Pattern.compile("path\\s*:\\s*\"\\.\\.[/.]*\"");

  private BenchmarkPlaces() {}

  /** The file or folder that holds what that name stands for. A package's products are in none. */
  public static Optional<Path> of(Project project, String name) throws IOException {
    Path named = project.resolve(name);
    if (!Benchmarks.exist(named, project)) return Optional.empty();
    // A variant and a manifest stand for their folder.
    boolean isOfItsFolder =
        !Files.exists(named)
            || named.endsWith(SwiftPackage.MANIFEST)
            || named.endsWith("benchmark.toml");
    Path path = isOfItsFolder ? requireNonNull(named.getParent()) : named;
    for (Path above = path; above.getParent() != null; above = above.getParent()) {
      if (above.endsWith(BenchmarkFolder.USUAL) && SwiftPackage.isIn(above.getParent()))
        return Optional.of(above);
      if (sharesFiles(above)) return Optional.of(above);
      if (isAPackageOfBenchmarks(above)) return Optional.of(above);
    }
    if (SwiftPackage.isIn(path))
      return Optional.of(path.resolve(BenchmarkFolder.USUAL)).filter(Files::isDirectory);
    return Optional.of(path);
  }

  /** A folder such as Perf, at a package's top, can hold files that its benchmarks share. */
  private static boolean sharesFiles(Path folder) {
    return folder.getFileName().toString().matches("(?i)bench(es|marks?)?|perf(ormance)?")
        && SwiftPackage.isIn(folder.resolveSibling(""));
  }

  private static boolean isAPackageOfBenchmarks(Path folder) throws IOException {
    return folder.toString().toLowerCase(Locale.ROOT).matches(".*/[^/]*(bench|perf)[^/]*")
        && DEPENDS_ON_WHAT_IS_ABOVE.matcher(SwiftPackage.manifestIn(folder)).find();
  }

  /**
   * The manifest that an older copy of a package must take, if its suites are targets of its own
   * and that copy has none yet.
   */
  public static Optional<Path> manifestFor(Path place, Path olderPlace) throws IOException {
    Path folder = requireNonNullElse(place.getParent(), place);
    String older = SwiftPackage.manifestIn(requireNonNullElse(olderPlace.getParent(), olderPlace));
    return SwiftPackage.manifestIn(folder).contains(StandIn.PLUGIN)
            && !older.isEmpty()
            && !older.contains(StandIn.PLUGIN)
        ? Optional.of(folder.resolve(SwiftPackage.MANIFEST))
        : Optional.empty();
  }
}

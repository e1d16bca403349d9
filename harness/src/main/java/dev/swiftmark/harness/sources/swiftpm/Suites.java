package dev.swiftmark.harness.sources.swiftpm;

import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.targets.build.BenchmarkModule;
import dev.swiftmark.targets.build.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The suites for package-benchmark that a user has named, in a package or in the packages that it
 * keeps for them.
 *
 * @param benchmarks a program for each target
 * @param areAllThatIsNamed whether nothing else of the named package is to be measured
 */
record Suites(List<Benchmark> benchmarks, boolean areAllThatIsNamed) {
  private static final int DEEPEST = 3;
  private static final Pattern FOR_BENCHMARKS = Pattern.compile("(?i)bench|perf");
  private static final Pattern PACKAGE_BENCHMARK =
      Pattern.compile("(?i)BenchmarkPlugin|package-benchmark|ordo-one[/.]benchmark");

  /** Plans only the packages that can hold what is named. */
  static Suites of(SwiftPackage source, PackageResolver resolver) throws IOException {
    Path named = source.named();
    boolean isAName = !Files.exists(named);
    List<Benchmark> benchmarks = new ArrayList<>();
    List<Path> folders = new ArrayList<>();
    for (Path root : packagesIn(source.root())) {
      if (!isAName && !root.startsWith(named) && !named.startsWith(root)) continue;
      SwiftPm.Resolved planned = resolver.resolve(root);
      if (StandIn.identityIn(planned.description().json()).isEmpty()) continue;
      for (JsonNode target : planned.description().json().path("targets")) {
        Path folder = root.resolve(target.path("path").asString("")).normalize();
        folders.add(folder);
        boolean isNamed =
            isAName
                ? named.endsWith(target.path("name").asString(""))
                : folder.startsWith(named) || named.startsWith(folder);
        if (isNamed) suiteOf(target, root, planned).ifPresent(benchmarks::add);
      }
    }
    return new Suites(benchmarks, !benchmarks.isEmpty() && !hasOtherFiles(source, folders));
  }

  private static Optional<Benchmark> suiteOf(JsonNode target, Path root, SwiftPm.Resolved planned)
      throws IOException {
    if (!target.path("type").asString("").equals("executable")
        || !(StandIn.usesPlugin(target) || StandIn.uses(target, BenchmarkModule.NAME)))
      return Optional.empty();
    String name = target.path("name").asString("");
    Optional<Program> program =
        SwiftPackage.executable(productOf(name, planned.description().json()), planned);
    String folder = Path.of(".").resolve(homeOf(root).relativize(root)).toString();
    return program
        .filter(
            its ->
                BenchmarkModule.isStartedBy(its)
                    || (StandIn.usesPlugin(target) && !its.main().sources().hasEntryPoint()))
        .map(its -> new Benchmark(name, BenchmarkModule.suiteOf(its, folder)));
  }

  private static String productOf(String target, JsonNode description) {
    return description
        .path("products")
        .valueStream()
        .filter(product -> product.path("type").has("executable"))
        .filter(
            product ->
                product
                    .path("targets")
                    .valueStream()
                    .anyMatch(its -> its.asString().equals(target)))
        .map(product -> product.path("name").asString())
        .findFirst()
        .orElse(target);
  }

  /** Whether what is named also holds programs that belong to no target. */
  private static boolean hasOtherFiles(SwiftPackage source, List<Path> targets) throws IOException {
    Path folder = source.benchmarksPath();
    if (!Files.exists(folder)) return false;
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(file -> !("/" + folder.relativize(file)).contains("/."))
          .filter(file -> file.toString().endsWith(".swift"))
          .filter(file -> !SwiftPm.isManifest(file))
          .anyMatch(file -> targets.stream().noneMatch(file::startsWith));
    }
  }

  /** The package itself and those below it, as far as their manifests name package-benchmark. */
  static List<Path> packagesIn(Path root) throws IOException {
    List<Path> found = new ArrayList<>();
    collect(root, DEEPEST, found);
    List<Path> own = new ArrayList<>();
    for (Path each : found)
      if (each.equals(root) || homeOf(each).equals(homeOf(root))) own.add(each);
    return own;
  }

  private static void collect(Path folder, int depth, List<Path> found) throws IOException {
    if (usesPackageBenchmark(folder)) found.add(folder);
    if (depth == 0 || !Files.isReadable(folder)) return;
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.sorted().toList())
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)
            && !String.valueOf(entry.getFileName()).startsWith("."))
          collect(entry, depth - 1, found);
    }
  }

  private static boolean usesPackageBenchmark(Path folder) throws IOException {
    return PACKAGE_BENCHMARK.matcher(SwiftPackage.manifestIn(folder)).find();
  }

  /**
   * The package that keeps this one for its benchmarks, or else this one. Files are named from
   * there, so that those of the code under test have the paths that their authors know.
   */
  static Path homeOf(Path root) throws IOException {
    if (!usesPackageBenchmark(root)) return root;
    Path above = root;
    for (int level = 0; level < DEEPEST && !Files.exists(above.resolve(".git")); level++) {
      above = above.getParent();
      if (above == null) break;
      if (SwiftPackage.isIn(above)
          && FOR_BENCHMARKS.matcher(above.relativize(root).toString()).find()) return above;
    }
    return root;
  }
}

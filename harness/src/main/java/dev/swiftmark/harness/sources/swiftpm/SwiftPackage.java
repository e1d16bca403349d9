package dev.swiftmark.harness.sources.swiftpm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.harness.sources.Benchmarks;
import dev.swiftmark.harness.sources.BuiltIn;
import dev.swiftmark.harness.sources.Project;
import dev.swiftmark.harness.sources.SourceFiles;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.PackageParts;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/**
 * What the user named of a SwiftPM package: all of it, one of its products, or some of its
 * benchmarks.
 *
 * @param named the package's folder, the path of benchmarks, or the name of a product under that
 *     folder
 */
public record SwiftPackage(Path root, Path named) {
  static final String MANIFEST = "Package.swift";
  private static final String BENCHMARKS = BenchmarkFolder.USUAL;

  /** Empty for a path that no package has a say in. */
  public static Optional<SwiftPackage> at(Path base, String name) throws IOException {
    Path given = base.resolve(name).toAbsolutePath();
    if (name.isBlank()) return Optional.empty();
    if (!Files.exists(given)) {
      if (!isIn(base) || !name.matches("[\\w-]+")) return Optional.empty();
      if (BuiltIn.has(name) && !seemsToHaveExecutable(base, name)) return Optional.empty();
      return Optional.of(new SwiftPackage(base.toRealPath(), base.toRealPath().resolve(name)));
    }
    Path path = given.toRealPath();
    Path folder = path.endsWith(MANIFEST) ? requireNonNull(path.getParent()) : path;
    if (isIn(folder)) return Optional.of(new SwiftPackage(folder, folder));
    for (Path above = path; above.getParent() != null; above = above.getParent()) {
      if (above.endsWith(BENCHMARKS) && isIn(above.getParent()))
        return Optional.of(new SwiftPackage(above.getParent(), path));
    }
    Optional<SwiftPackage> around =
        Stream.iterate(path, Objects::nonNull, Path::getParent)
            .filter(SwiftPackage::isIn)
            .findFirst()
            .map(root -> new SwiftPackage(root, path));
    return around.isPresent() && around.get().loose().seemToNeedThePackage()
        ? around
        : Optional.empty();
  }

  /** Only a toolchain can say for sure, and none has been chosen yet. */
  private static boolean seemsToHaveExecutable(Path root, String name) throws IOException {
    String manifest = manifestIn(root);
    if (!manifest.contains('"' + name + '"')) return false;
    // An executable whose name is no literal may have this one.
    return Files.exists(root.resolve("Sources").resolve(name).resolve("main.swift"))
        || Pattern.compile(
                "\\.executable(Target)?\\s*\\(\\s*name\\s*:\\s*(\"" + name + "\"|[^\"\\s])")
            .matcher(manifest)
            .find();
  }

  public static boolean isIn(Path folder) {
    return Files.isRegularFile(folder.resolve(MANIFEST));
  }

  /** The text of the folder's Package.swift. It is empty where the folder is no package. */
  static String manifestIn(Path folder) throws IOException {
    return isIn(folder) ? SourceFiles.content(folder.resolve(MANIFEST)).text() : "";
  }

  /** Where its suites for package-benchmark start, and where their files are named from. */
  public Path home() throws IOException {
    return Suites.homeOf(root);
  }

  /** Where its benchmarks and their claims are. */
  public Path benchmarksPath() {
    return named.equals(root) ? root.resolve(BENCHMARKS) : named;
  }

  /** Its executable products and its benchmarks, as the resolver's toolchain would build them. */
  public List<Benchmark> benchmarks(PackageResolver resolver) throws IOException {
    Toolchain toolchain = resolver.toolchain();
    if (toolchain.image().isPresent())
      throw new UserError(
          "A package needs a toolchain on this machine, to fetch its dependencies. Use --toolchain"
              + " latest, with --runner container:IMAGE.");
    try {
      Suites suites = Suites.of(this, resolver);
      List<Benchmark> all = new ArrayList<>(suites.benchmarks());
      if (suites.areAllThatIsNamed()) return all;
      // The package of a Benchmarks folder can have the outer one's benchmarks beside it.
      Path outer = requireNonNullElse(root.getParent(), root);
      if (named.equals(root)
          && root.endsWith(BENCHMARKS)
          && isIn(outer)
          && LooseBenchmarks.mayBeIn(root))
        all.addAll(new SwiftPackage(outer, root).benchmarks(resolver));
      SwiftPm.Resolved planned = resolver.resolve(root);
      // A package that has a suite measures its executables only by name.
      all.addAll(
          suites.benchmarks().isEmpty()
              ? productsAndLooseBenchmarks(planned)
              : loose().in(planned));
      if (all.isEmpty() && isEmptyByMistake(planned.description()))
        throw nothingToMeasure(planned.description());
      return all;
    } catch (JacksonException unknownFormat) {
      throw cannotRead(toolchain, unknownFormat.getOriginalMessage());
    } catch (InvalidPathException noPath) {
      throw cannotRead(toolchain, noPath.getReason());
    }
  }

  private UserError cannotRead(Toolchain toolchain, String why) {
    return new UserError(
        "Cannot read what the SwiftPM of %s says of %s: %s. Choose another --toolchain."
            .formatted(toolchain.name(), root, why));
  }

  /** To find nothing is no mistake where a package in the Benchmarks folder has the benchmarks. */
  private boolean isEmptyByMistake(Description description) {
    if (named.equals(root))
      return description.executables().stream()
          .allMatch(name -> description.pluginThatRuns(name).isPresent());
    return Files.exists(named) && !isIn(named);
  }

  private List<Benchmark> productsAndLooseBenchmarks(SwiftPm.Resolved planned) throws IOException {
    Notices notices = planned.swiftPm().notices();
    List<String> valid = planned.description().executables();
    boolean isProduct = !Files.exists(named);
    List<String> executables = named.equals(root) ? valid : List.of();
    if (isProduct) {
      String asked = named.getFileName().toString();
      if (!valid.contains(asked) && BuiltIn.has(asked))
        return Benchmarks.find(List.of(asked), Project.around(root));
      if (valid.isEmpty())
        throw new UserError(
            "There is no file, folder, built-in benchmark or executable product '" + asked + "'.");
      executables =
          List.of(UserError.pick("file or executable product", asked, valid, name -> name));
    }
    List<Benchmark> all = new ArrayList<>();
    for (String name : executables) {
      Optional<String> plugin =
          isProduct ? Optional.empty() : planned.description().pluginThatRuns(name);
      if (plugin.isPresent())
        notices.sayOnce(
            name,
            "Leaving out %s, a tool of the plugin %s. Name it to measure it."
                .formatted(name, plugin.get()));
      else
        executable(name, planned)
            .ifPresentOrElse(
                program -> all.add(new Benchmark(name, program)),
                () ->
                    notices.sayOnce(
                        name, "Leaving out " + name + ", which is not written in Swift."));
    }
    if (!isProduct) all.addAll(loose().in(planned));
    return all;
  }

  /** A plugin or a macro that fails costs only the programs that use it. */
  static Optional<Program> executable(String name, SwiftPm.Resolved planned) throws IOException {
    try {
      return planned.answers().programs().executable(name);
    } catch (UserError failure) {
      return Optional.of(
          PackageParts.refusing(
              Program.of(Sources.of("// " + name)), Status.FAILED, failure.getMessage()));
    }
  }

  private LooseBenchmarks loose() {
    return new LooseBenchmarks(root, benchmarksPath());
  }

  private UserError nothingToMeasure(Description description) {
    String library = description.firstLibraryModule().orElse("YourLibrary");
    return new UserError(
        """
        The package %s has no executable product, and no program in Benchmarks. Add Benchmarks/first.swift:

            import Swiftmark
            import %s

            benchmark("name") { blackHole(/* a call to %2$s */ 0) }
        """
            .formatted(root.getFileName(), library)
            .strip());
  }
}

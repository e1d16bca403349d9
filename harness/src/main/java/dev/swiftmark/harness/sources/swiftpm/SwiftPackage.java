package dev.swiftmark.harness.sources.swiftpm;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.harness.sources.Benchmarks;
import dev.swiftmark.harness.sources.BuiltIn;
import dev.swiftmark.harness.sources.Project;
import dev.swiftmark.harness.sources.SourceFiles;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * What the user named of a SwiftPM package: all of it, or something in its Benchmarks folder.
 *
 * @param named the package's folder, a path in Benchmarks, or the name of a product under that
 *     folder
 */
public record SwiftPackage(Path root, Path named) {
  private static final String MANIFEST = "Package.swift";
  private static final String BENCHMARKS = "Benchmarks";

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
    return Optional.empty();
  }

  /** Only a toolchain can say for sure, and none has been chosen yet. */
  private static boolean seemsToHaveExecutable(Path root, String name) throws IOException {
    String manifest = new Content(Files.readAllBytes(root.resolve(MANIFEST))).text();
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

  /** Where its benchmarks and their claims are. */
  public Path benchmarksPath() {
    return named.equals(root) ? root.resolve(BENCHMARKS) : named;
  }

  /**
   * Its executable products and its benchmarks, as that toolchain would build them.
   *
   * @param triple empty for the toolchain's own
   * @param wanted which names of executables are
   * @param versions the same for all of one command
   */
  public List<Benchmark> benchmarks(
      Toolchain toolchain,
      String triple,
      Predicate<String> wanted,
      DependencyVersions versions,
      Home home,
      Notices notices)
      throws IOException {
    if (toolchain.image().isPresent())
      throw new UserError(
          "A package needs a toolchain on this machine, to fetch its dependencies. Use --toolchain"
              + " latest, with --runner container:IMAGE.");
    try {
      SwiftPm.Resolved planned = resolve(toolchain, triple, versions, home, notices);
      versions.remember(planned.pins());
      return benchmarks(planned, wanted, notices);
    } catch (JacksonException unknownFormat) {
      throw new UserError(
          "Cannot read what the SwiftPM of %s says of %s: %s. Choose another --toolchain."
              .formatted(toolchain.name(), root, unknownFormat.getOriginalMessage()));
    }
  }

  private List<Benchmark> benchmarks(
      SwiftPm.Resolved planned, Predicate<String> wanted, Notices notices) throws IOException {
    PackagePrograms programs = planned.answers().programs();
    List<Benchmark> all = new ArrayList<>();
    List<String> executables = named.equals(root) ? executables(planned.description()) : List.of();
    boolean isProduct = !Files.exists(named);
    if (isProduct) {
      List<String> valid = executables(planned.description());
      String asked = named.getFileName().toString();
      if (!valid.contains(asked) && BuiltIn.has(asked))
        return Benchmarks.find(List.of(asked), Project.around(root));
      if (valid.isEmpty())
        throw new UserError(
            "There is no file, folder, built-in benchmark or executable product '" + asked + "'.");
      executables =
          List.of(UserError.pick("file or executable product", asked, valid, name -> name));
    }
    for (String name : executables.stream().filter(wanted).toList()) {
      programs
          .executable(name)
          .ifPresentOrElse(
              program -> all.add(new Benchmark(name, program)),
              () -> notices.say("Leaving out " + name + ", which is not written in Swift."));
    }
    if (isProduct) return all;
    for (Benchmark loose : loose(planned.description())) {
      Program program = loose.program();
      all.add(
          new Benchmark(
              loose.name(), program.libraries().isEmpty() ? programs.importing(program) : program));
    }
    if (all.isEmpty() && executables.isEmpty()) throw nothingToMeasure(planned.description());
    return all;
  }

  /**
   * A plan with other versions has a folder of its own, so that a comparison with an old commit
   * does not change what the working tree is built with afterwards.
   */
  private SwiftPm.Resolved resolve(
      Toolchain toolchain, String triple, DependencyVersions versions, Home home, Notices notices)
      throws IOException {
    Path folder = folderFor(toolchain, triple, home);
    SwiftPm usual = new SwiftPm(root, toolchain, triple, folder, List.of(), home.cache(), notices);
    List<Pin> preferred = List.copyOf(versions.preferred().values());
    if (preferred.isEmpty() || Files.exists(root.resolve("Package.resolved")))
      return usual.resolve();
    Optional<SwiftPm.Resolved> kept = usual.kept().filter(each -> versions.agreeWith(each.pins()));
    if (kept.isPresent()) return kept.get();
    Path other = folder.resolveSibling(new Digest().add(folder).add(preferred).finish());
    return new SwiftPm(root, toolchain, triple, other, preferred, home.cache(), notices).resolve();
  }

  /** A revision that was checked out for one command takes its plan with it when it goes. */
  private Path folderFor(Toolchain toolchain, String triple, Home home) throws IOException {
    String name =
        new Digest()
            .add(root)
            .add(toolchain.identity().fingerprint())
            .add(triple)
            .add(home.root())
            .finish();
    Path scratch = Files.createDirectories(home.root()).toRealPath().resolve("scratch");
    if (!root.startsWith(scratch)) return home.cache().root().resolve("packages").resolve(name);
    return scratch.resolve(scratch.relativize(root).getName(0)).resolve(name);
  }

  private static List<String> executables(JsonNode description) {
    return description
        .path("products")
        .valueStream()
        .filter(product -> product.path("type").has("executable"))
        .map(product -> product.path("name").asString())
        .toList();
  }

  /** What Benchmarks holds besides the package's own targets and other packages. */
  private List<Benchmark> loose(JsonNode description) throws IOException {
    Path folder = root.resolve(BENCHMARKS);
    if (!named.equals(root) && !named.equals(folder))
      return Benchmarks.find(List.of(named.toString()), Project.around(root));
    List<Path> targets =
        description
            .path("targets")
            .valueStream()
            .map(target -> root.resolve(target.path("path").asString()).normalize())
            .toList();
    List<Benchmark> all = new ArrayList<>();
    for (Path entry :
        Files.isDirectory(folder) ? SourceFiles.intactEntries(folder) : List.<Path>of()) {
      boolean foreign =
          Files.isDirectory(entry)
              ? isIn(folder) || isIn(entry) || SourceFiles.under(entry).isEmpty()
              : entry.getFileName().toString().matches("Package(@.*)?\\.swift");
      if (foreign
          || targets.stream()
              .anyMatch(target -> entry.startsWith(target) || target.startsWith(entry))) continue;
      all.addAll(Benchmarks.find(List.of(entry.toString()), Project.around(root)));
    }
    return all;
  }

  private UserError nothingToMeasure(JsonNode description) {
    String library =
        description
            .path("products")
            .valueStream()
            .filter(product -> product.path("type").has("library"))
            .map(product -> product.at("/targets/0").asString())
            .findFirst()
            .orElse("YourLibrary");
    return new UserError(
        """
        The package %s has no executable product, and no Swift file in Benchmarks. Add Benchmarks/first.swift:

            import Swiftmark
            import %s

            benchmark("name") { blackHole(/* a call to %2$s */ 0) }
        """
            .formatted(root.getFileName(), library)
            .strip());
  }
}

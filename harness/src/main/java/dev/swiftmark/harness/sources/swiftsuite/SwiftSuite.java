package dev.swiftmark.harness.sources.swiftsuite;

import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.harness.sources.BuiltIn;
import dev.swiftmark.harness.sources.SourceFiles;
import dev.swiftmark.harness.sources.Tags;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the user named of the {@code benchmark} folder of a checkout of Swift.
 *
 * @param named that folder, a path in it, or the name of a module under it
 */
public record SwiftSuite(Path root, Path named) {
  static final String TESTS_UTILS = "utils/TestsUtils.swift";

  /** Empty for what is in no such folder, and for a program or a built-in name of another kind. */
  public static Optional<SwiftSuite> at(Path base, String name) throws IOException {
    Path given = base.resolve(name).toAbsolutePath();
    boolean exists = Files.exists(given);
    if (name.isBlank() || (!exists && !name.matches("\\w+"))) return Optional.empty();
    Path path = (exists ? given : base).toRealPath();
    Path root = around(path).orElse(null);
    if (root == null) return Optional.empty();
    if (!exists) {
      boolean isModule =
          SuiteModule.pathsIn(root).stream().map(SuiteModule::nameOf).anyMatch(name::equals);
      return !isModule && BuiltIn.has(name)
          ? Optional.empty()
          : Optional.of(new SwiftSuite(root, root.resolve(name)));
    }
    if (path.equals(root.resolve("Package.swift"))) return Optional.of(new SwiftSuite(root, root));
    boolean isOtherProgram =
        SourceFiles.isSwift(path)
            && !path.startsWith(root.resolve("utils"))
            && SuiteModule.pathsIn(root).stream().noneMatch(path::startsWith)
            && !SuiteModule.read(root, path).sources().imports().contains("TestsUtils");
    return isOtherProgram ? Optional.empty() : Optional.of(new SwiftSuite(root, path));
  }

  /** Whether it is the suite's folder, or one in it. */
  public static boolean holds(Path folder) {
    return around(folder.toAbsolutePath().normalize()).isPresent();
  }

  private static Optional<Path> around(Path path) {
    return Stream.iterate(path, Objects::nonNull, Path::getParent)
        .filter(folder -> Files.isRegularFile(folder.resolve(TESTS_UTILS)))
        .filter(SuiteModule::areIn)
        .findFirst();
  }

  /**
   * A program for each module that may have a benchmark which is asked for.
   *
   * @param triple the target's, or empty for the toolchain's own system
   * @param isDarwin whether that is one of Apple's
   * @param note is told what is left out
   */
  public List<Benchmark> benchmarks(
      String triple, boolean isDarwin, Pattern filter, Tags asked, Consumer<String> note)
      throws IOException {
    Categories categories = Categories.of(root);
    Tags tags = categories.resolve(asked, !filter.pattern().isEmpty());
    Registrations registrations = Registrations.of(root);
    SuitePrograms programs = SuitePrograms.of(root, triple);
    List<Benchmark> benchmarks = new ArrayList<>();
    List<String> forDarwin = new ArrayList<>();
    boolean skipsUnasked = false;
    for (SuiteModule module : modules(registrations)) {
      if (!module.mayHaveAName(filter) || !tags.required().stream().allMatch(module::mentions))
        continue;
      if (!isDarwin && registrations.isOnlyForDarwin(module.name())) {
        forDarwin.add(module.name());
        continue;
      }
      skipsUnasked |=
          asked.skipped().isEmpty() && tags.skipped().stream().anyMatch(module::mentions);
      benchmarks.add(
          new Benchmark(
              module.name(), programs.of(module, registrations.conditionOf(module.name())), tags));
    }
    if (!forDarwin.isEmpty())
      note.accept(
          "Leaving out %s, which the suite runs only on Apple's systems."
              .formatted(String.join(", ", forDarwin)));
    if (skipsUnasked)
      note.accept(
          "Leaving out the benchmarks tagged %s, as the suite's driver does. --skip-tags %s measures them."
              .formatted(String.join(" or ", tags.skipped()), Tags.NONE));
    return benchmarks;
  }

  /** Refuses what names no module, or a tag that the checkout lacks. It needs no toolchain. */
  public void check(Tags asked) throws IOException {
    Categories.of(root).resolve(asked, false);
    modules(Registrations.of(root));
  }

  /** A module that the suite has switched off is measured only where it is itself named. */
  private List<SuiteModule> modules(Registrations registrations) throws IOException {
    List<Path> all = SuiteModule.pathsIn(root);
    if (!Files.exists(named) && !all.isEmpty()) {
      String name = String.valueOf(named.getFileName());
      return List.of(
          SuiteModule.read(
              root, UserError.pick("file or module of the suite", name, all, SuiteModule::nameOf)));
    }
    List<SuiteModule> modules = new ArrayList<>();
    for (Path path : all) {
      boolean isNamed = named.startsWith(path);
      if (isNamed
          || (path.startsWith(named) && !registrations.isSwitchedOff(SuiteModule.nameOf(path))))
        modules.add(SuiteModule.read(root, path));
    }
    if (!modules.isEmpty()) return modules;
    if (SourceFiles.isSwift(named) && !named.startsWith(root.resolve("utils")))
      return List.of(SuiteModule.read(root, named));
    throw new UserError(
        "%s holds no benchmark of Swift's suite. Name %s, or a Swift file in its single-source folder."
            .formatted(named, root));
  }
}

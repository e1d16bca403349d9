package dev.swiftmark.targets.full;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.targets.build.Build;
import dev.swiftmark.targets.build.Compilation;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.targets.build.Optimization;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.toolchains.Toolchain;
import java.nio.file.Files;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Lets objects that were compiled for the shared runtime be linked with the static one, so that
 * nothing is compiled twice. They lack only the names of the libraries that the static modules need
 * in turn. An object of nothing but the same imports has those.
 */
final class StaticImports {
  /**
   * These need no library that a toolchain and its prerequisites lack, so importing one in vain
   * does no harm.
   */
  private static final Set<String> OF_THE_TOOLCHAIN =
      Set.of(
          "Glibc",
          "Dispatch",
          "Foundation",
          "FoundationEssentials",
          "Synchronization",
          "CoreFoundation",
          "FoundationInternationalization",
          "FoundationNetworking",
          "Observation",
          "RegexBuilder",
          "_Concurrency",
          "_StringProcessing");

  private static final Set<String> NEEDING_NOTHING =
      Set.of(
          "Swift",
          "Swiftmark",
          "SwiftmarkBarriers",
          "Android",
          "Darwin",
          "MSVCRT",
          "Musl",
          "WASILibc",
          "WinSDK",
          "ucrt");

  private StaticImports() {}

  /** Empty if the program imports any other module, whose needs are unknown. */
  static Optional<Step> of(Program program, Toolchain toolchain, Platform withStaticRuntime) {
    Set<String> imports = new TreeSet<>();
    program.modules().forEach(module -> imports.addAll(module.sources().imports()));
    program.modules().forEach(module -> imports.remove(module.name()));
    imports.removeAll(NEEDING_NOTHING);
    // A package is built from its sources, so the rest are its C modules, or those of other
    // systems.
    if (program.fromPackage() != null)
      imports.removeIf(
          name ->
              !OF_THE_TOOLCHAIN.contains(name)
                  && !Files.exists(
                      toolchain.resources().resolve("linux/" + name + ".swiftmodule")));
    if (!OF_THE_TOOLCHAIN.containsAll(imports)) return Optional.empty();
    String text =
        imports.stream()
            .map("#if canImport(%s)\nimport %<s\n#endif\n"::formatted)
            .collect(joining());
    Build build = new Build(toolchain, Sources.of(text), Optimization.O, Flags.NONE);
    Compilation compile = withStaticRuntime.compilation(toolchain);
    return Optional.of(compile.swift(build, "imports.o", "-c", "-parse-as-library").build());
  }
}

package dev.swiftmark.harness.sources.swiftsuite;

import dev.swiftmark.harness.sources.SourceFiles;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.build.Support;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.targets.build.SwiftModule.Linking;
import dev.swiftmark.targets.build.SwiftModule.Trait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes a program of each of the suite's modules, so that one which does not build fails alone. All
 * share the builds of TestsUtils and of swiftmark's driver.
 *
 * @param triple the target's, or empty for the toolchain's own system
 * @param languageMode what follows {@code -swift-version}
 */
record SuitePrograms(Path root, String triple, Sources testsUtils, String languageMode) {
  private static final String TESTS_UTILS = "TestsUtils";
  private static final String DRIVER = "SwiftmarkSuite";
  private static final String ENTRY_FILE = "swiftmark-entry.swift";
  private static final String ENTRY =
      """
      import SwiftmarkSuite

      @main enum SwiftmarkEntry {
        static func main() {
          #if %s
            swiftmarkMeasure(benchmarks)
          #else
            swiftmarkMeasure([])
          #endif
        }
      }
      """;

  private static final Pattern LANGUAGE_MODE =
      Pattern.compile("swiftLanguage(?:Versions|Modes)\\s*:\\s*\\[\\s*\\.v(\\d+(?:_\\d+)?)");

  /** The suite takes a system that it does not know for another, and imports that one's module. */
  private record CLibrary(String inTriple, String mistakenFor, String module) {}

  private static final List<CLibrary> C_LIBRARIES =
      List.of(
          new CLibrary("-wasi", "Darwin", "WASILibc"),
          new CLibrary("-android", "Darwin", "Android"),
          new CLibrary("-musl", "Glibc", "Musl"));

  static SuitePrograms of(Path root, String triple) throws IOException {
    Path manifest = root.resolve("Package.swift");
    Matcher mode =
        LANGUAGE_MODE.matcher(
            Files.isRegularFile(manifest) ? SourceFiles.content(manifest).text() : "");
    Content utils = SourceFiles.content(root.resolve(SwiftSuite.TESTS_UTILS));
    return new SuitePrograms(
        root,
        triple,
        new Sources(Map.of(SwiftSuite.TESTS_UTILS, utils)),
        mode.find() ? mode.group(1).replace('_', '.') : "5");
  }

  /**
   * The module keeps its name, and gains a file with an entry point. That file is not among the
   * program's own, so no explanation shows it.
   *
   * @param condition under which the suite registers the module
   */
  Program of(SuiteModule module, String condition) {
    List<String> flags =
        new ArrayList<>(List.of("-swift-version", languageMode, "-module-name", module.name()));
    if (module.usesCxx())
      flags.addAll(
          List.of("-cxx-interoperability-mode=default", "-Xcc", "-std=c++20", "-Iutils/CxxTests"));
    Map<String, Content> files = new HashMap<>(module.sources().files());
    files.put(ENTRY_FILE, Content.of(ENTRY.formatted(condition)));
    SwiftModule main =
        module(SwiftModule.MAIN, new Sources(files), List.of(TESTS_UTILS, DRIVER), flags);
    String edited = module.sources().entryFile();
    return new Program(
        module.sources(),
        List.of(
            module(TESTS_UTILS, testsUtils, List.of(), List.of("-swift-version", languageMode)),
            module(
                DRIVER,
                new Sources(Support.files("SwiftSuite.swift")),
                List.of(TESTS_UTILS),
                List.of()),
            main),
        new Program.Edit(main.name(), edited, Content.of(main.sources().text(edited) + "\n//\n")),
        Optional.empty());
  }

  private SwiftModule module(
      String name, Sources sources, List<String> imports, List<String> flags) {
    // The alias is not among the given flags, so that a program has one hash on every target.
    List<String> words = new ArrayList<>(Flags.locate(flags, root).words());
    words.addAll(aliasFor(sources));
    return new SwiftModule(
        name,
        sources,
        imports,
        Linking.STATIC,
        name.equals(SwiftModule.MAIN)
            ? Set.of(Trait.WHOLE_MODULE)
            : Set.of(Trait.WHOLE_MODULE, Trait.DEPENDENCY, Trait.PREBUILT),
        new Flags(flags, words),
        List.of());
  }

  private List<String> aliasFor(Sources sources) {
    for (CLibrary library : C_LIBRARIES) {
      if (!triple.contains(library.inTriple())) continue;
      Set<String> imported = sources.imports();
      if (imported.contains(library.mistakenFor()) && !imported.contains(library.module()))
        // The link gets the flags of all modules, and swiftc itself refuses an alias that repeats.
        return List.of(
            "-Xfrontend",
            "-module-alias",
            "-Xfrontend",
            library.mistakenFor() + "=" + library.module());
    }
    return List.of();
  }
}

package dev.swiftmark.harness.sources.swiftpm;

import dev.swiftmark.harness.sources.SourceFiles;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.DynamicProducts;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.targets.build.PackageParts;
import dev.swiftmark.targets.build.PackageParts.NativeFile;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.targets.build.SwiftModule.Trait;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Makes programs of ours from a package's files and flags, whichever way those were learnt. So a
 * package's modules are cached by their content, and every variant and target is had as for any
 * other program.
 *
 * @param generated the folder of the module maps that were made on this machine
 * @param isForMacros whether its programs are the executables of macros
 */
record ProgramAssembly(SwiftPm swiftPm, Path generated, Macros macros, boolean isForMacros) {
  /** SwiftPM writes these for a target's resources, so they are no code of the user's. */
  static final Pattern ACCESSOR =
      Pattern.compile("(.*/)?(resource_bundle_accessor|embedded_resources)\\.swift");

  ProgramAssembly(SwiftPm swiftPm, Path generated) {
    this(swiftPm, generated, new Macros(swiftPm), false);
  }

  ProgramAssembly forMacros() {
    return new ProgramAssembly(swiftPm, generated, macros, true);
  }

  SwiftModule module(
      String name,
      boolean isLibrary,
      Map<Path, Content> swiftFiles,
      List<String> imports,
      List<String> flags)
      throws IOException {
    Path home = Suites.homeOf(swiftPm.root());
    Map<String, Content> files = new HashMap<>();
    swiftFiles.forEach(
        (file, content) ->
            files.put(
                isOwn(file, home)
                    ? home.relativize(file).toString()
                    : name + "/" + file.getFileName(),
                content));
    Set<Trait> traits = EnumSet.of(Trait.WHOLE_MODULE);
    if (files.size() > 1) traits.add(Trait.SPLIT);
    if (!isForMacros) traits.add(Trait.AS_IF_DEBUGGABLE);
    // What SwiftPM fetched is in its folder. A package that is named by its path is the user's too.
    if (swiftFiles.keySet().stream().allMatch(file -> file.startsWith(swiftPm.folder())))
      traits.add(Trait.DEPENDENCY);
    List<String> words = new ArrayList<>(located(flags));
    if (!isLibrary) words.addAll(List.of("-module-name", name));
    return swiftModule(
        isLibrary ? name : SwiftModule.MAIN, new Sources(files), imports, traits, words);
  }

  NativeFile nativeFile(Path file, List<String> flags) throws IOException {
    Path path = isForMacros ? Path.of(macros.shared(file.toString())) : file;
    return new NativeFile(path, new Flags(List.of(), located(flags)));
  }

  private List<String> located(List<String> flags) throws IOException {
    if (!isForMacros) return flags;
    List<String> words = new ArrayList<>();
    for (String flag : flags) words.add(macros.shared(flag));
    return words;
  }

  /** An executable's module, for a benchmark that imports it. As in a test, its main is renamed. */
  static SwiftModule importable(SwiftModule executable, String name) {
    Set<Trait> traits = EnumSet.of(Trait.IMPORTED_EXECUTABLE);
    traits.addAll(executable.traits());
    Command flags =
        Command.of(executable.flags().words())
            .withEach("-Xfrontend", List.of("-entry-point-function-name", name + "_main"));
    return swiftModule(name, executable.sources(), executable.imports(), traits, flags.words());
  }

  /** The module of a program from outside the manifest. */
  static SwiftModule importer(SwiftModule main, List<String> imports, List<String> flags) {
    Set<Trait> traits = EnumSet.of(Trait.LOOSE, Trait.AS_IF_DEBUGGABLE);
    traits.addAll(main.traits());
    return swiftModule(
        SwiftModule.MAIN,
        main.sources(),
        imports,
        traits,
        Command.of(flags, main.flags().words()).words());
  }

  private static SwiftModule swiftModule(
      String name, Sources sources, List<String> imports, Set<Trait> traits, List<String> words) {
    return new SwiftModule(
        name,
        sources,
        imports,
        SwiftModule.Linking.STATIC,
        traits,
        new Flags(List.of(), words),
        List.of());
  }

  private boolean isOwn(Path file, Path home) {
    return file.startsWith(home) && !file.startsWith(swiftPm.folder());
  }

  /**
   * @param modules each after its imports, and the entry point's last
   * @param links the flags of each link that the program stands for
   */
  Program program(
      List<SwiftModule> modules,
      List<NativeFile> nativeFiles,
      List<List<String>> links,
      DynamicProducts dynamicProducts,
      Map<String, Content> resources)
      throws IOException {
    Map<String, Content> own = new HashMap<>();
    modules.stream()
        .filter(module -> !module.has(Trait.DEPENDENCY))
        .forEach(module -> own.putAll(module.sources().files()));
    own.keySet().removeIf(ACCESSOR.asMatchPredicate());
    Map<String, Content> sorted = new TreeMap<>(resources);
    Digest hash =
        new Digest().add(sorted).add(Files.readAllBytes(swiftPm.root().resolve("Package.swift")));
    modules.forEach(module -> hash.add(module.sources().hash()));
    macros.sourceHashesFor(modules).forEach(hash::add);
    for (NativeFile file : nativeFiles) hash.addContent(file.path());
    List<List<String>> compiled =
        Stream.concat(
                modules.stream().map(SwiftModule::flags),
                nativeFiles.stream().map(NativeFile::flags))
            .map(Flags::words)
            .toList();
    List<String> linkFlags =
        links.stream()
            .map(link -> PlannedFlags.linkingFor(compiled, link))
            .distinct()
            .flatMap(List::stream)
            .toList();
    return new Program(
        new Sources(own),
        testable(modules),
        Program.Edit.trivial(modules.get(modules.size() - 1)),
        Optional.empty(),
        Map.of(),
        new PackageParts(
            nativeFiles,
            linkFlags,
            dynamicProducts,
            macros.stepsFor(modules),
            sorted,
            generated,
            hash.finish(),
            Optional.empty()));
  }

  /**
   * Testing keeps a module's internal code from being optimized, so only those that need it get it.
   */
  private static List<SwiftModule> testable(List<SwiftModule> modules) {
    Set<String> names = modules.get(modules.size() - 1).sources().testableImports();
    return modules.stream()
        .map(
            module ->
                names.contains(module.name())
                    ? module.withMoreFlags(List.of("-enable-testing"))
                    : module)
        .toList();
  }

  /** What a copy of that file or folder would hold, by path. */
  static Map<String, Content> copies(Path source, Path destination) throws IOException {
    Map<String, Content> copies = new HashMap<>();
    for (Path file : filesUnder(source))
      copies.put(
          destination.resolve(source.relativize(file)).toString(), SourceFiles.content(file));
    return copies;
  }

  static List<Path> filesUnder(Path root) throws IOException {
    try (Stream<Path> paths = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    }
  }
}

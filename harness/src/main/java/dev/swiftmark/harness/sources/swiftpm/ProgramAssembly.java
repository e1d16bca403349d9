package dev.swiftmark.harness.sources.swiftpm;

import dev.swiftmark.harness.sources.SourceFiles;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.targets.build.PackageParts;
import dev.swiftmark.targets.build.PackageParts.NativeFile;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.targets.build.SwiftModule.Trait;
import dev.swiftmark.toolchains.base.Digest;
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
import java.util.stream.Stream;

/**
 * Makes programs of ours from a package's files and flags, whichever way those were learnt. So a
 * package's modules are cached by their content, and every variant and target is had as for any
 * other program.
 *
 * @param generated the folder of the module maps and macros that were made on this machine
 */
record ProgramAssembly(SwiftPm swiftPm, Path generated) {

  SwiftModule module(
      String name,
      boolean isLibrary,
      Map<Path, Content> swiftFiles,
      List<String> imports,
      List<String> flags) {
    Map<String, Content> files = new HashMap<>();
    swiftFiles.forEach(
        (file, content) ->
            files.put(
                isOwn(file)
                    ? swiftPm.root().relativize(file).toString()
                    : name + "/" + file.getFileName(),
                content));
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    // What SwiftPM fetched is in its folder. A package that is named by its path is the user's too.
    if (swiftFiles.keySet().stream().allMatch(file -> file.startsWith(swiftPm.folder())))
      traits.add(Trait.DEPENDENCY);
    List<String> words = new ArrayList<>(flags);
    // SwiftPM makes an object of each file, on several threads, and the linker drops those unused.
    String threads = Integer.toString(Runtime.getRuntime().availableProcessors());
    if (isLibrary && swiftPm.triple().isEmpty() && files.size() > 1)
      words.addAll(List.of("-wmo", "-num-threads", threads));
    else traits.add(Trait.WHOLE_MODULE);
    if (!isLibrary) words.addAll(List.of("-module-name", name));
    return swiftModule(
        isLibrary ? name : SwiftModule.MAIN, new Sources(files), imports, traits, words);
  }

  /** The module of a program from outside the manifest. */
  static SwiftModule importer(SwiftModule main, List<String> imports, List<String> flags) {
    return swiftModule(SwiftModule.MAIN, main.sources(), imports, main.traits(), flags);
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

  private boolean isOwn(Path file) {
    return file.startsWith(swiftPm.root()) && !file.startsWith(swiftPm.folder());
  }

  /**
   * @param modules each after its imports, and the entry point's last
   * @param links the flags of each link that the program stands for
   */
  Program program(
      List<SwiftModule> modules,
      List<NativeFile> nativeFiles,
      List<List<String>> links,
      Map<String, Content> resources)
      throws IOException {
    Map<String, Content> own = new HashMap<>();
    modules.stream()
        .filter(module -> !module.has(Trait.DEPENDENCY))
        .forEach(module -> own.putAll(module.sources().files()));
    Map<String, Content> sorted = new TreeMap<>(resources);
    Digest hash =
        new Digest().add(sorted).add(Files.readAllBytes(swiftPm.root().resolve("Package.swift")));
    modules.forEach(module -> hash.add(module.sources().hash()));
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
        modules,
        Program.Edit.trivial(modules.get(modules.size() - 1)),
        Optional.empty(),
        Map.of(),
        new PackageParts(
            nativeFiles, linkFlags, sorted, generated, hash.finish(), Optional.empty()));
  }

  /** The program, such that each of its results is {@code unsupported} for that reason. */
  Program refusing(Program alone, String reason) {
    return new Program(
        alone.sources(),
        alone.modules(),
        alone.edit(),
        Optional.empty(),
        Map.of(),
        new PackageParts(
            List.of(), List.of(), Map.of(), generated, alone.hash(), Optional.of(reason)));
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

package dev.swiftmark.targets.build;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.base.Digest;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a SwiftPM package's program has besides its Swift modules.
 *
 * @param macros the builds of the executables that its modules' flags name
 * @param resources by their paths beside the executable
 * @param generated the folder of the module maps that SwiftPM made on this machine
 * @param hash of its manifest, sources and resources, wherever the package is
 * @param refusal why the program cannot be built at all
 */
public record PackageParts(
    List<NativeFile> nativeFiles,
    List<String> linkFlags,
    DynamicProducts dynamicProducts,
    List<Step> macros,
    Map<String, Content> resources,
    Path generated,
    String hash,
    Optional<NotMeasured> refusal) {
  /** A file of a C, C++ or Objective-C target. It is compiled where it is, among its headers. */
  public record NativeFile(Path path, Flags flags) {}

  /** The program, such that each of its results has that status and reason. */
  public static Program refusing(Program program, Status status, String reason) {
    PackageParts parts =
        new PackageParts(
            List.of(),
            List.of(),
            DynamicProducts.NONE,
            List.of(),
            Map.of(),
            Path.of(""),
            program.hash(),
            Optional.of(new NotMeasured(status, reason)));
    return new Program(
        program.sources(), program.modules(), program.edit(), program.host(), Map.of(), parts);
  }

  /** With the resources and the language mode of a benchmark that the manifest does not know. */
  public PackageParts with(Map<String, Content> more, String languageMode) {
    Map<String, Content> all = new TreeMap<>(resources);
    all.putAll(more);
    String wider = new Digest().add(hash).add(all).add(languageMode).finish();
    return new PackageParts(
        nativeFiles, linkFlags, dynamicProducts, macros, all, generated, wider, refusal);
  }

  List<Step> macrosOf(SwiftModule module) {
    return macros.stream()
        .filter(
            macro ->
                module.flags().words().stream().anyMatch(word -> word.startsWith(macro.path())))
        .toList();
  }
}

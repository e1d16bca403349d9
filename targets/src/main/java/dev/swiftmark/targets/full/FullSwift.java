package dev.swiftmark.targets.full;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Build;
import dev.swiftmark.targets.build.Compilation;
import dev.swiftmark.targets.build.Recipe;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The build that all targets with the full standard library share.
 *
 * @param counted what the counts are taken on, where the shipped linkage cannot be counted
 * @param libraryFolders where its shared libraries are, besides its run path
 */
public record FullSwift(
    Toolchain toolchain,
    Platform shipped,
    Platform counted,
    List<String> samplerFlags,
    List<Path> libraryFolders)
    implements Recipe {

  @Override
  public Compilation compilation() {
    return shipped.compilation(toolchain);
  }

  @Override
  public Step program(Build build, Variant variant) {
    Platform platform = variant.counts() ? counted : shipped;
    Linker linker = platform.linker();
    Compilation compile = platform.compilation(toolchain);
    Step.Builder main =
        variant == Variant.TRACED
            ? compile.traced(
                compile.swift(build, "main.ll", "-emit-ir", "-gline-tables-only"), build.sources())
            : compile.swift(build, "main.o", "-c");
    List<Step> others = new ArrayList<>(compile.cFiles(build.sources()));
    others.addAll(support(compile, platform, build, variant));
    Command link =
        toolchain
            .swiftc(platform.linkFlags(), "main.o", others.stream().map(Step::path).toList())
            .withEach("-Xlinker", linker.options(variant, platform.linkage()))
            .with(build.flags().words(), "-o", linker.product);
    // swiftc writes a list of libraries beside the first object, so links must not share its
    // folder.
    Step.Builder step =
        Step.of(toolchain, "Linking", linker.product).taking(main.build()).after(others).run(link);
    linker.afterwards(variant).forEach(step::run);
    return step.diagnosing((output, builds) -> lacksStaticLibrary(platform, output)).build();
  }

  private static List<Step> support(
      Compilation compile, Platform platform, Build build, Variant variant) {
    List<Step> objects = new ArrayList<>();
    boolean blocks = build.sources().importsSwiftmark();
    if (blocks) objects.add(compile.c("blocks.c"));
    // A Wasm module must always report its end, since a runtime's status proves nothing.
    if (blocks || variant.wrapsMain() || platform.linker() == Linker.WASM)
      objects.add(compile.c(platform.linker().platform));
    if (variant == Variant.LAUNCH) objects.add(compile.c("launch.c"));
    if (variant == Variant.TRACED) objects.add(compile.c("sites.c"));
    if (variant.counts()) {
      objects.add(compile.c("counter-full.c", "-DLINKAGE_" + platform.linkage()));
      objects.add(compile.c("leaks.c"));
    }
    return objects;
  }

  private static Optional<NotMeasured> lacksStaticLibrary(Platform platform, String output) {
    if (platform.linkage() != Linkage.STATIC_ALL || !output.matches("(?s).* -l(curl|xml2)\\b.*"))
      return Optional.empty();
    return Optional.of(
        new NotMeasured(
            Status.UNSUPPORTED,
            "FoundationNetworking and FoundationXML need static C libraries that the toolchain"
                + " lacks. Use linux-static-stdlib."));
  }

  @Override
  public String countingMethod() {
    if (counted.linkage() == Linkage.DYNAMIC) return "runtime hooks and symbol interposition";
    return shipped.linkage() == Linkage.DYNAMIC ? "--wrap, on the static runtime" : "--wrap";
  }

  @Override
  public List<Path> libraries(Path program) throws IOException {
    return shipped.linker() == Linker.ELF
        ? SharedLibraries.of(program, toolchain, libraryFolders)
        : List.of();
  }
}

package dev.swiftmark.targets.full;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Build;
import dev.swiftmark.targets.build.Compilation;
import dev.swiftmark.targets.build.DynamicProducts;
import dev.swiftmark.targets.build.HostProgram;
import dev.swiftmark.targets.build.ModuleSteps;
import dev.swiftmark.targets.build.ObjectFiles;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Recipe;
import dev.swiftmark.targets.build.StandardLibrary;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.hosted.Hosting;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The build that all targets with the full standard library share.
 *
 * @param countable what the counts can be taken on, best first
 * @param libraryFolders where its shared libraries are, besides its run path
 */
public record FullSwift(
    Toolchain toolchain,
    Platform shipped,
    List<Platform> countable,
    List<String> samplerFlags,
    List<Path> libraryFolders)
    implements Recipe {
  private static final Pattern NO_C_LIBRARY =
      Pattern.compile("(?m)cannot open \\w?crt1[\\w-]*\\.o|unable to find library -lc$");

  @Override
  public Compilation compilation() {
    return shipped.compilation(toolchain);
  }

  @Override
  public Step program(Build build, Variant variant) {
    Platform platform = variant.counts() ? countable.get(0) : shipped;
    Linker linker = platform.linker();
    requireLoadable(build.program(), variant);
    Compilation compile = platform.compilation(toolchain);
    Optional<Step> staticImports =
        variant == Variant.COUNTED && isStaticStandIn(platform)
            ? StaticImports.of(build.program(), toolchain, platform)
            : Optional.empty();
    ModuleSteps modules = (staticImports.isPresent() ? compilation() : compile).modules(build);
    List<SwiftModule> members = new ArrayList<>(List.of(build.program().main()));
    boolean isOneFile = variant.counts() || variant.hasLineTables();
    DynamicProducts products = isOneFile ? DynamicProducts.NONE : loadedBy(build);
    for (SwiftModule library : build.program().libraries()) {
      if (products.leftOut().hold(library)) continue;
      boolean isStatic = library.linking() == SwiftModule.Linking.STATIC;
      if (!isStatic) requireSharedRuntime();
      // Only within the executable does the counter see every call, on every system.
      if (isStatic || isOneFile) members.add(library);
    }
    List<Step> others = new ArrayList<>(compile.cFilesBut(products.leftOut().nativeFiles(), build));
    others.addAll(support(compile, platform, build, variant));
    staticImports.ifPresent(others::add);
    Link link =
        new Link(
            platform,
            build,
            members,
            switch (variant) {
              case TRACED -> modules::traced;
              case WITH_LINES, PROFILED -> modules::withLines;
              default -> modules::objects;
            },
            others,
            isOneFile ? List.of() : DynamicLibraries.of(platform, build, modules, products));
    List<String> options = new ArrayList<>(linker.options(variant, platform.linkage()));
    // swift.org's toolchains have the archives for C++ only beside the shared runtime.
    if (isStaticStandIn(platform) && usesCxx(build))
      options.add("-L" + toolchain.resources().resolve("linux"));
    Step.Builder step =
        build.program().isHostedBy(HostProgram.Language.JAVA)
            // So that host.c can report the end, which a JVM's status does not prove.
            ? link.to(
                "main.so",
                List.of("-emit-library"),
                Command.of(options, "--wrap=swiftmark_exit").words())
            : link.to(linker.product, List.of(), options);
    Hosting.addTo(step, build);
    boolean blocksInALibrary =
        build.program().libraries().stream()
            .anyMatch(
                each ->
                    each.linking() != SwiftModule.Linking.STATIC
                        && each.sources().importsSwiftmark());
    linker.afterwards(variant, blocksInALibrary).forEach(step::run);
    return step.diagnosing((output, builds) -> lacksStaticLibrary(platform, output))
        .diagnosing((output, builds) -> lacksCLibrary(platform.library(), output))
        .build();
  }

  @Override
  public List<ObjectFiles> ownObjects(Build build) {
    ModuleSteps modules = compilation().modules(build);
    List<ObjectFiles> objects = new ArrayList<>(List.of(modules.objects(build.program().main())));
    DynamicProducts.Members leftOut = loadedBy(build).leftOut();
    for (SwiftModule library : build.program().libraries())
      if (library.linking() == SwiftModule.Linking.STATIC && !leftOut.hold(library))
        objects.add(modules.objects(library));
    compilation()
        .cFilesBut(leftOut.nativeFiles(), build)
        .forEach(step -> objects.add(ObjectFiles.of(step)));
    return objects;
  }

  private DynamicProducts loadedBy(Build build) {
    return shipped.linkage() == Linkage.DYNAMIC
        ? DynamicProducts.of(build.program())
        : DynamicProducts.NONE;
  }

  private boolean isStaticStandIn(Platform counted) {
    return shipped.linkage() == Linkage.DYNAMIC
        && counted.linkage() == Linkage.STATIC_SWIFT
        && counted.library() == StandardLibrary.OF_THE_TOOLCHAIN;
  }

  private static boolean usesCxx(Build build) {
    return Stream.concat(
            Stream.of(build.flags()), build.program().modules().stream().map(SwiftModule::flags))
        .flatMap(flags -> flags.words().stream())
        .anyMatch(word -> word.startsWith("-cxx-interoperability-mode"));
  }

  private void requireLoadable(Program program, Variant variant) {
    Hosting.requireLoadable(
        program,
        shipped.linker() == Linker.WASM,
        shipped.linker() == Linker.ELF && shipped.linkage() == Linkage.DYNAMIC);
    if (!program.isHostedBy(HostProgram.Language.JAVA)) return;
    if (variant == Variant.PROFILED)
      throw new NotMeasured(
          Status.UNSUPPORTED,
          "A library in a JVM has no main from which to sample. Profile the same code from a Swift"
              + " program.");
    if (!variant.counts()) return;
    throw new NotMeasured(
        Status.UNSUPPORTED,
        "The counter must replace the allocator, which a library in a JVM cannot. Count the same"
            + " code from a Swift program.");
  }

  private void requireSharedRuntime() {
    if (shipped.linkage() == Linkage.DYNAMIC) return;
    throw new NotMeasured(
        Status.UNSUPPORTED,
        "Dynamic libraries must share one Swift runtime, and this target links it statically. Use"
            + " linux-dynamic, macos or android.");
  }

  private static List<Step> support(
      Compilation compile, Platform platform, Build build, Variant variant) {
    List<Step> objects = new ArrayList<>();
    boolean blocks = build.program().mayHaveBlocks();
    if (build.program().host().isPresent()) objects.add(compile.c("host.c"));
    if (build.program().isASuite()) objects.add(compile.c("blocks.c", "-DSWIFTMARK_SUITE"));
    else if (blocks) objects.add(compile.c("blocks.c"));
    // A Wasm module must always report its end, since a runtime's status proves nothing.
    if (variant == Variant.PROFILED) {
      objects.add(compile.c(platform.linker().platform, "-Dswiftmark_exit=swiftmark_exit_at_once"));
      objects.add(
          compile.c("profile.c", "-DLINKAGE_" + platform.linkage(), "-fno-omit-frame-pointer"));
    } else if (blocks || variant.wrapsMain() || platform.linker() == Linker.WASM)
      objects.add(compile.c(platform.linker().platform));
    if (variant == Variant.FOR_VALGRIND) objects.add(compile.c("instructions.c"));
    if (variant == Variant.FOR_SYSCALLS) objects.add(compile.c("usage.c", "-DCOUNTS_SYSCALLS"));
    if (variant == Variant.FOR_USAGE) objects.add(compile.c("usage.c"));
    if (variant == Variant.LAUNCH) objects.add(compile.c("launch.c"));
    if (variant == Variant.TRACED) objects.add(compile.c("sites.c"));
    if (variant.counts()) {
      boolean namesExit =
          build.program().modules().stream().anyMatch(module -> module.sources().namesExit());
      objects.add(
          compile.c(
              "counter-full.c",
              "-DLINKAGE_" + platform.linkage(),
              "-DPROGRAM_NAMES_EXIT=" + (namesExit ? 1 : 0)));
      objects.addAll(List.of(compile.c("leaks.c"), compile.c("survivors.c")));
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

  /** No program can be at fault for the C library or the start-up code that its SDK lacks. */
  static Optional<NotMeasured> lacksCLibrary(StandardLibrary library, String output) {
    if (library != StandardLibrary.OF_AN_SDK || !NO_C_LIBRARY.matcher(output).find())
      return Optional.empty();
    return Optional.of(
        new NotMeasured(
            Status.FAILED,
            "Linking failed, since the SDK lacks its C library. Get the bundle again.\n" + output));
  }

  @Override
  public String countingMethod() {
    boolean shipsShared = shipped.linkage() == Linkage.DYNAMIC;
    if (countable.get(0).linkage() == Linkage.DYNAMIC)
      return "runtime hooks and symbol interposition"
          + (shipsShared ? "" : ", on the shared runtime");
    return shipsShared ? "--wrap, on the static runtime" : "--wrap";
  }

  @Override
  public List<Recipe> waysOfCounting() {
    return countable.stream()
        .<Recipe>map(
            way -> new FullSwift(toolchain, shipped, List.of(way), samplerFlags, libraryFolders))
        .toList();
  }

  @Override
  public List<Path> libraries(Path program) throws IOException {
    List<Path> all = new ArrayList<>(SharedLibraries.beside(program));
    if (shipped.linker() == Linker.ELF)
      all.addAll(SharedLibraries.of(program, toolchain, libraryFolders));
    return all;
  }
}

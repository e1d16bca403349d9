package dev.swiftmark.targets.embedded;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.binary.Symbols;
import dev.swiftmark.targets.build.Build;
import dev.swiftmark.targets.build.Compilation;
import dev.swiftmark.targets.build.EmbeddedSubset;
import dev.swiftmark.targets.build.InputReport;
import dev.swiftmark.targets.build.ModuleSteps;
import dev.swiftmark.targets.build.ObjectFiles;
import dev.swiftmark.targets.build.Recipe;
import dev.swiftmark.targets.build.StandardLibrary;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.hosted.Hosting;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.host.Command;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOBiConsumer;

/** The part of a build that Wasm and the boards share. */
public final class EmbeddedSwift {

  private static final List<String> INTERCEPTED =
      List.of("malloc", "calloc", "realloc", "posix_memalign", "free", "exit");
  private static final Pattern MISSING_FROM_RUNTIME =
      Pattern.compile("undefined (hidden )?symbol: (_?swift_|\\$e)");

  private final Toolchain toolchain;
  private final EmbeddedLibrary library;

  private final Compilation compilation;

  /**
   * @param cpuFlags for both compilers
   * @param cFlags for the support files alone
   * @param libraries changes when the C library does
   */
  public EmbeddedSwift(
      Toolchain toolchain,
      EmbeddedLibrary library,
      List<String> cpuFlags,
      List<String> cFlags,
      String libraries) {
    this.toolchain = toolchain;
    this.library = library;

    List<String> swift =
        new ArrayList<>(
            List.of("-target", library.triple(), "-wmo", "-Xfrontend", "-function-sections"));
    swift.addAll(library.flags());
    for (String feature : List.of("Embedded", "Extern"))
      swift.addAll(List.of("-enable-experimental-feature", feature));
    for (String flag : cpuFlags) swift.addAll(List.of("-Xcc", flag));
    List<String> c =
        Command.of(
                cFlags,
                cpuFlags,
                "-Os",
                "-ffunction-sections",
                "-fdata-sections",
                "-DSWIFTMARK_EMBEDDED")
            .words();
    compilation = new Compilation(toolchain, StandardLibrary.EMBEDDED, swift, c, libraries);
  }

  public Recipe recipe(BiFunction<Build, Variant, Step.Builder> link) {
    return new Recipe() {
      @Override
      public Step program(Build build, Variant variant) {
        return link.apply(build, variant).build();
      }

      @Override
      public List<ObjectFiles> ownObjects(Build build) {
        return Stream.of(
                List.of(plain(build)),
                libraryObjects(build, Variant.PLAIN),
                compilation.cFiles(build))
            .flatMap(List::stream)
            .map(ObjectFiles::of)
            .toList();
      }

      @Override
      public List<Step> intermediateCode(Build build) {
        List<Step> steps = new ArrayList<>(compilation.cSteps(build).intermediateCode());
        steps.add(compilation.swift(build, "main.ll", "-emit-ir").build());
        ModuleSteps modules = compilation.modules(build);
        for (SwiftModule library : owningCode(build))
          steps.add(modules.library(library, "main.ll", "-emit-ir").build());
        return steps;
      }

      @Override
      public Compilation compilation() {
        return compilation;
      }

      @Override
      public String flavour() {
        return library.flavour();
      }

      @Override
      public String countingMethod() {
        return "calls left in the IR by Swift's ARC passes";
      }
    };
  }

  /** Asked first, so that nothing is downloaded for a toolchain that cannot use it. */
  public static void requireLibrary(Toolchain toolchain, String triple) {
    if (toolchain.image().isPresent())
      throw new NotMeasured(
          Status.UNSUPPORTED, "It needs a toolchain on this machine, such as --toolchain latest.");
    if (Files.exists(EmbeddedLibrary.of(toolchain, triple).unicodeTables())) return;
    throw new NotMeasured(
        Status.UNSUPPORTED,
        toolchain.name()
            + " has no complete Embedded Swift library for "
            + triple
            + ". Use --toolchain debian:sid or latest, which have.");
  }

  /**
   * Links the program with the platform's support files.
   *
   * @param linker the linker with the platform's own options
   * @param main the symbol of the program's entry point
   */
  public Step.Builder link(
      Build build,
      Variant variant,
      List<Step> support,
      Command linker,
      List<Path> archives,
      String main,
      String product) {
    boolean isWasm = product.endsWith(".wasm");
    Hosting.requireLoadable(build.program(), isWasm, false);
    List<String> names = new ArrayList<>(List.of("embedded.c"));
    if (build.program().mayHaveBlocks()) names.add("blocks.c");
    if (build.program().host().isPresent()) names.add("host.c");
    if (variant == Variant.LAUNCH) names.add("launch.c");
    if (variant.counts()) names.addAll(List.of("counter-embedded.c", "leaks.c", "survivors.c"));
    if (variant == Variant.TRACED) names.add("sites.c");
    List<Step> objects =
        new ArrayList<>(
            List.of(variant.counts() ? counted(build, variant == Variant.TRACED) : plain(build)));
    List<Step> cFiles = compilation.cFiles(build);
    // The counter needs the C library's allocator, which comes first and so replaces a firmware's.
    boolean replacesTheAllocator = variant.counts() && !isWasm && !cFiles.isEmpty();
    if (!replacesTheAllocator) objects.addAll(cFiles);
    objects.addAll(support);
    names.forEach(name -> objects.add(compilation.c(name)));

    // Only newer runtimes call it. It is linked like an archive, since as an object it would bring
    // parts of wasi-libc into every module.
    List<Step> ifNeeded = new ArrayList<>(List.of(compilation.c("embedded-platform.c")));
    // Some compilers emit all of a library into its importer anyway, and would define it twice.
    ifNeeded.addAll(libraryObjects(build, variant));

    List<String> wrapped = new ArrayList<>(variant.wrapsMain() ? List.of(main) : List.of());
    if (variant.counts()) wrapped.addAll(INTERCEPTED);
    return Hosting.addTo(Step.of(toolchain, "Linking", product), build)
        .after(objects)
        .after(ifNeeded)
        .after(replacesTheAllocator ? cFiles : List.of())
        .run(
            linker.with(
                paths(objects),
                Command.of("--start-lib", paths(ifNeeded), "--end-lib").words(),
                library.unicodeTables(),
                archives,
                replacesTheAllocator
                    ? Command.of(paths(cFiles), "-umalloc", "-ufree").words()
                    : List.of(),
                !isWasm && (replacesTheAllocator || ifNeeded.size() > 1)
                    ? List.of("--allow-multiple-definition")
                    : List.of(),
                wrapped.stream().map(name -> "--wrap=" + name).toList(),
                build.flags().forLinker(),
                build.program().modules().stream()
                    .flatMap(module -> module.flags().forLinker().stream())
                    .toList(),
                "--gc-sections",
                "-Map=" + Symbols.LINK_MAP,
                variant == Variant.UNSTRIPPED ? List.of() : List.of("-s"),
                "-o",
                product),
            InputReport.of(
                isWasm ? InputReport.Format.LINKER_TRACE : InputReport.Format.ELF_LINKER))
        .diagnosing(
            (output, builds) ->
                MISSING_FROM_RUNTIME.matcher(output).find()
                    ? EmbeddedSubset.outside(output)
                    : Optional.empty());
  }

  public Compilation compilation() {
    return compilation;
  }

  private static List<String> paths(List<Step> steps) {
    return steps.stream().map(Step::path).toList();
  }

  private static List<SwiftModule> owningCode(Build build) {
    return build.program().libraries().stream()
        .filter(library -> EmbeddedSubset.mayOwnCode(library, build.flags()))
        .toList();
  }

  private List<Step> libraryObjects(Build build, Variant variant) {
    List<SwiftModule> owners = owningCode(build);
    if (owners.isEmpty()) return List.of();
    ModuleSteps modules = compilation.modules(build);
    return owners.stream()
        .map(
            each -> variant.counts() ? counted(build, modules, each) : modules.objects(each).step())
        .toList();
  }

  private Step plain(Build build) {
    return compilation.swift(build, "main.o", "-c").build();
  }

  private Step counted(Build build, boolean traced) {
    List<String> lines = traced ? List.of("-gline-tables-only") : List.of();
    List<String> libraries = owningCode(build).stream().map(SwiftModule::name).toList();
    Step.Builder step =
        edited(
            compilation
                .swift(build, "main.ll", "-emit-irgen", lines)
                .dependingOn(libraries.toString()),
            (from, to) -> OwnedFields.copyProgram(from, to, libraries));
    Command optimize = optimize(build, build.program().main()).with(lines);
    if (traced)
      step =
          compilation.traced(step.run(optimize.with("-emit-ir", "-o", "main.ll")), build.sources());
    else step = step.run(optimize.with("-c", "-o", "main.o")).leaving("main.o");
    return step.build();
  }

  private Step counted(Build build, ModuleSteps modules, SwiftModule library) {
    return edited(
            modules.library(library, "main.ll", "-emit-irgen"),
            (from, to) -> OwnedFields.copyLibrary(from, to, library.name()))
        .run(optimize(build, library).with("-c", "-o", "main.o"))
        .leaving("main.o")
        .build();
  }

  private static Step.Builder edited(Step.Builder ir, IOBiConsumer<Path, Writer> addRehearsals) {
    return ir.edit(
            new Step.Edit(
                "main.ll",
                List.of(OwnedFields.class, Destructor.class, Destructor.Expression.class),
                addRehearsals))
        .edit(new Step.Edit("main.ll", List.of(RuntimeRenaming.class), RuntimeRenaming::copy));
  }

  private Command optimize(Build build, SwiftModule module) {
    return toolchain.tool(
        "swift-frontend",
        compilation.swiftFlags().stream().filter(flag -> !flag.equals("-Xfrontend")).toList(),
        build.optimizationOf(module).flag(),
        "-module-name",
        module.name(),
        "main.ll");
  }
}

package dev.swiftmark.targets.build;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.binary.Symbols;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.host.Command;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The compile steps that all targets share.
 *
 * @param swiftFlags what selects the target, for swiftc
 * @param cFlags the same for clang
 * @param stamp changes when the files that those flags name do
 */
public record Compilation(
    Toolchain toolchain,
    StandardLibrary library,
    List<String> swiftFlags,
    List<String> cFlags,
    String stamp) {
  private static final InputReport CLANG_REPORT = InputReport.of(InputReport.Format.CLANG);

  /** Throws {@link NotMeasured} if the target cannot build the program's modules. */
  public ModuleSteps modules(Build build) {
    return new ModuleSteps(this, build);
  }

  /** Compiles the main module to one file, after the libraries that it imports. */
  public Step.Builder swift(Build build, String product, Object... mode) {
    ModuleSteps modules = modules(build);
    SwiftModule main = build.program().main();
    if (main.isPerFile()) {
      throw new NotMeasured(
          Status.UNSUPPORTED,
          "Its files are compiled one by one, to no single output. Use a whole-module variant.");
    }
    return modules.compile(main, product, Command.of(mode).with("-o", product).words());
  }

  /** Goes on from optimized IR with line tables, in main.ll, to an object that tracks its lines. */
  public Step.Builder traced(Step.Builder ir, Sources sources) {
    return traced(ir, "main.ll", sources).leaving("main.o");
  }

  Step.Builder traced(Step.Builder step, String ir, Sources sources) {
    String file = "./" + ir;
    // LLVM's passes have run. Running them again could move a call away from its line.
    List<String> files = sources.named(".swift");
    return step.dependingOn(files.toString())
        .edit(
            new Step.Edit(
                ir,
                List.of(
                    LineTracing.class,
                    SiteTable.class,
                    DebugLines.class,
                    Escapes.class,
                    Symbols.class),
                (from, to) -> LineTracing.copy(from, to, files)))
        .run(toolchain.clang(cFlags, "-Xclang", "-disable-llvm-passes", "-w", "-c", file));
  }

  public boolean isEmbedded() {
    return library == StandardLibrary.EMBEDDED;
  }

  boolean isWasm() {
    return swiftFlags.stream().anyMatch(flag -> flag.startsWith("wasm32-"));
  }

  boolean isWasmWithoutAnSdk() {
    return isWasm() && !swiftFlags.contains("-sdk");
  }

  /** Compiles a support file. */
  public Step c(String name, String... flags) {
    return c(name, requireNonNull(Support.files(name).get(name)), flags);
  }

  public Step c(String name, Content source, String... flags) {
    return Step.of(toolchain, "Compiling swiftmark's " + name, "support.o")
        .dependingOn(stamp)
        .files(Support.headers())
        .files(Map.of(name, source))
        .run(toolchain.clang(cFlags, List.of(flags), "-c", name, "-o", "support.o"))
        .build();
  }

  /** The objects for the program's C and assembly files. */
  public List<Step> cFiles(Build build) {
    return cFilesBut(Set.of(), build);
  }

  public List<Step> cFilesBut(Set<Path> leftOut, Build build) {
    List<Step> objects = new ArrayList<>(cSteps(build).objects());
    objects.addAll(ofThePackage(build, file -> !leftOut.contains(file)));
    return objects;
  }

  /** The objects for some files of a package's C targets. */
  public List<Step> ofThePackage(Build build, Predicate<Path> isWanted) {
    PackageParts parts = build.program().fromPackage();
    if (parts == null) return List.of();
    return parts.nativeFiles().stream()
        .filter(file -> isWanted.test(file.path()))
        .map(this::inPlace)
        .toList();
  }

  public CSteps cSteps(Build build) {
    return new CSteps(this, build);
  }

  private Step inPlace(PackageParts.NativeFile file) {
    return Step.of(toolchain, "Compiling " + file.path().getFileName(), "native.o")
        .dependingOn(stamp)
        .run(
            toolchain.clang(cFlags, file.flags().words(), "-c", file.path(), "-o", "native.o"),
            CLANG_REPORT)
        .build();
  }

  Command swiftc(Object... arguments) {
    return toolchain
        .swiftc(swiftFlags, "-module-cache-path", Step.moduleCacheOf(toolchain))
        .with(arguments);
  }
}

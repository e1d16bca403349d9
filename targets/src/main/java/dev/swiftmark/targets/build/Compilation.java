package dev.swiftmark.targets.build;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.host.Command;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The compile steps that all targets share.
 *
 * @param swiftFlags what selects the target, for swiftc
 * @param cFlags the same for clang
 * @param stamp changes when the files that those flags name do
 */
public record Compilation(
    Toolchain toolchain, List<String> swiftFlags, List<String> cFlags, String stamp) {
  /**
   * Compiles as bare swiftc would, from relative paths, so that no folder's name is in the program.
   */
  public Step.Builder swift(Build build, String product, Object... mode) {
    Sources sources = build.sources();
    List<String> names =
        sources.named(".swift").stream()
            // Debug information places top-level code in whichever file comes first.
            .sorted(Comparator.comparing(name -> !name.equals("main.swift")))
            .map(name -> name.matches("[-@].*") ? "./" + name : name)
            .toList();
    List<Step> imports = sources.importsSwiftmark() ? List.of(swiftmarkModule()) : List.of();
    Command command = swiftc(build.optimization().flag(), "-module-name", "main").with(mode);
    if (names.size() > 1) command = command.with("-wmo");
    if (sources.declaresMain()) command = command.with("-parse-as-library");
    for (Step module : imports) command = command.with("-I", module.folder());
    return Step.of(toolchain, "Compiling", product)
        .files(sources.files())
        .after(imports)
        .dependingOn(stamp + build.flags().stamp())
        .diagnosing(
            (output, builds) -> names.size() > 1 ? severalPrograms(output) : Optional.empty())
        .run(command.with(names, build.flags().words(), "-o", product));
  }

  private static Optional<NotMeasured> severalPrograms(String output) {
    if (!output.contains("not allowed at the top level")) return Optional.empty();
    String hint =
        "The folder has one entry point, so it was built as one program. If it holds several, name"
            + " the files.";
    return Optional.of(new NotMeasured(Status.FAILED, hint + " Compiling failed:\n" + output));
  }

  /** Goes on from optimized IR with line tables, in main.ll, to an object that tracks its lines. */
  public Step.Builder traced(Step.Builder ir, Sources sources) {
    List<String> files = sources.named(".swift");
    // LLVM's passes have run. Running them again could move a call away from its line.
    return ir.edit(
            new Step.Edit(
                "main.ll",
                List.of(LineTracing.class, DebugLines.class),
                (from, to) -> new LineTracing(files).copy(from, to)))
        .run(
            toolchain.clang(
                cFlags, "-Xclang", "-disable-llvm-passes", "-w", "-c", "main.ll", "-o", "main.o"))
        .leaving("main.o");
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

  /** The objects for the C files among the sources. */
  public List<Step> cFiles(Sources sources) {
    return sources.named(".c").stream()
        .map(name -> c(name, requireNonNull(sources.files().get(name))))
        .toList();
  }

  private Step swiftmarkModule() {
    return Step.of(toolchain, "Compiling the Swiftmark module", "Swiftmark.swiftmodule")
        .dependingOn(stamp)
        .files(Support.files("Swiftmark.swift", "Barriers.h", "module.modulemap"))
        .run(
            swiftc("-O", "-emit-module", "-module-name", "Swiftmark", "-I", ".", "Swiftmark.swift"))
        .build();
  }

  private Command swiftc(Object... arguments) {
    String modules = Step.CACHE + "/modules/" + toolchain.identity().fingerprint();
    return toolchain.swiftc(swiftFlags, "-module-cache-path", modules).with(arguments);
  }
}

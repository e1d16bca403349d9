package dev.swiftmark.targets.build;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.host.Command;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Compiles the {@link CFiles} of a program, and lets its Swift import their headers. */
public final class CSteps {
  private static final Set<String> BRIDGING_OPTIONS =
      Set.of("-import-bridging-header", "-import-objc-header", "-internal-import-bridging-header");

  private final Compilation compilation;
  private final Build build;
  private final CFiles all;

  CSteps(Compilation compilation, Build build) {
    this.compilation = compilation;
    this.build = build;
    this.all = CFiles.of(build.program());
  }

  /** What a module's swiftc needs besides its Swift files. */
  record Imports(Map<String, Content> files, List<String> flags) {}

  List<Step> objects() {
    return compile(all.units(), List.of("-c"));
  }

  /** The optimized IR of the C files, which assembly does not have. */
  public List<Step> intermediateCode() {
    return compile(
        all.units().stream().filter(name -> name.endsWith(".c")).toList(),
        List.of("-S", "-emit-llvm"));
  }

  private List<Step> compile(List<String> units, List<String> mode) {
    return units.stream().map(name -> compile(name, ownerOf(name), mode)).toList();
  }

  private SwiftModule ownerOf(String name) {
    return build.program().modules().stream()
        .filter(module -> module.sources().files().containsKey(name))
        .findFirst()
        .orElseThrow();
  }

  private Step compile(String name, SwiftModule owner, List<String> mode) {
    Map<String, Content> files = all.neededBy(List.of(name));
    List<String> folders = CFiles.foldersOf(files.keySet());
    String product = mode.contains("-c") ? "native.o" : "native.ll";
    Command command =
        compilation
            .toolchain()
            .clang(
                targetFlags(),
                build.optimizationOf(owner).clangFlag(),
                "-Qunused-arguments",
                build.flags().forClang(),
                owner.flags().forClang())
            // The assembler's own directives search only the folders of -I.
            .withEach(name.endsWith(".c") ? "-iquote" : "-I", folders)
            .with(CFiles.searchFlags(files.keySet()), mode, ModuleSteps.asArgument(name))
            .with("-o", product);
    Step.Builder step =
        Step.of(compilation.toolchain(), "Compiling " + name, product)
            .dependingOn(compilation.stamp())
            .files(files)
            .diagnosing((output, builds) -> Optional.of(failure(name, output)));
    // Without the preprocessor, clang reports no inputs.
    return (name.endsWith(".s")
            ? step.run(command)
            : step.run(command, InputReport.of(InputReport.Format.CLANG)))
        .build();
  }

  /** The macros of the support files, such as STACK_SIZE, have names that a firmware uses too. */
  private List<String> targetFlags() {
    return compilation.cFlags().stream()
        .filter(flag -> !flag.matches("-D(FLASH|RAM|STACK|MEMORY)_(ORIGIN|SIZE)=.*"))
        .toList();
  }

  private static NotMeasured failure(String name, String output) {
    String remedy =
        output.contains("file not found")
            ? "Name a folder of headers outside the program's with -Xswiftc -IFOLDER."
            : "Pass its flags with -Xswiftc -Xcc -Xswiftc FLAG. If it is for another processor, put"
                + " it under #if; if it is no part of the program, move it out of the folder.";
    return new NotMeasured(
        Status.FAILED, "Compiling %s failed. %s\n%s".formatted(name, remedy, output));
  }

  Imports importsOf(SwiftModule module) {
    boolean namesAHeader =
        Stream.of(build.flags(), module.flags())
            .anyMatch(flags -> flags.words().stream().anyMatch(BRIDGING_OPTIONS::contains));
    Optional<String> header =
        module.isMain() && !namesAHeader
            ? CFiles.of(module.sources()).bridgingHeader()
            : Optional.empty();
    if (header.isEmpty() && !namesAHeader && !all.haveAModuleMap())
      return new Imports(Map.of(), List.of());
    Map<String, Content> files =
        new TreeMap<>(
            all.neededBy(
                header.isEmpty() || all.haveAModuleMap() ? all.headers() : List.of(header.get())));
    Command flags =
        Command.of()
            .withEach("-Xcc", libraryHeaders())
            .withEach("-Xcc", CFiles.searchFlags(files.keySet()));
    if (header.isPresent())
      flags = flags.with("-import-objc-header", "./" + header.get(), "-disable-bridging-pch");
    return new Imports(files, flags.words());
  }

  /**
   * On bare metal, swiftc knows of no C library. The macro keeps clang's own stdint.h from passing
   * on to that library's, on which Swift's own modules would then depend, in a circle.
   */
  private List<String> libraryHeaders() {
    int at = compilation.cFlags().indexOf("-isystem");
    if (!compilation.cFlags().contains("-ffreestanding") || at < 0) return List.of();
    return List.of(
        "-idirafter" + compilation.cFlags().get(at + 1),
        "-U__STDC_HOSTED__",
        "-D__STDC_HOSTED__=0",
        "-Wno-builtin-macro-redefined");
  }
}

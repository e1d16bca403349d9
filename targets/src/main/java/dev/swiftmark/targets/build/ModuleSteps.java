package dev.swiftmark.targets.build;

import static dev.swiftmark.targets.build.SwiftModule.Trait.EVOLUTION;
import static dev.swiftmark.targets.build.SwiftModule.Trait.INTERFACE;
import static dev.swiftmark.targets.build.SwiftModule.Trait.WHOLE_MODULE;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.host.Command;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The compile steps of a program's modules. Each is a step of its own, after its imports'. */
public final class ModuleSteps {
  private static final List<String> TRACEABLE_IR = List.of("-emit-ir", "-gline-tables-only");

  private static final String THREADS =
      Integer.toString(Runtime.getRuntime().availableProcessors());

  private final Compilation compilation;
  private final Build build;
  private final Program program;
  private final CSteps cSteps;

  /** Each leaves what its importers read, and its objects if it has code of its own. */
  private final Map<String, Step> libraries = new HashMap<>();

  /** Throws {@link NotMeasured} if the target cannot build these modules. */
  ModuleSteps(Compilation compilation, Build build) {
    this.compilation = compilation;
    this.build = build;
    this.program = build.program();
    this.cSteps = compilation.cSteps(build);
    PackageParts parts = program.fromPackage();
    if (parts != null && parts.refusal().isPresent()) throw parts.refusal().get();
    if (compilation.isEmbedded()) EmbeddedSubset.requireFit(program);
    for (SwiftModule module : program.libraries()) libraries.put(module.name(), library(module));
  }

  public ObjectFiles objects(SwiftModule module) {
    Step step =
        module.isMain()
            ? compileTo(module, ".o", toObjects(module)).build()
            : requireNonNull(libraries.get(module.name()));
    return new ObjectFiles(step, outputs(module, ".o"));
  }

  /**
   * Stripping leaves the entries for unwinding, which can be a tenth of a program. Line tables are
   * the cheapest way to have them. An object also holds a hash of its lines, and a library goes
   * without that, so that an edit to its comments leaves a program the same to the byte.
   */
  private List<String> toObjects(SwiftModule module) {
    if (!module.has(SwiftModule.Trait.AS_IF_DEBUGGABLE)
        || compilation.isEmbedded()
        || compilation.isWasm()) return List.of("-c");
    Command mode = Command.of("-c", "-gline-tables-only", "-file-compilation-dir", ".");
    return (module.isMain() ? mode : mode.with("-Xfrontend", "-disable-incremental-llvm-codegen"))
        .words();
  }

  /** Objects that track their lines. Another compiler's IR is not ours to read. */
  public ObjectFiles traced(SwiftModule module) {
    if (!module.compilers().isEmpty() || module.has(SwiftModule.Trait.DEPENDENCY))
      return objects(module);
    Step.Builder step = compileTo(module, ".ll", TRACEABLE_IR);
    for (String unit : outputs(module, ".ll")) compilation.traced(step, unit, program.sources());
    List<String> objects = outputs(module, ".o");
    return new ObjectFiles(step.leaving(objects.get(0)).build(), objects);
  }

  /** The same objects, with line tables if the module is the user's. */
  public ObjectFiles withLines(SwiftModule module) {
    if (module.has(SwiftModule.Trait.DEPENDENCY)) return objects(module);
    return new ObjectFiles(
        compileTo(module, ".o", List.of("-c", "-gline-tables-only")).build(),
        outputs(module, ".o"));
  }

  /** It leaves nothing, so it is only of use to time. */
  Step typeCheck(SwiftModule module) {
    return compile(module, module.name(), List.of("-typecheck")).build();
  }

  private Step library(SwiftModule module) {
    Command emit = emitModule(module);
    if (module.has(INTERFACE))
      emit = emit.with("-emit-module-interface-path", module.name() + ".swiftinterface");
    if (compilation.isEmbedded() && !EmbeddedSubset.mayOwnCode(module, build.flags()))
      return compile(module, module.name() + ".swiftmodule", emit.words()).build();
    Step.Builder step = compileTo(module, ".o", emit.with(toObjects(module)).words());
    if (module.has(INTERFACE))
      InterfaceTriple.adapt(step, module, compilerOf(module).toolchain(), compilation.toolchain());
    return step.build();
  }

  /** Compiles a library to one file, with the linkage that its object has. */
  public Step.Builder library(SwiftModule module, String product, String mode) {
    return compile(module, product, emitModule(module).with(mode, "-o", product).words());
  }

  private static Command emitModule(SwiftModule module) {
    return Command.of("-emit-module", "-emit-module-path", module.name() + ".swiftmodule");
  }

  /** Embedded Swift makes the code of all modules at once, in one object. */
  private boolean isSplit(SwiftModule module) {
    return module.has(SwiftModule.Trait.SPLIT) && !compilation.isEmbedded();
  }

  private List<String> outputs(SwiftModule module, String extension) {
    if (!module.isPerFile() && !isSplit(module)) {
      // With -g, the driver also wraps a library's interface in an object of the module's name.
      boolean isTaken = !module.isMain() && flagsOf(module).contains("-g");
      return List.of(module.name() + (isTaken ? "-code" : "") + extension);
    }
    return module.sources().named(".swift").stream()
        .map(file -> module.name() + "-" + FilenameUtils.getBaseName(file) + extension)
        .toList();
  }

  private Step.Builder compileTo(SwiftModule module, String extension, List<String> mode) {
    List<String> outputs = outputs(module, extension);
    String first = outputs.get(0);
    if (!module.isPerFile() && !isSplit(module))
      return compile(module, first, Command.of(mode, "-o", first).words());
    ObjectNode map = JsonMapper.shared().createObjectNode();
    List<String> files = module.sources().named(".swift");
    for (int i = 0; i < files.size(); i++)
      map.putObject(asArgument(files.get(i)))
          .put(extension.equals(".o") ? "object" : "llvm-ir", outputs.get(i));
    Command command = Command.of(mode, "-output-file-map", "outputs.json");
    // Only with threads does a whole module have an output for each file.
    if (isSplit(module)) command = command.with("-num-threads", THREADS);
    return compile(module, first, command.words())
        .files(Map.of("outputs.json", Content.of(map.toString())));
  }

  static String asArgument(String file) {
    return file.matches("[-@].*") ? "./" + file : file;
  }

  /** From relative paths, so that no folder's name is in the program. */
  Step.Builder compile(SwiftModule module, String product, List<String> mode) {
    Compilation compiler = compilerOf(module);
    Sources sources = module.sources();
    List<String> names =
        sources.named(".swift").stream()
            // Debug information places top-level code in whichever file comes first.
            .sorted(Comparator.comparing(name -> !Sources.holdsTopLevelCode(name)))
            .map(ModuleSteps::asArgument)
            .toList();
    List<Step> imports = imports(module, compiler);
    Command command =
        compiler.swiftc(build.optimization().flag(), "-module-name", module.name(), mode);
    if (module.has(WHOLE_MODULE)) command = command.with("-wmo");
    if (module.has(EVOLUTION)) command = command.with("-enable-library-evolution");
    if ((!module.isMain() && !module.has(SwiftModule.Trait.IMPORTED_EXECUTABLE))
        || sources.declaresMain()
        || program.host().isPresent()
        || CFiles.of(sources).holdTheEntryPoint()) command = command.with("-parse-as-library");
    CSteps.Imports headers = cSteps.importsOf(module);
    Command rest =
        Command.of()
            .withEach("-I", imports.stream().map(Step::folder).toList())
            .with(names, flagsOf(module), headers.flags());
    PackageParts parts = program.fromPackage();
    Step.Builder step =
        Step.of(compiler.toolchain(), "Compiling", product)
            .files(sources.swiftFiles())
            .files(headers.files())
            .after(imports)
            .after(parts == null ? List.of() : parts.macrosOf(module))
            .dependingOn(compiler.stamp())
            .diagnosing(new CompileErrors(program, module))
            .run(command.with(rest.words()), InputReport.of(InputReport.Format.SWIFTC));
    if (awaitsBesideBlocks(module)) {
      Step onNoActor = new SwiftmarkModules(compiler).asyncOnNoActor();
      step.after(List.of(onNoActor))
          .preferring(command.with("-I", onNoActor.folder(), rest.words()));
    }
    return compilation.isEmbedded()
        ? step.diagnosing(new EmbeddedSubset(build, compilation.isWasmWithoutAnSdk()))
        : step;
  }

  /** Of two flags that contradict each other, the later one wins. */
  private List<String> flagsOf(SwiftModule module) {
    List<String> users = build.flags().words();
    List<String> own = module.flags().words();
    return (module.has(SwiftModule.Trait.LOOSE) ? Command.of(own, users) : Command.of(users, own))
        .words();
  }

  private List<Step> imports(SwiftModule module, Compilation compiler) {
    List<SwiftModule> imported = program.importedBy(List.of(module));
    List<Step> steps = new ArrayList<>();
    imported.forEach(each -> steps.add(requireNonNull(libraries.get(each.name()))));
    if (Stream.concat(Stream.of(module), imported.stream())
        .anyMatch(each -> each.sources().importsSwiftmark()))
      steps.addAll(
          new SwiftmarkModules(compiler)
              .imported(program.modules().stream().anyMatch(this::awaitsBesideBlocks)));
    else if (Stream.concat(Stream.of(module), imported.stream())
        .anyMatch(each -> each.has(SwiftModule.Trait.RUNS_A_SUITE)))
      steps.add(new SwiftmarkModules(compiler).barriers());
    return steps;
  }

  private boolean awaitsBesideBlocks(SwiftModule module) {
    return !compilation.isEmbedded()
        && module.sources().awaits()
        && Stream.concat(Stream.of(module), program.importedBy(List.of(module)).stream())
            .anyMatch(each -> each.sources().importsSwiftmark());
  }

  private Compilation compilerOf(SwiftModule module) {
    if (module.compilers().isEmpty()) return compilation;
    if (compilation.library() == StandardLibrary.OF_AN_SDK) {
      throw new NotMeasured(
          Status.UNSUPPORTED,
          module.name() + " is built by another compiler, and a Swift SDK serves only its own.");
    }
    String own = compilation.toolchain().identity().fingerprint();
    Toolchain other =
        module.compilers().stream()
            .map(program.compilers()::get)
            .filter(Objects::nonNull)
            .filter(toolchain -> !toolchain.identity().fingerprint().equals(own))
            .findFirst()
            .orElseThrow(() -> noOtherCompiler(module));
    return new Compilation(
        other,
        compilation.library(),
        compilation.swiftFlags(),
        compilation.cFlags(),
        compilation.stamp());
  }

  private static NotMeasured noOtherCompiler(SwiftModule module) {
    return new NotMeasured(
        Status.UNSUPPORTED,
        ("%s needs a second compiler, %s, besides the one being measured. Add it with `swiftmark"
                + " toolchain install`.")
            .formatted(
                module.name(),
                module.compilers().stream().map(Selector::name).collect(joining(" or "))));
  }
}

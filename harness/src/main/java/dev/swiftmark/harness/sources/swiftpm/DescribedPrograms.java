package dev.swiftmark.harness.sources.swiftpm;

import static java.util.stream.Collectors.toSet;

import dev.swiftmark.harness.sources.SourceFiles;
import dev.swiftmark.harness.sources.swiftpm.PackageGraph.DynamicProduct;
import dev.swiftmark.harness.sources.swiftpm.PackageGraph.Linked;
import dev.swiftmark.harness.sources.swiftpm.PackageTarget.Kind;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.DynamicProducts;
import dev.swiftmark.targets.build.PackageParts;
import dev.swiftmark.targets.build.PackageParts.NativeFile;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a package's manifests into programs of ours, with the flags that the native build system
 * would have chosen for them. So both ways give the same code.
 */
final class DescribedPrograms implements PackagePrograms {
  private final PackageGraph graph;
  private final BuildTools tools;
  private final Path generated;
  private final ProgramAssembly assembly;
  private final CModules cModules;
  private final Map<PackageTarget, SwiftModule> modules = new HashMap<>();

  private @Nullable DescribedPrograms forHost;

  DescribedPrograms(SwiftPm swiftPm, PackageGraph graph, BuildTools tools) {
    this(new ProgramAssembly(swiftPm, tools.generated()), graph, tools);
  }

  private DescribedPrograms(ProgramAssembly assembly, PackageGraph graph, BuildTools tools) {
    this.graph = graph;
    this.tools = tools;
    generated = tools.generated();
    this.assembly = assembly;
    cModules = new CModules(assembly.swiftPm(), generated);
  }

  @Override
  public Optional<Program> executable(String product) throws IOException {
    List<PackageTarget> all = graph.withLibraries(graph.product(product, graph.root()));
    Optional<PackageTarget> main =
        all.stream().filter(each -> each.kind() == Kind.EXECUTABLE && each.hasSwift()).findFirst();
    if (main.isEmpty()) return Optional.empty();
    try {
      requireBuildable(all);
      List<PackageTarget> libraries =
          all.stream().filter(each -> !each.equals(main.get())).toList();
      return Optional.of(
          program(
              module(main.get()),
              libraries,
              all,
              dynamicProducts(graph.product(product, graph.root()), Set.of())));
    } catch (NeedsThePlan obstacle) {
      return Optional.of(refusing(Program.of(Sources.of("// " + product)), obstacle));
    }
  }

  @Override
  public Program importing(Program alone) throws IOException {
    Set<String> names = alone.main().sources().imports();
    List<PackageTarget> own =
        graph.targets().stream().filter(each -> each.isOf(graph.root())).toList();
    List<PackageTarget> imported =
        graph.withLibraries(own).stream()
            .filter(each -> PackageGraph.isLinked(each) || each.kind() == Kind.EXECUTABLE)
            .filter(each -> names.contains(each.moduleName()))
            .toList();
    // What it imports of a dependency comes as the package's own targets have it.
    Set<DynamicProduct> loaded = new LinkedHashSet<>(graph.linkedWith(own).loaded());
    loaded.removeIf(
        product -> Collections.disjoint(graph.withLibraries(product.targets()), imported));
    List<PackageTarget> all =
        graph.withLibraries(
            Stream.concat(
                    imported.stream(),
                    loaded.stream().flatMap(product -> product.targets().stream()))
                .toList());
    try {
      requireBuildable(all);
      List<List<String>> flags = new ArrayList<>();
      for (PackageTarget target : all) {
        flags.add(forSwift(cModules.flagsToImport(target)));
        if (target.hasSwift()) flags.add(PlannedFlags.forImporters(module(target).flags().words()));
      }
      List<String> words = flags.stream().distinct().flatMap(List::stream).toList();
      return program(
          ProgramAssembly.importer(alone.main(), swiftNames(all), words),
          all,
          all,
          dynamicProducts(imported.stream().filter(own::contains).toList(), loaded));
    } catch (NeedsThePlan obstacle) {
      return refusing(alone, obstacle);
    }
  }

  private static Program refusing(Program alone, NeedsThePlan obstacle) {
    return PackageParts.refusing(alone, Status.UNSUPPORTED, String.valueOf(obstacle.getMessage()));
  }

  private void requireBuildable(List<PackageTarget> targets) {
    for (PackageTarget target : targets) {
      Optional<String> obstacle = graph.obstacleTo(target);
      if (obstacle.isPresent()) throw new NeedsThePlan(target, obstacle.get());
    }
  }

  /** The products that those targets load, and some others. */
  private DynamicProducts dynamicProducts(List<PackageTarget> roots, Set<DynamicProduct> others) {
    Linked executable = graph.linkedWith(roots);
    Map<DynamicProduct, Linked> products = new LinkedHashMap<>();
    Stream.concat(executable.loaded().stream(), others.stream())
        .forEach(product -> collect(product, products));
    List<DynamicProducts.Library> libraries = new ArrayList<>();
    Set<PackageTarget> leftOut = new HashSet<>();
    products.forEach(
        (product, linked) -> {
          List<String> loads = linked.loaded().stream().map(DynamicProduct::name).toList();
          libraries.add(
              new DynamicProducts.Library(product.name(), members(linked.members()), loads));
          leftOut.addAll(linked.members());
        });
    leftOut.removeAll(executable.members());
    return new DynamicProducts(libraries, members(leftOut));
  }

  /** Packages depend on each other in no circle, so this ends. */
  private void collect(DynamicProduct product, Map<DynamicProduct, Linked> inOrder) {
    if (inOrder.containsKey(product)) return;
    Linked linked = graph.linkedWith(product.targets());
    linked.loaded().forEach(other -> collect(other, inOrder));
    inOrder.put(product, linked);
  }

  private static DynamicProducts.Members members(Set<PackageTarget> targets) {
    return new DynamicProducts.Members(
        Set.copyOf(swiftNames(List.copyOf(targets))),
        targets.stream().flatMap(target -> target.nativeFiles().stream()).collect(toSet()));
  }

  private Program macro(PackageTarget macro) throws IOException {
    if (forHost == null) {
      Platform host = Platform.of(assembly.swiftPm().toolchain().identity().triple());
      forHost =
          assembly.isForMacros()
              ? this
              : new DescribedPrograms(assembly.forMacros(), graph.on(host), tools);
    }
    PackageTarget target =
        forHost.graph.target(macro.name(), macro.manifest()).findFirst().orElseThrow();
    List<PackageTarget> all = forHost.graph.withLibraries(List.of(target));
    forHost.requireBuildable(all);
    return forHost.program(
        forHost.module(target), forHost.graph.librariesOf(target), all, DynamicProducts.NONE);
  }

  /**
   * Puts a program together.
   *
   * @param targets the imported ones, and the main module's if it has one
   */
  private Program program(
      SwiftModule main,
      List<PackageTarget> imported,
      List<PackageTarget> targets,
      DynamicProducts dynamic)
      throws IOException {
    List<SwiftModule> all = new ArrayList<>();
    for (PackageTarget target : imported.stream().filter(PackageTarget::hasSwift).toList())
      all.add(
          target.kind() == Kind.LIBRARY
              ? module(target)
              : ProgramAssembly.importable(module(target), target.moduleName()));
    all.add(main);
    List<NativeFile> nativeFiles = new ArrayList<>();
    Map<String, Content> resources = new HashMap<>();
    for (PackageTarget target :
        targets.stream().sorted(Comparator.comparing(PackageTarget::moduleName)).toList()) {
      nativeFiles.addAll(nativeFiles(target));
      resources.putAll(resources(target).files());
    }
    return assembly.program(all, nativeFiles, List.of(linkFlags(targets)), dynamic, resources);
  }

  /** An archive must come after what needs it. */
  private List<String> linkFlags(List<PackageTarget> targets) throws IOException {
    Platform platform = graph.platform();
    List<String> flags = new ArrayList<>();
    if (platform.isApple())
      flags.addAll(List.of("-target", platform.macOsTriple(ProbePackage.ANY_MACOS)));
    flags.addAll(List.of("-Xlinker", platform.isApple() ? "-dead_strip" : "--gc-sections"));
    for (int i = targets.size() - 1; i >= 0; i--) {
      flags.addAll(new TargetSettings(targets.get(i), graph).forLinker());
      flags.addAll(cModules.flagsToLink(targets.get(i)));
    }
    return flags;
  }

  private List<NativeFile> nativeFiles(PackageTarget target) throws IOException {
    TargetSettings settings = new TargetSettings(target, graph);
    List<NativeFile> files = new ArrayList<>();
    for (Path file : target.nativeFiles()) {
      Command flags = Command.of(settings.forClang(file), headersFor(target));
      files.add(assembly.nativeFile(file, ownChoices(flags)));
    }
    return files;
  }

  private List<String> headersFor(PackageTarget target) throws IOException {
    List<String> flags = new ArrayList<>();
    for (PackageTarget library : graph.librariesOf(target))
      flags.addAll(cModules.flagsToImport(library));
    return flags;
  }

  private BuildTools.Outputs pluginOutputs(PackageTarget target) throws IOException {
    return graph.usesPlugins(target) ? tools.runPlugins(target) : BuildTools.Outputs.NONE;
  }

  private TargetResources resources(PackageTarget target) throws IOException {
    return new TargetResources(target, graph.platform(), pluginOutputs(target).resources());
  }

  private SwiftModule module(PackageTarget target) throws IOException {
    SwiftModule known = modules.get(target);
    if (known != null) return known;
    Command flags =
        Command.of(new TargetSettings(target, graph).forSwift(), forSwift(headersFor(target)));
    // The Swift of a target that also has C sees that target's headers without an import.
    if (CModules.hasHeaders(target))
      flags = flags.with("-import-underlying-module", forSwift(cModules.flagsToImport(target)));
    for (PackageTarget macro : graph.macrosOf(target)) {
      String executable = assembly.macros().executable(macro.moduleName(), () -> macro(macro));
      flags = flags.withEach("-Xfrontend", List.of("-load-plugin-executable", executable));
    }
    Map<Path, Content> files = new HashMap<>();
    for (Path file :
        Stream.concat(target.swiftFiles().stream(), pluginOutputs(target).swiftFiles().stream())
            .toList()) files.put(file, SourceFiles.content(file));
    TargetResources resources = resources(target);
    resources.code().forEach((name, code) -> files.put(generated.resolve(name), code));
    if (files.isEmpty())
      throw new NeedsThePlan(target, "has no Swift file that swiftmark can find");
    SwiftModule module =
        assembly.module(
            target.moduleName(),
            target.kind() == Kind.LIBRARY,
            files,
            swiftNames(graph.librariesOf(target)),
            ownChoices(flags.with(resources.define())));
    modules.put(target, module);
    return module;
  }

  /** Unsafe flags lose what they would lose in a plan, and a warning fails no build. */
  private List<String> ownChoices(Command flags) {
    return PlannedFlags.of(
            Command.of("compiler", "-O", flags.words()).words(), generated.toString())
        .stream()
        .filter(word -> !word.equals("-warnings-as-errors"))
        .toList();
  }

  private static List<String> forSwift(List<String> clangFlags) {
    return Command.of().withEach("-Xcc", clangFlags).words();
  }

  private static List<String> swiftNames(List<PackageTarget> targets) {
    return targets.stream().filter(PackageTarget::hasSwift).map(PackageTarget::moduleName).toList();
  }
}

package dev.swiftmark.harness.sources.swiftpm;

import dev.swiftmark.harness.sources.SourceFiles;
import dev.swiftmark.harness.sources.swiftpm.PackageTarget.Kind;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.targets.build.PackageParts.NativeFile;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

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

  DescribedPrograms(SwiftPm swiftPm, PackageGraph graph, BuildTools tools) {
    this.graph = graph;
    this.tools = tools;
    generated = tools.generated();
    assembly = new ProgramAssembly(swiftPm, generated);
    cModules = new CModules(swiftPm, generated);
  }

  @Override
  public Optional<Program> executable(String product) throws IOException {
    List<PackageTarget> all = graph.withLibraries(graph.product(product, graph.root()));
    Optional<PackageTarget> main =
        all.stream().filter(each -> each.kind() == Kind.EXECUTABLE && each.hasSwift()).findFirst();
    if (main.isEmpty()) return Optional.empty();
    try {
      requireBuildable(all);
      return Optional.of(program(module(main.get()), all));
    } catch (NeedsThePlan obstacle) {
      return Optional.of(refusing(Program.of(Sources.of("// " + product)), obstacle));
    }
  }

  @Override
  public Program importing(Program alone) throws IOException {
    Set<String> names = alone.main().sources().imports();
    List<PackageTarget> own =
        graph.targets().stream()
            .filter(each -> each.manifest().identity().equals(graph.root().identity()))
            .toList();
    List<PackageTarget> imported =
        graph.withLibraries(own).stream()
            .filter(each -> PackageGraph.isLinked(each) && names.contains(each.moduleName()))
            .toList();
    List<PackageTarget> all = graph.withLibraries(imported);
    try {
      requireBuildable(all);
      List<List<String>> flags = new ArrayList<>();
      for (PackageTarget target : all) {
        flags.add(forSwift(cModules.flagsToImport(target)));
        if (target.hasSwift()) flags.add(PlannedFlags.forImporters(module(target).flags().words()));
      }
      List<String> words = flags.stream().distinct().flatMap(List::stream).toList();
      return program(ProgramAssembly.importer(alone.main(), swiftNames(all), words), all);
    } catch (NeedsThePlan obstacle) {
      return refusing(alone, obstacle);
    }
  }

  private Program refusing(Program alone, NeedsThePlan obstacle) {
    return assembly.refusing(alone, String.valueOf(obstacle.getMessage()));
  }

  private void requireBuildable(List<PackageTarget> targets) {
    for (PackageTarget target : targets) {
      Optional<String> obstacle = graph.obstacleTo(target);
      if (obstacle.isPresent()) throw new NeedsThePlan(target, obstacle.get());
    }
  }

  private Program program(SwiftModule main, List<PackageTarget> targets) throws IOException {
    List<SwiftModule> all = new ArrayList<>();
    for (PackageTarget target : targets)
      if (target.hasSwift() && target.kind() == Kind.LIBRARY) all.add(module(target));
    all.add(main);
    List<NativeFile> nativeFiles = new ArrayList<>();
    Map<String, Content> resources = new HashMap<>();
    for (PackageTarget target :
        targets.stream().sorted(Comparator.comparing(PackageTarget::moduleName)).toList()) {
      nativeFiles.addAll(nativeFiles(target));
      resources.putAll(resources(target).files());
    }
    return assembly.program(all, nativeFiles, List.of(linkFlags(targets)), resources);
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
      files.add(new NativeFile(file, new Flags(List.of(), ownChoices(flags))));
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
      Path executable = tools.macro(macro, graph.userOf(macro, target));
      flags =
          flags.withEach(
              "-Xfrontend",
              List.of("-load-plugin-executable", executable + "#" + macro.moduleName()));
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

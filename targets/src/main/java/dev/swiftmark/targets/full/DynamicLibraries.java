package dev.swiftmark.targets.full;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.targets.build.Build;
import dev.swiftmark.targets.build.DynamicProducts;
import dev.swiftmark.targets.build.ModuleSteps;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.targets.build.SwiftModule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The links of a program's own dynamic libraries. */
final class DynamicLibraries {
  /** No module can have this name. */
  private static final String MERGED = "merged-modules";

  private final Platform platform;
  private final Build build;
  private final ModuleSteps modules;
  private final Map<String, Step> links = new LinkedHashMap<>();

  private DynamicLibraries(Platform platform, Build build, ModuleSteps modules) {
    this.platform = platform;
    this.build = build;
    this.modules = modules;
  }

  static List<Step> of(
      Platform platform, Build build, ModuleSteps modules, DynamicProducts products) {
    DynamicLibraries all = new DynamicLibraries(platform, build, modules);
    all.holding(build.program().libraries());
    products.libraries().forEach(product -> all.links.put(product.name(), all.link(product)));
    return List.copyOf(all.links.values());
  }

  private List<Step> holding(List<SwiftModule> wanted) {
    List<Step> steps = new ArrayList<>();
    for (String name : wanted.stream().flatMap(each -> nameOf(each).stream()).distinct().toList()) {
      if (!links.containsKey(name)) links.put(name, link(name));
      steps.add(requireNonNull(links.get(name)));
    }
    return steps;
  }

  private static List<String> nameOf(SwiftModule module) {
    return switch (module.linking()) {
      case STATIC -> List.of();
      case DYNAMIC -> List.of(module.name());
      case MERGED -> List.of(MERGED);
    };
  }

  private Step link(String name) {
    List<SwiftModule> members =
        build.program().libraries().stream().filter(each -> nameOf(each).contains(name)).toList();
    List<SwiftModule> needed =
        build.program().importedBy(members).stream()
            .filter(each -> !nameOf(each).contains(name))
            .toList();
    return link(name, members, List.of(), holding(needed));
  }

  private Step link(DynamicProducts.Library product) {
    return link(
        product.name(),
        build.program().libraries().stream().filter(product.members()::hold).toList(),
        platform
            .compilation(build.toolchain())
            .ofThePackage(build, product.members().nativeFiles()::contains),
        product.loads().stream().map(name -> requireNonNull(links.get(name))).toList());
  }

  private Step link(String name, List<SwiftModule> members, List<Step> cFiles, List<Step> loaded) {
    Linker linker = platform.linker();
    String file = linker.libraryFile(name);
    Step.Builder step =
        new Link(platform, build, members, modules::objects, cFiles, loaded)
            .to(file, List.of("-emit-library"), linker.libraryOptions(file));
    linker.afterLibrary(file).forEach(step::run);
    return step.build();
  }
}

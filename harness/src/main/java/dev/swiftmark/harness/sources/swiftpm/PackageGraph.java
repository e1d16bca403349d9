package dev.swiftmark.harness.sources.swiftpm;

import dev.swiftmark.harness.sources.swiftpm.PackageTarget.Kind;
import dev.swiftmark.harness.sources.swiftpm.PackageTarget.Use;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The targets of a package and of its dependencies, as a release build for one system has them. */
final class PackageGraph {
  private final List<Manifest> manifests;
  private final Platform platform;
  private final Traits asked;
  private final List<PackageTarget> targets = new ArrayList<>();

  /** By the identity of each package. */
  private final Map<String, Set<String>> traits = new HashMap<>();

  /**
   * @param manifests the user's first
   */
  PackageGraph(List<Manifest> manifests, Platform platform, Traits asked) {
    this.asked = asked;
    this.manifests = manifests;
    this.platform = platform;
    for (Manifest manifest : manifests)
      for (JsonNode target : manifest.described().path("targets"))
        targets.add(new PackageTarget(manifest, target));
    enable(root(), asked.names());
  }

  /** The same packages, with their conditions judged for another system. */
  PackageGraph on(Platform other) {
    return new PackageGraph(manifests, other, asked);
  }

  /** A package has every trait that any of its users asks for. */
  private void enable(Manifest manifest, List<String> wanted) {
    boolean isNew = !traits.containsKey(manifest.identity());
    Set<String> enabled = traits.computeIfAbsent(manifest.identity(), key -> new TreeSet<>());
    if (!enabled.addAll(manifest.enabledBy(wanted)) && !isNew) return;
    for (Manifest dependency : dependenciesOf(manifest))
      enable(dependency, manifest.traitsAskedOf(dependency.identity(), enabled));
  }

  private List<Manifest> dependenciesOf(Manifest manifest) {
    return manifests.stream()
        .filter(each -> manifest.dependencies().contains(each.identity()))
        .toList();
  }

  Manifest root() {
    return manifests.get(0);
  }

  Platform platform() {
    return platform;
  }

  List<PackageTarget> targets() {
    return targets;
  }

  Set<String> traitsOf(Manifest manifest) {
    return traits.getOrDefault(manifest.identity(), Set.of());
  }

  /** Whether a setting or a dependency with that condition applies. */
  boolean holds(JsonNode condition, Manifest manifest) {
    List<String> platforms = Manifest.strings(condition.path("platformNames"));
    return (platforms.isEmpty() || platforms.contains(platform.name()))
        && !condition.path("config").asString("").equals("debug")
        && Manifest.traitsAllow(condition, traitsOf(manifest));
  }

  /** Empty if the package has no such product. */
  List<PackageTarget> product(String name, Manifest manifest) {
    return Manifest.named(name, manifest.described().path("products")).stream()
        .flatMap(product -> Manifest.strings(product.path("targets")).stream())
        .flatMap(target -> target(target, manifest))
        .toList();
  }

  Stream<PackageTarget> target(String name, Manifest manifest) {
    return targets.stream()
        .filter(each -> each.isOf(manifest))
        .filter(each -> each.name().equals(name));
  }

  private List<Use> usesOf(PackageTarget target) {
    return target.uses().stream().filter(use -> holds(use.condition(), target.manifest())).toList();
  }

  private List<PackageTarget> find(Use use, Manifest from) {
    List<PackageTarget> own = use.mayBeTarget() ? target(use.name(), from).toList() : List.of();
    if (!own.isEmpty()) return own;
    // Two packages can have a product of one name, and a mirror can change a package's identity.
    return dependenciesOf(from).stream()
        .sorted(
            Comparator.comparing(
                each ->
                    !each.identity().equalsIgnoreCase(use.inPackage())
                        && !each.name().equals(use.inPackage())))
        .map(each -> product(use.name(), each))
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  /** The targets that it depends on directly, including its macros, plugins and tools. */
  List<PackageTarget> dependenciesOf(PackageTarget target) {
    return usesOf(target).stream().flatMap(use -> find(use, target.manifest()).stream()).toList();
  }

  /** A library product that is declared dynamic. */
  record DynamicProduct(String name, List<PackageTarget> targets) {}

  /** What one linked file is made of. */
  record Linked(Set<PackageTarget> members, Set<DynamicProduct> loaded) {}

  /** These and what they depend on, as far as the dynamic products of other packages. */
  Linked linkedWith(List<PackageTarget> roots) {
    Linked linked = new Linked(new LinkedHashSet<>(), new LinkedHashSet<>());
    for (Deque<PackageTarget> next = new ArrayDeque<>(roots); !next.isEmpty(); ) {
      PackageTarget target = next.pop();
      if (!linked.members().add(target)) continue;
      for (Use use : usesOf(target)) {
        List<PackageTarget> found =
            find(use, target.manifest()).stream().filter(PackageGraph::isLinked).toList();
        if (found.stream()
            .anyMatch(
                each ->
                    !each.isOf(target.manifest()) && each.manifest().hasDynamicProduct(use.name())))
          linked.loaded().add(new DynamicProduct(use.name(), found));
        else next.addAll(found);
      }
    }
    return linked;
  }

  /** These and all that is linked with them, each after its own dependencies. */
  List<PackageTarget> withLibraries(List<PackageTarget> roots) {
    Set<PackageTarget> ordered = new LinkedHashSet<>();
    visit(roots, new HashSet<>(), ordered);
    return List.copyOf(ordered);
  }

  private void visit(
      List<PackageTarget> some, Set<PackageTarget> begun, Set<PackageTarget> ordered) {
    for (PackageTarget target :
        some.stream().sorted(Comparator.comparing(PackageTarget::moduleName)).toList()) {
      if (!begun.add(target)) continue;
      visit(
          dependenciesOf(target).stream().filter(PackageGraph::isLinked).toList(), begun, ordered);
      ordered.add(target);
    }
  }

  /** Whether it is linked into its dependents. The other kinds are programs of their own. */
  static boolean isLinked(PackageTarget target) {
    return !Set.of(Kind.EXECUTABLE, Kind.MACRO, Kind.PLUGIN, Kind.TEST).contains(target.kind());
  }

  /** All that is linked with a target, without the target itself. */
  List<PackageTarget> librariesOf(PackageTarget target) {
    return withLibraries(List.of(target)).stream().filter(each -> !each.equals(target)).toList();
  }

  /** A library passes its macros on to its importers. */
  List<PackageTarget> macrosOf(PackageTarget target) {
    return withLibraries(List.of(target)).stream()
        .flatMap(each -> dependenciesOf(each).stream())
        .filter(each -> each.kind() == Kind.MACRO)
        .distinct()
        .toList();
  }

  boolean usesPlugins(PackageTarget target) {
    return !target.declared().path("pluginUsages").isEmpty()
        || dependenciesOf(target).stream()
            .anyMatch(
                each ->
                    each.described()
                        .at("/plugin_capability/type")
                        .asString("")
                        .equals("buildTool"));
  }

  /** What keeps a target from being built without SwiftPM's plan, as the end of a sentence. */
  Optional<String> obstacleTo(PackageTarget target) {
    if (target.kind() == Kind.BINARY) return Optional.of("is a binary target");
    if (target.kind() == Kind.UNKNOWN)
      return Optional.of("is of the unknown type " + target.described().path("type"));
    if (!target.isDeclaredInAKnownForm())
      return Optional.of("is declared in a form that swiftmark does not know");
    for (Use use : usesOf(target)) {
      if (use.hasAliases()) return Optional.of("gives modules aliases");
      if (!find(use, target.manifest()).isEmpty()) continue;
      String cause =
          dependenciesOf(target.manifest()).stream()
              .filter(each -> each.described().has(Manifest.FAILURE))
              .map(each -> " (" + each.described().path(Manifest.FAILURE).asString() + ")")
              .findFirst()
              .orElse("");
      return Optional.of("needs '" + use.name() + "', which SwiftPM did not describe" + cause);
    }
    return Optional.empty();
  }
}

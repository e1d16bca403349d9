package dev.swiftmark.harness.sources.swiftpm;

import dev.swiftmark.toolchains.base.UserError;
import java.lang.module.ModuleDescriptor.Version;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * What {@code swift package} says of one package.
 *
 * @param version "unspecified" where it was not resolved by one
 * @param dependencies the identities of those that were resolved
 * @param described from {@code swift package describe}, which has found the files
 * @param declared from {@code dump-package}, which has the settings and conditions
 */
record Manifest(
    String identity,
    Path folder,
    String version,
    List<String> dependencies,
    JsonNode described,
    JsonNode declared) {
  /** The only field of a description that could not be had. */
  static final String FAILURE = "swiftmark_failure";

  static final String DEFAULT_TRAITS = "default";

  static Manifest of(JsonNode stored) {
    return new Manifest(
        stored.path("identity").asString(),
        Path.of(stored.path("folder").asString()),
        stored.path("version").asString(),
        strings(stored.path("dependencies")),
        stored.path("described"),
        stored.path("declared"));
  }

  /** Of a package that has not been resolved. */
  static Manifest alone(Path folder, JsonNode described, JsonNode declared) {
    return new Manifest("", folder, "", List.of(), described, declared);
  }

  Map<String, Object> toJson() {
    return Map.of(
        "identity", identity,
        "folder", folder.toString(),
        "version", version,
        "dependencies", dependencies,
        "described", described,
        "declared", declared);
  }

  static List<String> strings(JsonNode list) {
    return list.valueStream().map(JsonNode::asString).toList();
  }

  static Optional<JsonNode> named(String name, JsonNode list) {
    return list.valueStream()
        .filter(each -> each.path("name").asString("").equals(name))
        .findFirst();
  }

  String name() {
    return declared.path("name").asString(identity);
  }

  boolean hasDynamicProduct(String name) {
    return named(name, described.path("products"))
        .filter(product -> product.at("/type/library/0").asString("").equals("dynamic"))
        .isPresent();
  }

  /** A top-level text of the manifest, such as its C standard, if it gives one. */
  Optional<String> option(String key) {
    return Optional.of(declared.path(key)).filter(JsonNode::isString).map(JsonNode::asString);
  }

  boolean hasToolsOf(int major, int minor) {
    return isAtLeast(toolsVersion(), major, minor);
  }

  private String toolsVersion() {
    return declared.at("/toolsVersion/_version").asString("0");
  }

  String languageMode() {
    return languageMode(toolsVersion(), strings(declared.path("swiftLanguageVersions")));
  }

  /** Of the modes that a package lists, 6 is the latest that any compiler has. */
  static String languageMode(String tools, List<String> listed) {
    String ofTools =
        isAtLeast(tools, 6, 0)
            ? "6"
            : isAtLeast(tools, 5, 0) ? "5" : isAtLeast(tools, 4, 2) ? "4.2" : "4";
    return listed.stream()
        .filter(mode -> mode.matches("[3-6](\\.\\d+)*"))
        .max(Comparator.comparing(Version::parse))
        .orElse(ofTools);
  }

  private static boolean isAtLeast(String version, int major, int minor) {
    if (!version.matches("\\d{1,9}(\\.\\d{1,9}(\\..*)?)?"))
      throw new UserError(
          "SwiftPM gives '%s' as a package's tools version. Choose another --toolchain."
              .formatted(version));
    String[] parts = (version + ".0").split("\\.", -1);
    int actual = Integer.parseInt(parts[0]);
    return actual > major || (actual == major && Integer.parseInt(parts[1]) >= minor);
  }

  /** Those traits, and all that they enable. */
  Set<String> enabledBy(Collection<String> traits) {
    Set<String> enabled = new TreeSet<>();
    for (Deque<String> next = new ArrayDeque<>(traits); !next.isEmpty(); ) {
      String trait = next.pop();
      if (enabled.add(trait))
        named(trait, declared.path("traits"))
            .ifPresent(each -> next.addAll(strings(each.path("enabledTraits"))));
    }
    enabled.remove(DEFAULT_TRAITS);
    return enabled;
  }

  /** The traits that it asks of a dependency, while its own are these. */
  List<String> traitsAskedOf(String dependency, Set<String> own) {
    JsonNode asked =
        declared
            .path("dependencies")
            .valueStream()
            // Each is wrapped in its kind, and then in a list of one.
            .flatMap(JsonNode::valueStream)
            .map(each -> each.path(0))
            .filter(each -> each.path("identity").asString("").equals(dependency))
            .findFirst()
            .orElse(MissingNode.getInstance())
            .path("traits");
    if (!asked.isArray()) return List.of(DEFAULT_TRAITS);
    return asked
        .valueStream()
        .filter(trait -> traitsAllow(trait.path("condition"), own))
        .map(trait -> trait.path("name").asString())
        .toList();
  }

  static boolean traitsAllow(JsonNode condition, Set<String> enabled) {
    JsonNode any = condition.path("traits");
    return !any.isArray() || strings(any).stream().anyMatch(enabled::contains);
  }

  /** Its described dependencies, but for those that only other traits use. */
  List<JsonNode> usedWith(Set<String> traits) {
    return described
        .path("dependencies")
        .valueStream()
        .filter(
            dependency -> {
              List<JsonNode> uses = usesOf(dependency.path("identity").asString("")).toList();
              return uses.isEmpty() || uses.stream().anyMatch(use -> traitsAllow(use, traits));
            })
        .toList();
  }

  /** The condition of each use of a package by a target. */
  private Stream<JsonNode> usesOf(String dependency) {
    return declared
        .path("targets")
        .valueStream()
        .flatMap(target -> target.path("dependencies").valueStream())
        .map(PackageTarget.Use::of)
        .filter(use -> use.inPackage().toLowerCase(Locale.ROOT).equals(dependency))
        .map(PackageTarget.Use::condition);
  }
}

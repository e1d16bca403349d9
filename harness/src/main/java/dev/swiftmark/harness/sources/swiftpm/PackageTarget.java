package dev.swiftmark.harness.sources.swiftpm;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** One target of a {@link Manifest}. Each exists once in a graph, so it equals only itself. */
final class PackageTarget {
  enum Kind {
    LIBRARY,
    SYSTEM_LIBRARY,
    EXECUTABLE,
    MACRO,
    PLUGIN,
    TEST,
    BINARY,
    UNKNOWN
  }

  /**
   * One entry of a target's dependencies.
   *
   * @param inPackage the package that a product would come from; empty for a target
   */
  record Use(
      String name, boolean mayBeTarget, String inPackage, boolean hasAliases, JsonNode condition) {
    static Use of(JsonNode entry) {
      JsonNode product = entry.path("product");
      if (product.isArray()) {
        return new Use(
            product.path(0).asString(""),
            false,
            product.path(1).isString() ? product.path(1).asString() : "",
            !product.path(2).isEmpty(),
            product.path(3));
      }
      JsonNode parts = entry.path(entry.has("target") ? "target" : "byName");
      String name = parts.path(0).asString("");
      return new Use(name, true, entry.has("target") ? "" : name, false, parts.path(1));
    }
  }

  private static final Set<String> CONDITIONS = Set.of("platformNames", "config", "traits");

  private final Manifest manifest;
  private final JsonNode described;
  private final JsonNode declared;

  PackageTarget(Manifest manifest, JsonNode described) {
    this.manifest = manifest;
    this.described = described;
    declared =
        Manifest.named(described.path("name").asString(""), manifest.declared().path("targets"))
            .orElse(MissingNode.getInstance());
  }

  Manifest manifest() {
    return manifest;
  }

  boolean isOf(Manifest other) {
    return manifest.identity().equals(other.identity());
  }

  JsonNode described() {
    return described;
  }

  JsonNode declared() {
    return declared;
  }

  String name() {
    return described.path("name").asString("");
  }

  String moduleName() {
    return described.path("c99name").asString(name());
  }

  Kind kind() {
    return switch (described.path("type").asString("")) {
      case "library" -> Kind.LIBRARY;
      case "system-target" -> Kind.SYSTEM_LIBRARY;
      case "executable", "snippet" -> Kind.EXECUTABLE;
      case "macro" -> Kind.MACRO;
      case "plugin" -> Kind.PLUGIN;
      case "test" -> Kind.TEST;
      case "binary" -> Kind.BINARY;
      default -> Kind.UNKNOWN;
    };
  }

  Path folder() {
    return manifest.folder().resolve(described.path("path").asString("")).normalize();
  }

  /** A plugin may write all of a Swift target's files. */
  boolean hasSwift() {
    return described.path("module_type").asString("").equals("SwiftTarget")
        || !swiftFiles().isEmpty();
  }

  List<Path> swiftFiles() {
    return sources().stream().filter(PackageTarget::isSwift).toList();
  }

  /** Its C, C++, Objective-C and assembly. */
  List<Path> nativeFiles() {
    return sources().stream().filter(file -> !isSwift(file)).toList();
  }

  static boolean isSwift(Path file) {
    return file.toString().endsWith(".swift");
  }

  private List<Path> sources() {
    return Manifest.strings(described.path("sources")).stream()
        .sorted()
        .map(folder()::resolve)
        .toList();
  }

  Path publicHeaders() {
    JsonNode given = declared.path("publicHeadersPath");
    return folder().resolve(given.isString() ? given.asString() : "include").normalize();
  }

  /** A later SwiftPM may print other fields, and a condition that is not read would always hold. */
  boolean isDeclaredInAKnownForm() {
    return declared.path("settings").isArray()
        && Stream.concat(
                declared.path("settings").valueStream().map(setting -> setting.path("condition")),
                uses().stream().map(Use::condition))
            .allMatch(condition -> CONDITIONS.containsAll(condition.propertyNames()));
  }

  List<Use> uses() {
    return declared.path("dependencies").valueStream().map(Use::of).toList();
  }
}

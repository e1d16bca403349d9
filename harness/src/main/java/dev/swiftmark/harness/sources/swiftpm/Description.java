package dev.swiftmark.harness.sources.swiftpm;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * What {@code swift package describe} says of the user's package.
 *
 * @param traits those that are enabled
 */
record Description(JsonNode json, Set<String> traits) {
  List<String> executables() {
    return namesOf(productsOfType("executable"));
  }

  List<String> libraries() {
    return namesOf(productsOfType("library"));
  }

  Optional<String> firstLibraryModule() {
    return productsOfType("library")
        .map(product -> product.at("/targets/0").asString())
        .findFirst();
  }

  /** The plugin that runs an executable product, which then needs that plugin's arguments. */
  Optional<String> pluginThatRuns(String product) {
    List<String> own =
        Manifest.named(product, json.path("products"))
            .map(found -> Manifest.strings(found.path("targets")))
            .orElse(List.of());
    return targets()
        .filter(target -> target.path("type").asString("").equals("plugin"))
        .filter(
            plugin ->
                !Collections.disjoint(Manifest.strings(plugin.path("target_dependencies")), own))
        .map(plugin -> plugin.path("name").asString())
        .findFirst();
  }

  List<Path> targetFolders(Path root) {
    return targets()
        .map(target -> root.resolve(target.path("path").asString("")).normalize())
        .toList();
  }

  boolean hasModule(String name) {
    return targets()
        .anyMatch(
            target ->
                target.path("c99name").asString(target.path("name").asString("")).equals(name));
  }

  /** The language mode of a target that names none. */
  String languageMode() {
    return Manifest.languageMode(
        json.path("tools_version").asString("5"),
        Manifest.strings(json.path("swift_languages_versions")));
  }

  private Stream<JsonNode> targets() {
    return json.path("targets").valueStream();
  }

  private Stream<JsonNode> productsOfType(String type) {
    return json.path("products").valueStream().filter(product -> product.path("type").has(type));
  }

  private static List<String> namesOf(Stream<JsonNode> products) {
    return products.map(product -> product.path("name").asString()).toList();
  }
}

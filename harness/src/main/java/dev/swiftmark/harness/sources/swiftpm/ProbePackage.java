package dev.swiftmark.harness.sources.swiftpm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.apache.commons.io.FileUtils;
import tools.jackson.databind.JsonNode;

/**
 * A package of ours that depends on the user's, and has an executable for each of its libraries.
 */
final class ProbePackage {
  static final String NAME = "swiftmark-probes";

  /** SwiftPM refuses a package that supports an older system than its dependencies do. */
  static final String ANY_MACOS = "99.0";

  private ProbePackage() {}

  /**
   * @param others further dependencies, as {@code swift package describe} lists them
   */
  static void write(Path folder, SwiftPm swiftPm, Description subject, List<JsonNode> others)
      throws IOException {
    List<String> libraries = subject.libraries();
    StringJoiner targets = new StringJoiner(",\n");
    for (int i = 0; i < libraries.size(); i++) {
      String name = "SwiftmarkProbe" + i;
      FileUtils.write(folder.resolve("Sources/" + name + "/main.swift").toFile(), "", UTF_8);
      targets.add(
          ".executableTarget(name: \"%s\", dependencies: [.product(name: %s, package: \"subject\")])"
              .formatted(name, literal(libraries.get(i))));
    }
    List<String> dependencies = new ArrayList<>();
    boolean usual = swiftPm.traits().areDefault();
    String traits = subject.traits().stream().map(ProbePackage::literal).collect(joining(", "));
    dependencies.add(
        ".package(name: \"subject\", path: %s%s)"
            .formatted(
                literal(swiftPm.root().toString()), usual ? "" : ", traits: [" + traits + "]"));
    // SwiftPM asks --traits of every package in a workspace, and refuses one that has none.
    String ownTraits = usual ? "" : " traits: [\"SwiftmarkProbe\", " + traits + "],";
    others.forEach(other -> dependencies.add(declaration(other)));
    FileUtils.write(
        folder.resolve("Package.swift").toFile(),
        """
        // swift-tools-version:%s
        import PackageDescription
        let package = Package(name: "%s", platforms: [.macOS("%s")],%s
          dependencies: [%s], targets: [%s])
        """
            .formatted(
                usual ? "5.7" : "6.1",
                NAME,
                ANY_MACOS,
                ownTraits,
                String.join(",\n", dependencies),
                targets),
        UTF_8);
  }

  static String declaration(JsonNode dependency) {
    if (dependency.has("path")) return ".package(path: " + literal(dependency.path("path")) + ")";
    String source =
        dependency.has("url")
            ? "url: " + literal(dependency.path("url"))
            : "id: " + literal(dependency.path("identity"));
    JsonNode requirement = dependency.path("requirement");
    for (String kind : List.of("exact", "branch", "revision")) {
      if (requirement.has(kind))
        return ".package(%s, %s: %s)"
            .formatted(source, kind, literal(requirement.path(kind).path(0)));
    }
    JsonNode range = requirement.at("/range/0");
    return ".package(%s, %s..<%s)"
        .formatted(source, literal(range.path("lower_bound")), literal(range.path("upper_bound")));
  }

  private static String literal(JsonNode text) {
    return literal(text.asString(""));
  }

  /** The text as a string literal of Swift, or of a module map. */
  static String literal(String text) {
    return '"' + text.replaceAll("[\"\\\\]", "\\\\$0") + '"';
  }
}

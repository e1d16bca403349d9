package dev.swiftmark.harness.sources.swiftpm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.swiftmark.targets.build.BenchmarkModule;
import dev.swiftmark.targets.build.Content;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A package of ours that takes the place of package-benchmark. SwiftPM knows a package by the last
 * part of its address, and prefers a folder of that name to any version of it, so nothing of the
 * real one is fetched.
 *
 * @param identity what the user's manifest makes SwiftPM call the real one
 */
record StandIn(String identity, Path folder) {
  static final String PLUGIN = "BenchmarkPlugin";

  private static final String FOLDER = "stand-in";
  private static final Pattern TRAITS = Pattern.compile("\\btraits\\s*:\\s*([^\\]]*)\\]");
  private static final Pattern LITERAL = Pattern.compile("\"\\w+\"");

  /**
   * Empty for a package that does not depend on package-benchmark.
   *
   * @param description what {@code swift package describe} printed
   */
  static Optional<StandIn> of(JsonNode description, SwiftPm swiftPm) {
    return identityIn(description)
        .map(name -> new StandIn(name, swiftPm.folder().resolve(FOLDER).resolve(name)));
  }

  static void writeFor(Description description, SwiftPm swiftPm) throws IOException {
    FileUtils.deleteDirectory(swiftPm.folder().resolve(FOLDER).toFile());
    Optional<StandIn> needed = of(description.json(), swiftPm);
    if (needed.isPresent()) needed.get().write(swiftPm.root(), description.traits());
  }

  /** SwiftPM would fetch all that a Package.resolved pins, before it knows what it needs. */
  static List<String> optionsIn(Path plan) {
    return Files.exists(plan.resolve(FOLDER)) ? List.of("--disable-prefetching") : List.of();
  }

  static Optional<String> identityIn(JsonNode description) {
    boolean usesPlugin = description.path("targets").valueStream().anyMatch(StandIn::usesPlugin);
    return description
        .path("dependencies")
        .valueStream()
        .filter(dependency -> isTheRealOne(dependency, usesPlugin))
        .map(dependency -> dependency.path("identity").asString(""))
        .findFirst();
  }

  /** Others have called a package {@code benchmark} too. A registry puts its scope in front. */
  private static boolean isTheRealOne(JsonNode dependency, boolean usesPlugin) {
    String identity = dependency.path("identity").asString("");
    return identity.matches("([\\w-]+\\.)?package-benchmark")
        || (identity.matches("([\\w-]+\\.)?benchmark")
            && (usesPlugin || dependency.path("url").asString(identity).contains("ordo-one")));
  }

  static boolean usesPlugin(JsonNode target) {
    return uses(target, PLUGIN);
  }

  static boolean uses(JsonNode target, String product) {
    return target
        .path("product_dependencies")
        .valueStream()
        .anyMatch(each -> each.asString("").equals(product));
  }

  /** The dependencies of a description, with this in the place of the real one. */
  List<JsonNode> among(List<JsonNode> dependencies) {
    JsonNode byPath = JsonMapper.shared().createObjectNode().put("path", folder.toString());
    return dependencies.stream()
        .map(each -> each.path("identity").asString("").equals(identity) ? byPath : each)
        .toList();
  }

  /**
   * The plugin only writes an entry point, which {@link BenchmarkModule} does too. So its product
   * is the library again, and SwiftPM has no plugin to build.
   */
  private void write(Path dependent, Set<String> enabled) throws IOException {
    for (Map.Entry<String, Content> file : BenchmarkModule.files().entrySet())
      file.getValue().writeTo(folder.resolve("Sources").resolve(file.getKey()));
    FileUtils.write(folder.resolve("Package.swift").toFile(), manifest("5.9", "", ""), UTF_8);
    String traits =
        traitsIn(dependent, enabled).stream().collect(joining(", ", " traits: [", "],"));
    FileUtils.write(
        folder.resolve("Package@swift-6.1.swift").toFile(),
        manifest("6.1", traits, ", swiftLanguageModes: [.v5]"),
        UTF_8);
  }

  private static String manifest(String toolsVersion, String traits, String modes) {
    return """
    // swift-tools-version:%s
    import PackageDescription
    let package = Package(name: "Benchmark", platforms: [.macOS(.v13), .iOS(.v16)],
      products: ["Benchmark", "BenchmarkPlugin"].map { .library(name: $0, targets: ["Benchmark"]) },%s
      targets: [.target(name: "Benchmark")]%s)
    """
        .formatted(toolsVersion, traits, modes);
  }

  /** SwiftPM refuses a trait that a package lacks, and one too many does no harm. */
  private static Set<String> traitsIn(Path dependent, Set<String> enabled) throws IOException {
    String manifest = SwiftPackage.manifestIn(dependent);
    Set<String> traits = new TreeSet<>(Set.of("\"Jemalloc\""));
    TRAITS
        .matcher(manifest)
        .results()
        .flatMap(list -> LITERAL.matcher(list.group(1)).results())
        .map(name -> name.group())
        .filter(name -> !name.matches("(?i)\"defaults?\""))
        .forEach(traits::add);
    // It asks --traits of every package in a workspace.
    enabled.forEach(name -> traits.add(ProbePackage.literal(name)));
    return traits;
  }
}

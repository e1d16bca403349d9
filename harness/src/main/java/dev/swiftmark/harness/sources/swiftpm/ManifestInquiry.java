package dev.swiftmark.harness.sources.swiftpm;

import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.commons.io.FileUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The second way, which asks only for what {@code swift package} documents: {@code
 * show-dependencies}, and each package's {@code describe} and {@code dump-package}. No build system
 * has a part in those.
 *
 * <p>SwiftPM writes Package.resolved into the package that it resolves, so it is given a {@link
 * ProbePackage} to resolve.
 */
record ManifestInquiry(SwiftPm swiftPm) implements Inquiry {

  boolean wasAsked() {
    return Files.exists(manifestsFile());
  }

  void forget() throws IOException {
    Files.deleteIfExists(manifestsFile());
  }

  @Override
  public void ask(Description description) throws IOException {
    FileUtils.deleteDirectory(probes().toFile());
    tools().forget();
    JsonNode declared = swiftPm.print(swiftPm.root(), "dump-package");
    swiftPm.copySettings(probes(), probes().resolve(".swiftpm/configuration"));
    // Of a dependency's own dependencies, SwiftPM resolves only those that its products need.
    List<JsonNode> direct =
        Manifest.alone(swiftPm.root(), description.json(), declared).usedWith(description.traits());
    Optional<StandIn> standIn = StandIn.of(description.json(), swiftPm);
    if (standIn.isPresent()) direct = standIn.get().among(direct);
    ProbePackage.write(probes(), swiftPm, description, direct);
    JsonNode tree =
        swiftPm.json(
            swiftPm
                .swift("package", probes(), scratch())
                .with("show-dependencies", "--format", "json"));
    Map<String, JsonNode> packages = new LinkedHashMap<>();
    collect(tree, packages);
    List<Manifest> manifests = new ArrayList<>();
    for (JsonNode node : packages.values()) {
      if (isRoot(node)) manifests.add(0, manifest(node, tree, description.json(), declared));
      else manifests.add(manifestOfDependency(node));
    }
    if (packages.values().stream().noneMatch(this::isRoot))
      throw new UserError(
          "Cannot read what the SwiftPM of %s says of %s. Choose another --toolchain."
              .formatted(swiftPm.toolchain().name(), swiftPm.root()));
    JsonMapper.shared()
        .writeValue(manifestsFile(), manifests.stream().map(Manifest::toJson).toList());
  }

  private static void collect(JsonNode parent, Map<String, JsonNode> packages) {
    for (JsonNode node : parent.path("dependencies"))
      if (packages.putIfAbsent(node.path("identity").asString(""), node) == null)
        collect(node, packages);
  }

  private boolean isRoot(JsonNode node) {
    return folderOf(node).equals(swiftPm.root());
  }

  private static Path folderOf(JsonNode node) {
    return Path.of(node.path("path").asString(""));
  }

  private Manifest manifestOfDependency(JsonNode node) throws IOException {
    JsonNode description;
    try {
      description = swiftPm.print(folderOf(node), "describe", "--type", "json");
    } catch (UserError undescribed) {
      // A dependency may lack the files of its tests. Only the programs that need it are lost.
      description =
          JsonMapper.shared()
              .createObjectNode()
              .put(Manifest.FAILURE, SwiftPm.gist(undescribed.getMessage()));
    }
    return manifest(node, node, description, swiftPm.print(folderOf(node), "dump-package"));
  }

  private static Manifest manifest(
      JsonNode node, JsonNode parentOfDependencies, JsonNode description, JsonNode declared) {
    String identity = node.path("identity").asString("");
    return new Manifest(
        identity,
        folderOf(node),
        node.path("version").asString(""),
        parentOfDependencies
            .path("dependencies")
            .valueStream()
            .map(each -> each.path("identity").asString(""))
            .filter(each -> !each.equals(identity))
            .toList(),
        description,
        declared);
  }

  @Override
  public Answers read(Description description) throws IOException {
    List<Manifest> manifests =
        JsonMapper.shared().readTree(manifestsFile()).valueStream().map(Manifest::of).toList();
    if (manifests.isEmpty()) throw new UserError(manifestsFile() + " is damaged.");
    PackageGraph graph = new PackageGraph(manifests, swiftPm.platform(), swiftPm.traits());
    Set<Path> folders = new TreeSet<>();
    graph.targets().stream()
        .filter(target -> target.kind() != PackageTarget.Kind.TEST)
        .forEach(target -> folders.add(target.folder()));
    List<Path> local =
        manifests.stream()
            .skip(1)
            .map(Manifest::folder)
            .filter(each -> !each.startsWith(scratch()))
            .toList();
    return new Answers(pins(), local, folders, new DescribedPrograms(swiftPm, graph, tools()));
  }

  private Map<String, Pin> pins() {
    Path file = probes().resolve("Package.resolved");
    Map<String, Pin> pins = new TreeMap<>();
    if (Files.exists(file))
      Pin.allOf(JsonMapper.shared().readTree(file)).forEach(pin -> pins.put(pin.identity(), pin));
    return pins;
  }

  private BuildTools tools() {
    return new BuildTools(swiftPm, probes(), scratch());
  }

  private Path probes() {
    return swiftPm.folder().resolve("described").resolve(ProbePackage.NAME);
  }

  private Path scratch() {
    return swiftPm.folder().resolve("described/build");
  }

  private Path manifestsFile() {
    return swiftPm.folder().resolve("manifests.json");
  }
}

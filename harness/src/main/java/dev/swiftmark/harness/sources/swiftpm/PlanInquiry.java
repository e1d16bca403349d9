package dev.swiftmark.harness.sources.swiftpm;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.text.StringEscapeUtils;
import tools.jackson.databind.json.JsonMapper;

/**
 * The first way: SwiftPM's native build system plans a release build. The plan settles everything,
 * but neither its format nor that build system is promised to stay.
 */
record PlanInquiry(SwiftPm swiftPm) implements Inquiry {

  @Override
  public void ask(Description description) throws IOException {
    writeWorkspace(description);
    // A SwiftPM that no longer writes a plan must not leave us with an earlier one.
    Files.deleteIfExists(planFile());
    swiftPm.run(build(description, "--print-manifest-job-graph"));
  }

  @Override
  public Answers read(Description description) {
    BuildPlan plan = BuildPlan.read(planFile());
    plan.requireKnownFormat(description.json());
    List<Pin> dependencies = dependencies();
    Map<String, Pin> pins = new TreeMap<>();
    for (Pin pin : dependencies) if (!pin.state().isEmpty()) pins.put(pin.identity(), pin);
    List<Path> local =
        dependencies.stream()
            .filter(each -> each.kind().equals("fileSystem"))
            .map(each -> Path.of(each.location()))
            .toList();
    return new Answers(pins, local, plan.folders(), new PlannedPrograms(this, description, plan));
  }

  /** Runs the plugins that a target needs. */
  void buildTools(Description description, String target) throws IOException {
    swiftPm.adding(() -> swiftPm.run(build(description, "--target", target)));
  }

  private Path scratch() {
    return swiftPm.folder().resolve("build");
  }

  private Path planFile() {
    return scratch().resolve("release.yaml");
  }

  private Path workspace() {
    return swiftPm.folder().resolve("swiftmark.xcworkspace");
  }

  /**
   * A workspace has a Package.resolved of its own. From the commands of its second package, we
   * learn how each library is imported and linked.
   */
  private void writeWorkspace(Description description) throws IOException {
    Path settings = workspace().resolve("xcshareddata/swiftpm");
    FileUtils.deleteDirectory(settings.toFile());
    swiftPm.copySettings(settings, settings.resolve("configuration"));
    Path probes = swiftPm.folder().resolve(ProbePackage.NAME);
    List<String> libraries = description.libraries();
    ProbePackage.write(probes, swiftPm, description, List.of());
    Files.writeString(
        workspace().resolve("contents.xcworkspacedata"),
        Stream.concat(
                libraries.isEmpty() ? Stream.of(swiftPm.root()) : Stream.of(swiftPm.root(), probes),
                StandIn.of(description.json(), swiftPm).map(StandIn::folder).stream())
            .map(each -> StringEscapeUtils.escapeXml10(each.toString()))
            .map(each -> "<FileRef location=\"absolute:" + each + "\"></FileRef>")
            .collect(joining("", "<Workspace version=\"1.0\">", "</Workspace>\n")));
  }

  private List<Pin> dependencies() {
    Path state = scratch().resolve("workspace-state.json");
    if (!Files.exists(state)) return List.of();
    return JsonMapper.shared()
        .readTree(state)
        .at("/object/dependencies")
        .valueStream()
        .map(Pin::of)
        .toList();
  }

  private List<String> traitOptions(Description description) {
    if (swiftPm.traits().areDefault()) return List.of();
    if (description.traits().isEmpty()) return List.of("--disable-default-traits");
    return List.of("--traits", String.join(",", description.traits()));
  }

  private Command build(Description description, Object... more) {
    // From 6.4 on, the default build system writes no plan that can be read.
    return swiftPm
        .swift("build", swiftPm.root(), scratch())
        .with("-c", "release", "--build-system", "native", "--multiroot-data-file", workspace())
        .with(swiftPm.triple().isEmpty() ? List.of() : List.of("--triple", swiftPm.triple()))
        .with(traitOptions(description))
        .with(more);
  }
}

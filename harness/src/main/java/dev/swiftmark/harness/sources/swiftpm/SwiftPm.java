package dev.swiftmark.harness.sources.swiftpm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.swiftmark.targets.build.Content;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Cache;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.base.Lock;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.text.StringEscapeUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Has SwiftPM resolve and plan one package for one triple, in a folder of ours. Nothing is written
 * into the package: not .build, and not Package.resolved.
 *
 * @param triple empty for the toolchain's own
 * @param preferred the versions to take, where the package has no Package.resolved
 */
record SwiftPm(
    Path root,
    Toolchain toolchain,
    String triple,
    Path folder,
    List<Pin> preferred,
    Cache cache,
    Console console) {
  private static final String PROBES = "swiftmark-probes";

  /** SwiftPM refuses a package that supports an older system than its dependencies do. */
  static final String ANY_MACOS = "99.0";

  /** Warnings about swiftmark's own options and toolchains, which a user cannot act on. */
  private static final Pattern NOT_THE_PACKAGES =
      Pattern.compile("libSwiftScan|--multiroot-data-file|^warning: '--build-system native'");

  /** What the manifest declares, what SwiftPM would run for it, and the versions that it chose. */
  private record Planned(JsonNode description, BuildPlan plan, Map<String, Pin> pins) {}

  /** What a package is, whichever way its programs are had. */
  record Resolved(JsonNode description, Map<String, Pin> pins, PackagePrograms programs) {}

  Resolved resolve() throws IOException {
    return resolved(plan());
  }

  /** From the last time, while no manifest and no list of files has changed. */
  Optional<Resolved> kept() throws IOException {
    if (!Files.isDirectory(folder)) return Optional.empty();
    try (Lock held = lock()) {
      return last().map(this::resolved);
    }
  }

  private Resolved resolved(Planned planned) {
    return new Resolved(
        planned.description(), planned.pins(), new PlannedPrograms(this, planned.plan()));
  }

  private Optional<Planned> last() throws IOException {
    Path stamp = folder.resolve("stamp");
    cache.touch(folder);
    try {
      Planned last = Files.exists(stamp) ? read() : null;
      return last != null && Files.readString(stamp).equals(stampOf(last))
          ? Optional.of(last)
          : Optional.empty();
    } catch (JacksonException | UserError damaged) {
      // It is only a cache.
      return Optional.empty();
    }
  }

  private Planned plan() throws IOException {
    Path stamp = folder.resolve("stamp");
    try (Lock held = lock()) {
      Optional<Planned> last = last();
      if (last.isPresent()) return last.get();
      Files.deleteIfExists(stamp);
      console.say("Planning " + root.getFileName() + " with SwiftPM.");
      String description =
          run(
              swift(
                  "package",
                  "--scratch-path",
                  folder.resolve("describe"),
                  "describe",
                  "--type",
                  "json"));
      // A manifest can print.
      Files.writeString(
          folder.resolve("package.json"),
          description.substring(Math.max(0, description.indexOf("{\n"))));
      writeWorkspace(JsonMapper.shared().readTree(folder.resolve("package.json")));
      run(build("--print-manifest-job-graph"));
      Planned planned = read();
      Files.writeString(stamp, stampOf(planned));
      cache.count(folder);
      return planned;
    }
  }

  /** Runs the plugins and builds the macros that a module needs. */
  void buildTools(String module) throws IOException {
    try (Lock held = lock()) {
      run(build("--target", module));
      cache.count(folder);
    }
  }

  private Path downloads() {
    return cache.root().resolve("swiftpm");
  }

  private Path scratch() {
    return folder.resolve("build");
  }

  private Lock lock() throws IOException {
    return Lock.exclusive(Files.createDirectories(folder).resolve("lock"), () -> {});
  }

  private Planned read() {
    Map<String, Pin> pins = new TreeMap<>();
    for (Pin pin : dependencies()) if (!pin.state().isEmpty()) pins.put(pin.identity(), pin);
    return new Planned(
        JsonMapper.shared().readTree(folder.resolve("package.json")),
        BuildPlan.read(scratch().resolve("release.yaml")),
        pins);
  }

  /**
   * A workspace has a Package.resolved of its own. Its second package has an executable for each
   * library, from whose commands we learn how that library is imported and linked.
   */
  private void writeWorkspace(JsonNode description) throws IOException {
    Path settings = workspace().resolve("xcshareddata/swiftpm");
    FileUtils.deleteDirectory(settings.toFile());
    Files.createDirectories(settings.resolve("configuration"));
    for (String name : List.of("Package.resolved", ".swiftpm/configuration/mirrors.json")) {
      if (Files.exists(root.resolve(name)))
        Files.copy(root.resolve(name), settings.resolve(name.replace(".swiftpm/", "")));
    }
    if (!preferred.isEmpty())
      JsonMapper.shared()
          .writeValue(
              settings.resolve("Package.resolved"), Map.of("version", 2, "pins", preferred));
    Path probes = folder.resolve(PROBES);
    StringJoiner targets = new StringJoiner(",\n");
    int count = 0;
    for (JsonNode product : description.path("products")) {
      if (!product.path("type").has("library")) continue;
      String name = "SwiftmarkProbe" + count++;
      FileUtils.write(probes.resolve("Sources/" + name + "/main.swift").toFile(), "", UTF_8);
      targets.add(
          ".executableTarget(name: \"%s\", dependencies: [.product(name: %s, package: \"subject\")])"
              .formatted(name, literal(product.path("name").asString())));
    }
    FileUtils.write(
        probes.resolve("Package.swift").toFile(),
        """
        // swift-tools-version:5.7
        import PackageDescription
        let package = Package(name: "%s", platforms: [.macOS("%s")],
          dependencies: [.package(name: "subject", path: %s)], targets: [%s])
        """
            .formatted(PROBES, ANY_MACOS, literal(root.toString()), targets),
        UTF_8);
    Files.writeString(
        workspace().resolve("contents.xcworkspacedata"),
        (count == 0 ? Stream.of(root) : Stream.of(root, probes))
            .map(each -> StringEscapeUtils.escapeXml10(each.toString()))
            .map(each -> "<FileRef location=\"absolute:" + each + "\"></FileRef>")
            .collect(joining("", "<Workspace version=\"1.0\">", "</Workspace>\n")));
  }

  private static String literal(String text) {
    return '"' + text.replaceAll("[\"\\\\]", "\\\\$0") + '"';
  }

  private Path workspace() {
    return folder.resolve("swiftmark.xcworkspace");
  }

  private String stampOf(Planned planned) throws IOException {
    Digest stamp = new Digest().addStamp(root.resolve("Package.resolved"));
    for (Path local : localPackages()) {
      for (Path file : Folders.list(local)) {
        if (!file.getFileName().toString().matches("Package(@.*)?\\.swift")) continue;
        String manifest = new Content(Files.readAllBytes(file)).text();
        stamp.add(manifest);
        // A manifest can read any variable, but most likely one that it names.
        new TreeMap<>(System.getenv())
            .forEach(
                (name, value) -> {
                  if (manifest.contains('"' + name + '"')) stamp.add(name).add(value);
                });
      }
    }
    for (Path sources : planned.plan().folders()) {
      if (sources.startsWith(folder)) continue;
      try (Stream<Path> files = Files.isDirectory(sources) ? Files.walk(sources) : Stream.of()) {
        stamp.add(
            files
                .filter(file -> !("/" + sources.relativize(file)).contains("/."))
                .sorted()
                .toList());
      }
    }
    // Such as a checkout that was deleted from the cache.
    stamp.add(
        planned.plan().folders().stream()
            .filter(each -> each.startsWith(scratch().resolve("checkouts")))
            .allMatch(Files::exists));
    return stamp.finish();
  }

  /** This one, and those that it depends on by path. */
  private List<Path> localPackages() {
    Stream<Path> others =
        dependencies().stream()
            .filter(each -> each.kind().equals("fileSystem"))
            .map(each -> Path.of(each.location()));
    return Stream.concat(Stream.of(root), others).toList();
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

  private Command build(Object... more) {
    // From 6.4 on, the default build system writes no plan that can be read.
    return swift("build", "-c", "release", "--build-system", "native", "--scratch-path", scratch())
        .with(
            "--multiroot-data-file",
            workspace(),
            triple.isEmpty() ? List.of() : List.of("--triple", triple))
        .with(more);
  }

  /** With the whole environment, which git and manifests read. */
  private Command swift(String command, Object... more) {
    return toolchain
        .tool("swift", command, "--package-path", root, "--cache-path", downloads())
        .with(more)
        .inheriting(System.getenv().keySet().toArray(String[]::new))
        .within(Duration.ofHours(1));
  }

  static boolean concernsThePackage(String line) {
    return !NOT_THE_PACKAGES.matcher(line).find();
  }

  private String run(Command command) throws IOException {
    Files.createDirectories(downloads());
    Completed outcome = toolchain.host().run(command);
    if (outcome.succeeded()) return outcome.stdout();
    String said =
        (outcome.stderr() + (command.words().contains("--target") ? outcome.stdout() : ""))
            .lines()
            .filter(SwiftPm::concernsThePackage)
            // It repeats the whole command that compiled the manifest.
            .map(line -> line.replaceFirst(" \\(compiled with: .*", ""))
            .collect(joining("\n"));
    throw new UserError(
        "SwiftPM, of %s, cannot build %s:\n%s"
            .formatted(toolchain.name(), root, said.isBlank() ? outcome.complaint() : said));
  }
}

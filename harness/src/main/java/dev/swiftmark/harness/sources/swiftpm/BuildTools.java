package dev.swiftmark.harness.sources.swiftpm;

import static java.util.Objects.requireNonNullElse;

import dev.swiftmark.harness.sources.swiftpm.PackageTarget.Kind;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/** Has {@code swift build} run a target's plugins, which nothing else can. */
final class BuildTools {
  /** On two cores, 6.3.1's Swift Build crashes in about a third of its builds, while it plans. */
  private static final int ATTEMPTS = 8;

  /** Debian's toolchains cannot start Swift Build, and a later one may drop the option. */
  private static final Pattern CANNOT_START =
      Pattern.compile("(?i)error: .*(--build-system|toolchain layout)");

  private static final Pattern UNKNOWN_TARGET = Pattern.compile("(not find|no) target named");

  /** What the plugins of one target wrote. */
  record Outputs(List<Path> swiftFiles, List<Path> resources) {
    static final Outputs NONE = new Outputs(List.of(), List.of());
  }

  private final SwiftPm swiftPm;
  private final Path probes;
  private final Path scratch;

  /** The folder of the products, for each target that this command has built. */
  private final Map<PackageTarget, Path> built = new HashMap<>();

  BuildTools(SwiftPm swiftPm, Path probes, Path scratch) {
    this.swiftPm = swiftPm;
    this.probes = probes;
    this.scratch = scratch;
  }

  /** Nothing deletes what a plugin made from a file that is gone, so all of it is made again. */
  void forget() throws IOException {
    FileUtils.deleteDirectory(pluginOutputs().toFile());
  }

  /** Files here differ between machines, so they have no part in a program's hash. */
  Path generated() {
    return scratch.resolveSibling("generated");
  }

  private Path pluginOutputs() {
    return scratch.resolve("plugins/outputs");
  }

  Outputs runPlugins(PackageTarget target) throws IOException {
    Path products = build(target);
    Path folder = pluginOutputs().resolve(target.manifest().identity()).resolve(target.name());
    if (!Files.isDirectory(folder))
      throw new NeedsThePlan(target, "uses a plugin whose output is not in " + folder);
    // A plugin's other files are resources if the build put them into the target's bundle.
    Set<Path> bundled = new HashSet<>();
    for (String extension : List.of(".bundle", ".resources")) {
      Path bundle = products.resolve(TargetResources.bundleName(target) + extension);
      if (Files.isDirectory(bundle))
        ProgramAssembly.filesUnder(bundle).forEach(file -> bundled.add(file.getFileName()));
    }
    List<Path> files = ProgramAssembly.filesUnder(folder);
    if (files.stream().anyMatch(file -> file.toString().matches(".*\\.(c|cc|cpp|m|modulemap)")))
      throw new NeedsThePlan(target, "uses a plugin that writes C");
    return new Outputs(
        files.stream().filter(PackageTarget::isSwift).toList(),
        files.stream().filter(file -> bundled.contains(file.getFileName())).toList());
  }

  private Path build(PackageTarget target) throws IOException {
    Path products = built.get(target);
    if (products == null) products = swiftPm.adding(() -> buildAfresh(target));
    built.put(target, products);
    return products;
  }

  private static List<String> selecting(PackageTarget target) {
    if (target.kind() != Kind.EXECUTABLE) return List.of("--target", target.name());
    return List.of(
        "--product", target.described().at("/product_memberships/0").asString(target.name()));
  }

  private Path buildAfresh(PackageTarget target) throws IOException {
    Command build = command().with("--build-system", "swiftbuild");
    Completed outcome = despiteCrashes(build.with(selecting(target)));
    if (says(outcome, CANNOT_START)) {
      build = command();
      outcome = despiteCrashes(build.with(selecting(target)));
    }
    // Of a dependency, SwiftPM knows only what its products need.
    if (says(outcome, UNKNOWN_TARGET))
      throw new NeedsThePlan(target, "uses a plugin, and is part of no product");
    if (outcome.succeeded()) outcome = despiteCrashes(build.with("--show-bin-path"));
    if (!outcome.succeeded()) throw swiftPm.failure(outcome, true);
    return Path.of(outcome.stdout().lines().reduce((earlier, later) -> later).orElse(""));
  }

  private static boolean says(Completed outcome, Pattern complaint) {
    return !outcome.succeeded() && complaint.matcher(outcome.stderr() + outcome.stdout()).find();
  }

  private Completed despiteCrashes(Command command) throws IOException {
    Completed outcome = swiftPm.attempt(command);
    // A shell's status for a process that a signal ended is above 128.
    for (int i = 1; i < ATTEMPTS && outcome.status() > 128; i++) outcome = swiftPm.attempt(command);
    return outcome;
  }

  /** Swift Build links with the first toolchain on PATH, whichever one's swift was called. */
  private Command command() {
    Command build = swiftPm.swift("build", probes, scratch).with("-c", "release");
    String others =
        build
            .environment()
            .getOrDefault("PATH", requireNonNullElse(System.getenv("PATH"), "/usr/bin:/bin"));
    String bin = Path.of(build.words().get(0)).resolveSibling("").toString();
    return build.withEnvironment(
        Map.of("PATH", bin + File.pathSeparator + others, "SWIFT_BACKTRACE", "enable=no"));
  }
}

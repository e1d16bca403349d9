package dev.swiftmark.harness.sources.swiftpm;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.targets.build.Content;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Cache;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.base.Lock;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Has SwiftPM resolve one package for one triple, in a folder of ours, and learns how it is built
 * by the first {@link Inquiry} that works. Nothing is written into the package: not .build, and not
 * Package.resolved.
 *
 * @param triple empty for the toolchain's own
 * @param preferred the versions to take, where the package has no Package.resolved
 */
record SwiftPm(
    Path root,
    Toolchain toolchain,
    String triple,
    Traits traits,
    Path folder,
    List<Pin> preferred,
    Cache cache,
    Notices notices) {

  /** Warnings about swiftmark's own options and toolchains, which a user cannot act on. */
  private static final Pattern NOT_THE_PACKAGES =
      Pattern.compile(
          "libSwiftScan|^warning: .*(--multiroot-data-file|libclang)|^warning: '--build-system"
              + " native'|^warning: '"
              + ProbePackage.NAME);

  /** Swift Build tells its progress, and repeats each command that failed. */
  private static final Pattern CHATTER =
      Pattern.compile(
          "^(\\[\\d+/100]|(Provisioning|Pre-planning|Planning|Constructing) \\d+ /|\\s+builtin-"
              + "|Failed frontend command:|/.*/swift-frontend -frontend )");

  /** What a package is, whichever way its programs are had. */
  record Resolved(SwiftPm swiftPm, Description description, Inquiry.Answers answers) {
    Map<String, Pin> pins() {
      return answers.pins();
    }
  }

  Resolved resolve() throws IOException {
    try (Lock held = lock()) {
      Optional<Resolved> last = last();
      if (last.isPresent()) return last.get();
      Files.deleteIfExists(stamp());
      String line = "Planning " + root.getFileName() + " with SwiftPM.";
      notices.sayOnce(line, line);
      JsonMapper.shared().writeValue(descriptionFile(), print(root, "describe", "--type", "json"));
      Description description = description();
      StandIn.writeFor(description, this);
      Resolved resolved = new Resolved(this, description, ask(description));
      Files.writeString(stamp(), stampOf(resolved.answers()));
      cache.count(folder);
      return resolved;
    }
  }

  /** What an earlier command resolved, if no manifest and no list of files has changed since. */
  Optional<Resolved> kept() throws IOException {
    if (!Files.isDirectory(folder)) return Optional.empty();
    try (Lock held = lock()) {
      return last();
    }
  }

  /** A description leaves out traits, and most packages have none to ask for. */
  private Description description() throws IOException {
    JsonNode described = JsonMapper.shared().readTree(descriptionFile());
    boolean mayHaveTraits = !traits.areDefault();
    for (String manifest : manifestsIn(root)) mayHaveTraits |= manifest.contains("traits");
    return new Description(
        described,
        mayHaveTraits
            ? traits.enabledIn(Manifest.alone(root, described, declarations(root)))
            : Set.of());
  }

  /** What {@code dump-package} prints, which is kept while the manifests stay the same. */
  JsonNode declarations(Path inPackage) throws IOException {
    String name = addManifests(new Digest().add(inPackage), inPackage).finish();
    Path file = folder.resolve("declared-" + name + ".json");
    try {
      if (Files.size(file) > 0) return JsonMapper.shared().readTree(file);
    } catch (NoSuchFileException | JacksonException notKept) {
      Files.deleteIfExists(file);
    }
    JsonNode declared = print(inPackage, "dump-package");
    JsonMapper.shared().writeValue(file, declared);
    return declared;
  }

  private Inquiry.Answers ask(Description description) throws IOException {
    ManifestInquiry manifests = new ManifestInquiry(this);
    manifests.forget();
    String obstacle;
    try {
      return answersOf(new PlanInquiry(this), description);
    } catch (UserError | JacksonException noPlan) {
      obstacle = gist(String.valueOf(noPlan.getMessage()));
    }
    // A fault of the package itself stops the second way too, with SwiftPM's words for it.
    Inquiry.Answers answers = answersOf(manifests, description);
    notices.sayOnce(
        toolchain.name(),
        "The SwiftPM of %s gave no plan (%s), so swiftmark builds from the package's manifests."
            .formatted(toolchain.name(), obstacle));
    return answers;
  }

  private static Inquiry.Answers answersOf(Inquiry inquiry, Description description)
      throws IOException {
    inquiry.ask(description);
    return inquiry.read(description);
  }

  /** The first error of a message, or else its last line. */
  static String gist(String message) {
    return message
        .lines()
        .filter(line -> line.matches("(?i).*\\berror: .*"))
        .findFirst()
        .or(() -> message.lines().reduce((earlier, later) -> later))
        .orElse("")
        .replaceFirst("(?i)^error: ", "")
        .replaceFirst("\\.$", "");
  }

  private Optional<Resolved> last() throws IOException {
    cache.touch(folder);
    if (!Files.exists(stamp())) return Optional.empty();
    try {
      Description description = description();
      ManifestInquiry manifests = new ManifestInquiry(this);
      Inquiry.Answers answers =
          (manifests.wasAsked() ? manifests : new PlanInquiry(this)).read(description);
      return Files.readString(stamp()).equals(stampOf(answers))
          ? Optional.of(new Resolved(this, description, answers))
          : Optional.empty();
    } catch (JacksonException | UserError damaged) {
      // It is only a cache.
      return Optional.empty();
    }
  }

  Platform platform() {
    return Platform.of(triple.isEmpty() ? toolchain.identity().triple() : triple);
  }

  /** Does work that adds to the folder. */
  <T> T adding(IOSupplier<T> work) throws IOException {
    try (Lock held = lock()) {
      T result = work.get();
      cache.count(folder);
      return result;
    }
  }

  private Path stamp() {
    return folder.resolve("stamp");
  }

  private Path descriptionFile() {
    return folder.resolve("package.json");
  }

  private Path downloads() {
    return cache.root().resolve("swiftpm");
  }

  private Lock lock() throws IOException {
    return Lock.exclusive(Files.createDirectories(folder).resolve("lock"), () -> {});
  }

  /** Gives a workspace or a package of ours the user's pins, mirrors and registries. */
  void copySettings(Path forPins, Path forConfiguration) throws IOException {
    Files.createDirectories(forConfiguration);
    for (String name : List.of("mirrors.json", "registries.json")) {
      Path file = root.resolve(".swiftpm/configuration").resolve(name);
      if (Files.exists(file)) Files.copy(file, forConfiguration.resolve(name));
    }
    Path pins = forPins.resolve("Package.resolved");
    if (!preferred.isEmpty())
      JsonMapper.shared().writeValue(pins, Map.of("version", 2, "pins", preferred));
    else if (Files.exists(root.resolve("Package.resolved")))
      Files.copy(root.resolve("Package.resolved"), pins);
  }

  private String stampOf(Inquiry.Answers answers) throws IOException {
    Digest stamp = new Digest().addStamp(root.resolve("Package.resolved"));
    for (Path local : Stream.concat(Stream.of(root), answers.localPackages().stream()).toList())
      addManifests(stamp, local);
    for (Path sources : answers.sourceFolders()) {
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
        answers.sourceFolders().stream()
            .filter(each -> each.startsWith(folder))
            .filter(each -> folder.relativize(each).toString().contains("/checkouts/"))
            .allMatch(Files::exists));
    return stamp.finish();
  }

  private static Digest addManifests(Digest stamp, Path inPackage) throws IOException {
    for (String manifest : manifestsIn(inPackage)) {
      stamp.add(manifest);
      // A manifest can read any variable, but most likely one that it names.
      new TreeMap<>(System.getenv())
          .forEach(
              (name, value) -> {
                if (manifest.contains('"' + name + '"')) stamp.add(name).add(value);
              });
    }
    return stamp;
  }

  /** The texts of Package.swift and of its versions for particular compilers. */
  static List<String> manifestsIn(Path inPackage) throws IOException {
    List<String> texts = new ArrayList<>();
    for (Path file : Folders.list(inPackage))
      if (isManifest(file)) texts.add(new Content(Files.readAllBytes(file)).text());
    return texts;
  }

  static boolean isManifest(Path file) {
    return file.getFileName().toString().matches("Package(@.*)?\\.swift");
  }

  /** With the whole environment, which git and manifests read. */
  Command swift(String command, Path inPackage, Path scratch) {
    return toolchain
        .tool("swift", command, "--package-path", inPackage, "--cache-path", downloads())
        .with("--scratch-path", scratch)
        .with(StandIn.optionsIn(folder))
        .inheriting(System.getenv().keySet().toArray(String[]::new))
        .within(Duration.ofHours(1));
  }

  /** What a subcommand of {@code swift package} that resolves nothing says of a package. */
  JsonNode print(Path inPackage, Object... subcommand) throws IOException {
    return json(swift("package", inPackage, folder.resolve("describe")).with(subcommand));
  }

  JsonNode json(Command command) throws IOException {
    String printed = run(command);
    try {
      // A manifest can print.
      return JsonMapper.shared().readTree(printed.substring(Math.max(0, printed.indexOf("{\n"))));
    } catch (JacksonException invalid) {
      throw cannotBuild("It printed no valid JSON for: " + command.pasteable());
    }
  }

  static boolean concernsThePackage(String line) {
    return !NOT_THE_PACKAGES.matcher(line).find() && !CHATTER.matcher(line).find();
  }

  Completed attempt(Command command) throws IOException {
    Files.createDirectories(downloads());
    return toolchain.host().run(command);
  }

  String run(Command command) throws IOException {
    Completed outcome = attempt(command);
    if (outcome.succeeded()) return outcome.stdout();
    throw failure(outcome, command.words().contains("--target"));
  }

  /**
   * @param compiled whether it ran a compiler, whose errors SwiftPM prints on standard output
   */
  UserError failure(Completed outcome, boolean compiled) {
    String said =
        (outcome.stderr() + (compiled ? outcome.stdout() : ""))
            .lines()
            .filter(SwiftPm::concernsThePackage)
            // It repeats the whole command that compiled the manifest.
            .map(line -> line.replaceFirst(" (\\(compiled with:|Command line:) .*", ""))
            .collect(joining("\n"));
    return cannotBuild(said.isBlank() ? outcome.complaint() : said);
  }

  private UserError cannotBuild(String why) {
    return new UserError(
        "SwiftPM, of %s, cannot build %s:\n%s".formatted(toolchain.name(), root, why));
  }
}

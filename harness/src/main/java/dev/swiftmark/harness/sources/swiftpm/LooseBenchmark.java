package dev.swiftmark.harness.sources.swiftpm;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.harness.sources.Header;
import dev.swiftmark.harness.sources.SourceFiles;
import dev.swiftmark.harness.sources.swiftpm.SharedFiles.SharedFile;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.targets.build.SwiftModule.Trait;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;

/**
 * A benchmark that lies in a package, and that its manifest does not know. It is built as a target
 * of that package would be.
 *
 * @param alone the program that its own files make
 * @param place its file or its folder
 */
record LooseBenchmark(
    Benchmark alone, Path place, BenchmarkFolder folder, List<SharedFile> shared) {
  private static final Pattern USES_RESOURCES = Pattern.compile("(Bundle|[:(=]\\s*)\\.module\\b");
  private static final List<String> MODES = List.of("4", "4.2", "5", "6");
  private static final String BUNDLE = "benchmark";

  /**
   * Outside Benchmarks, a program that needs nothing of the package is built without it. Only a
   * toolchain can list the modules, and none has been chosen yet.
   */
  boolean seemsToNeed(Path root) throws IOException {
    if (!shared.isEmpty() || alone.sources().mentions(USES_RESOURCES)) return true;
    Set<String> quoted = new HashSet<>();
    for (String manifest : SwiftPm.manifestsIn(root))
      for (String piece : manifest.split("\"", -1)) quoted.add(TargetSettings.identifier(piece));
    return alone.sources().imports().stream()
        .anyMatch(
            name ->
                quoted.contains(name) || Files.isDirectory(root.resolve("Sources").resolve(name)));
  }

  Program in(SwiftPm.Resolved resolved) throws IOException {
    Program own = alone.program();
    // A benchmark.toml with modules or a host says all about its own build.
    if (!own.libraries().isEmpty() || own.host().isPresent()) return own;
    Path root = resolved.swiftPm().root();
    Map<String, Content> written = new HashMap<>(own.main().sources().files());
    shared.forEach(file -> written.put(root.relativize(file.path()).toString(), file.content()));
    String bundle = BUNDLE + resolved.swiftPm().platform().bundleExtension();
    Map<String, Content> resources = resources(new Sources(written), bundle);
    SwiftModule main =
        module(
            written,
            resources.isEmpty() ? Optional.empty() : Optional.of(bundle),
            resolved.description());

    Program linked =
        resolved
            .answers()
            .programs()
            .importing(new Program(main.sources(), List.of(main), own.edit(), Optional.empty()));
    Map<String, Content> shown = new HashMap<>(linked.sources().files());
    shown.keySet().removeAll(main.sources().files().keySet());
    shown.putAll(written);
    List<String> access = packageAccess(linked, resolved.description());
    return new Program(
        new Sources(shown),
        linked.changing(each -> each.isMain() ? each.withMoreFlags(access) : each).modules(),
        linked.edit(),
        Optional.empty(),
        Map.of(),
        requireNonNull(linked.fromPackage()).with(resources, languageMode(resolved.description())));
  }

  private Map<String, Content> resources(Sources sources, String bundle) throws IOException {
    Map<String, Content> resources = new HashMap<>();
    if (!sources.mentions(USES_RESOURCES)) return resources;
    for (Map.Entry<Path, Path> each : folder.resourcesOf(place).entrySet())
      resources.put(bundle + "/" + each.getKey(), SourceFiles.content(each.getValue()));
    return resources;
  }

  private SwiftModule module(
      Map<String, Content> written, Optional<String> bundle, Description description) {
    SwiftModule own = alone.program().main();
    Map<String, Content> files = new HashMap<>(written);
    bundle.ifPresent(
        name -> files.put(TargetResources.ACCESSOR_FILE, TargetResources.bundleAccessor(name)));
    Set<Trait> traits = new HashSet<>(own.traits());
    if (files.size() > own.sources().files().size()) {
      if (!own.isPerFile()) traits.add(Trait.WHOLE_MODULE);
      // Among several files, only main.swift can have top-level code.
      if (!own.sources().hasEntryPoint() && Files.isRegularFile(place))
        rename(files, own.sources().entryFile(), "main.swift");
      renameNamesakes(files);
    }
    Command flags =
        Command.of("-DSWIFT_PACKAGE", "-swift-version", languageMode(description))
            .with(
                description.traits().stream().map(trait -> "-D" + trait).toList(),
                own.flags().words());
    return new SwiftModule(
        own.name(),
        new Sources(files),
        own.imports(),
        own.linking(),
        traits,
        new Flags(own.flags().given(), flags.words()),
        own.compilers());
  }

  /** swiftc refuses two files of one name, even from different folders. */
  private static void renameNamesakes(Map<String, Content> files) {
    Set<String> taken = new HashSet<>();
    for (String path : new TreeSet<>(files.keySet()))
      if (path.endsWith(".swift") && !taken.add(FilenameUtils.getName(path)))
        rename(files, path, "other-" + path.replace('/', '-'));
  }

  /** Messages and line tables keep the name and the lines that the user knows. */
  private static void rename(Map<String, Content> files, String from, String to) {
    String text = requireNonNull(files.remove(from)).text().replaceFirst("^\\uFEFF?(#!.*)?", "");
    files.put(
        to,
        Content.of(
            "#sourceLocation(file: %s, line: 1)\n%s".formatted(ProbePackage.literal(from), text)));
  }

  private String languageMode(Description description) {
    return Header.of(alone.sources())
        .setting("language-mode")
        .map(mode -> UserError.pick("swiftmark-language-mode", mode, MODES, each -> each))
        .orElse(description.languageMode());
  }

  /** The flags by which it sees the {@code package} declarations of what it imports. */
  private static List<String> packageAccess(Program program, Description description) {
    String name =
        program.libraries().stream()
            .filter(module -> description.hasModule(module.name()))
            .map(module -> module.flags().words())
            .filter(words -> words.contains("-package-name"))
            .map(words -> words.get(words.indexOf("-package-name") + 1))
            .findFirst()
            .orElse("benchmarks");
    return List.of("-package-name", name);
  }
}

package dev.swiftmark.harness.sources.swiftpm;

import dev.swiftmark.harness.sources.SourceFiles;
import dev.swiftmark.harness.sources.swiftpm.BuildPlan.Job;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.targets.build.PackageParts;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.targets.build.SwiftModule.Trait;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Turns SwiftPM's plan into programs of ours, with the flags that it chose. So a package's modules
 * are cached by their content, and every variant and target is had as for any other program.
 */
final class PlannedPrograms implements PackagePrograms {
  private final SwiftPm swiftPm;
  private final BuildPlan plan;
  private final String products;
  private final Map<String, SwiftModule> modules = new HashMap<>();

  PlannedPrograms(SwiftPm swiftPm, BuildPlan plan) {
    this.swiftPm = swiftPm;
    this.plan = plan;
    products =
        plan.swiftModules().stream()
            .map(job -> job.valueOf("-output-file-map").replaceFirst("/[^/]+/[^/]+$", ""))
            .findFirst()
            .orElse("");
  }

  @Override
  public Optional<Program> executable(String product) throws IOException {
    Optional<Job> link =
        plan.links().stream()
            .filter(
                job ->
                    Path.of(job.valueOf("-o"))
                        .getFileName()
                        .toString()
                        .replaceFirst("\\.wasm$", "")
                        .equals(product))
            .findFirst();
    if (link.isEmpty()) return Optional.empty();
    List<Job> all =
        plan.withImports(
            plan.swiftModules().stream().filter(job -> job.feeds(link.get())).toList());
    Optional<Job> main =
        all.stream().filter(job -> !isLibrary(job)).reduce((earlier, later) -> later);
    if (main.isEmpty()) return Optional.empty();
    List<Job> libraries = all.stream().filter(job -> !job.equals(main.get())).toList();
    return Optional.of(program(module(main.get()), libraries, List.of(link.get()), List.of()));
  }

  @Override
  public Program importing(Program alone) throws IOException {
    SwiftModule main = alone.main();
    Set<String> names = main.sources().imports();
    List<Job> imported =
        plan.swiftModules().stream()
            .filter(job -> isLibrary(job) && names.contains(job.moduleName()))
            .toList();
    List<Job> libraries = plan.withImports(imported);
    List<Job> nativeFiles =
        plan.nativeFiles().stream().filter(job -> names.contains(moduleOf(job))).toList();
    List<Job> links = linksOf(Stream.concat(libraries.stream(), nativeFiles.stream()).toList());
    List<String> words = new ArrayList<>();
    nativeFiles.stream().map(this::flagsToImport).distinct().forEach(words::addAll);
    plan.swiftModules().stream()
        .filter(job -> libraries.contains(job) || links.stream().anyMatch(job::feeds))
        .map(job -> PlannedFlags.forImporters(flagsOf(job)))
        .distinct()
        .forEach(words::addAll);
    List<String> imports = imported.stream().map(Job::moduleName).toList();
    return program(
        swiftModule(SwiftModule.MAIN, main.sources(), imports, main.traits(), words),
        libraries,
        links,
        nativeFiles);
  }

  private String moduleOf(Job nativeFile) {
    return nativeFile
        .valueOf("-o")
        .substring(products.length() + 1)
        .replaceFirst("\\.build/.*", "");
  }

  /** A C target's map is among its headers, or else SwiftPM has written one. */
  private List<String> flagsToImport(Job nativeFile) {
    Path map = Path.of(products, moduleOf(nativeFile) + ".build", "module.modulemap");
    Command flags = Command.of("-Xcc", "-I" + nativeFile.valueOf("-I"));
    return (Files.exists(map) ? flags.with("-Xcc", "-fmodule-map-file=" + map) : flags).words();
  }

  /** The least of the planned programs that hold all those modules, or else all that hold any. */
  private List<Job> linksOf(List<Job> needed) {
    List<Job> any =
        plan.links().stream()
            .filter(link -> needed.stream().anyMatch(job -> job.feeds(link)))
            .toList();
    return any.stream()
        .filter(link -> needed.stream().allMatch(job -> job.feeds(link)))
        .min(Comparator.comparingInt(link -> link.inputs().size()))
        .map(List::of)
        .orElse(any);
  }

  /** An executable with @main has that flag too, but among its later ones. */
  private static boolean isLibrary(Job module) {
    return module.args().subList(0, module.args().indexOf("-c")).contains("-parse-as-library");
  }

  private Program program(
      SwiftModule main, List<Job> libraries, List<Job> executables, List<Job> loose)
      throws IOException {
    List<Job> links = plan.withLibraries(executables);
    List<SwiftModule> all = new ArrayList<>();
    for (Job library : libraries) all.add(module(library));
    all.add(main);
    Map<String, Content> own = new HashMap<>();
    all.stream()
        .filter(module -> !module.has(Trait.DEPENDENCY))
        .forEach(module -> own.putAll(module.sources().files()));
    Map<String, Content> resources = new TreeMap<>(resources(links));
    Digest hash =
        new Digest()
            .add(resources)
            .add(Files.readAllBytes(swiftPm.root().resolve("Package.swift")));
    all.forEach(module -> hash.add(module.sources().hash()));
    List<PackageParts.NativeFile> nativeFiles = new ArrayList<>();
    for (Job job : plan.nativeFiles()) {
      if (!loose.contains(job) && links.stream().noneMatch(job::feeds)) continue;
      Path file = Path.of(job.valueOf("-c"));
      hash.addContent(file);
      nativeFiles.add(new PackageParts.NativeFile(file, new Flags(List.of(), flagsOf(job))));
    }
    List<List<String>> compiled =
        Stream.concat(
                all.stream().map(SwiftModule::flags),
                nativeFiles.stream().map(PackageParts.NativeFile::flags))
            .map(Flags::words)
            .toList();
    return new Program(
        new Sources(own),
        all,
        Program.Edit.trivial(main),
        Optional.empty(),
        Map.of(),
        new PackageParts(
            nativeFiles, linkFlags(links, compiled), resources, Path.of(products), hash.finish()));
  }

  /** A dynamic library of the package's is linked into the program, like its other libraries. */
  private List<String> linkFlags(List<Job> links, List<List<String>> compiled) {
    Set<String> own =
        plan.dynamicLibraries().stream()
            .map(job -> "-l" + job.valueOf("-o").replaceFirst(".*/lib(.*)\\.\\w+$", "$1"))
            .collect(Collectors.toSet());
    return links.stream()
        .map(link -> PlannedFlags.linkingFor(compiled, flagsOf(link)))
        .distinct()
        .flatMap(List::stream)
        .filter(word -> !own.contains(word))
        .toList();
  }

  private Map<String, Content> resources(List<Job> links) throws IOException {
    List<Job> linked =
        plan.swiftModules().stream()
            .filter(module -> links.stream().anyMatch(module::feeds))
            .toList();
    Map<String, Content> resources = new HashMap<>();
    for (Job copy : plan.copies()) {
      // A module waits for the one job that waits for all its resources.
      if (plan.jobs().stream()
          .filter(copy::feeds)
          .noneMatch(all -> linked.stream().anyMatch(all::feeds))) continue;
      Path source = Path.of(copy.inputs().iterator().next());
      Path beside = Path.of(products).relativize(Path.of(copy.outputs().get(0)));
      for (Path file : filesUnder(source))
        resources.put(
            beside.resolve(source.relativize(file)).toString(), SourceFiles.content(file));
    }
    return resources;
  }

  private SwiftModule module(Job job) throws IOException {
    if (modules.containsKey(job.name())) return modules.get(job.name());
    if (plan.needsTools(job)) swiftPm.buildTools(job.moduleName());
    Map<String, Content> files = new HashMap<>();
    for (Path file : job.swiftFiles()) {
      Content content = SourceFiles.content(file);
      // The code that finds resources names the build's folder, which would be in every size.
      if (file.endsWith("resource_bundle_accessor.swift"))
        content = Content.of(content.text().replace(products, ""));
      files.put(
          isOwn(file)
              ? swiftPm.root().relativize(file).toString()
              : job.moduleName() + "/" + file.getFileName(),
          content);
    }
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    if (job.swiftFiles().stream().noneMatch(this::isOwn)) traits.add(Trait.DEPENDENCY);
    List<String> words = new ArrayList<>(flagsOf(job));
    // SwiftPM makes an object of each file, on several threads, and the linker drops those unused.
    if (isLibrary(job) && swiftPm.triple().isEmpty() && files.size() > 1)
      words.addAll(List.of("-wmo", "-num-threads", job.valueOf("-num-threads")));
    else traits.add(Trait.WHOLE_MODULE);
    if (!isLibrary(job)) words.addAll(List.of("-module-name", job.moduleName()));
    List<String> imports = plan.importsOf(job).stream().map(Job::moduleName).toList();
    modules.put(
        job.name(),
        swiftModule(
            isLibrary(job) ? job.moduleName() : SwiftModule.MAIN,
            new Sources(files),
            imports,
            traits,
            words));
    return modules.get(job.name());
  }

  private SwiftModule swiftModule(
      String name, Sources sources, List<String> imports, Set<Trait> traits, List<String> words) {
    return new SwiftModule(
        name,
        sources,
        imports,
        SwiftModule.Linking.STATIC,
        traits,
        new Flags(List.of(), words),
        List.of());
  }

  private boolean isOwn(Path file) {
    return file.startsWith(swiftPm.root()) && !file.startsWith(swiftPm.folder());
  }

  private List<String> flagsOf(Job job) {
    List<String> flags = PlannedFlags.of(job.args(), products);
    return swiftPm.triple().isEmpty() ? flags : PlannedFlags.withoutSysroot(flags);
  }

  private static List<Path> filesUnder(Path root) throws IOException {
    try (Stream<Path> paths = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
      return paths.filter(Files::isRegularFile).sorted().toList();
    }
  }
}

package dev.swiftmark.harness.sources.swiftpm;

import dev.swiftmark.harness.sources.SourceFiles;
import dev.swiftmark.harness.sources.swiftpm.BuildPlan.Job;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.targets.build.PackageParts;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns SwiftPM's plan into programs of ours, with the flags that it chose. */
final class PlannedPrograms implements PackagePrograms {
  private final PlanInquiry inquiry;
  private final ProgramAssembly assembly;
  private final BuildPlan plan;
  private final String products;
  private final Map<String, SwiftModule> modules = new HashMap<>();

  PlannedPrograms(PlanInquiry inquiry, BuildPlan plan) {
    this.inquiry = inquiry;
    this.plan = plan;
    products =
        plan.swiftModules().stream()
            .map(job -> job.valueOf("-output-file-map").replaceFirst("/[^/]+/[^/]+$", ""))
            .findFirst()
            .orElse("");
    assembly = new ProgramAssembly(inquiry.swiftPm(), Path.of(products));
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
    return program(ProgramAssembly.importer(main, imports, words), libraries, links, nativeFiles);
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
    List<PackageParts.NativeFile> nativeFiles = new ArrayList<>();
    for (Job job : plan.nativeFiles()) {
      if (!loose.contains(job) && links.stream().noneMatch(job::feeds)) continue;
      Path file = Path.of(job.valueOf("-c"));
      nativeFiles.add(new PackageParts.NativeFile(file, new Flags(List.of(), flagsOf(job))));
    }
    return assembly.program(all, nativeFiles, linkFlags(links), resources(links));
  }

  /** A dynamic library of the package's is linked into the program, like its other libraries. */
  private List<List<String>> linkFlags(List<Job> links) {
    Set<String> own =
        plan.dynamicLibraries().stream()
            .map(job -> "-l" + job.valueOf("-o").replaceFirst(".*/lib(.*)\\.\\w+$", "$1"))
            .collect(Collectors.toSet());
    return links.stream()
        .map(link -> flagsOf(link).stream().filter(word -> !own.contains(word)).toList())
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
      resources.putAll(ProgramAssembly.copies(source, beside));
    }
    return resources;
  }

  private SwiftModule module(Job job) throws IOException {
    if (modules.containsKey(job.name())) return modules.get(job.name());
    if (plan.needsTools(job)) inquiry.buildTools(job.targetName());
    Map<Path, Content> files = new HashMap<>();
    for (Path file : job.swiftFiles()) {
      Content content = SourceFiles.content(file);
      // The code that finds resources names the build's folder, which would be in every size.
      if (file.endsWith("resource_bundle_accessor.swift"))
        content = Content.of(content.text().replace(products, ""));
      files.put(file, content);
    }
    List<String> imports = plan.importsOf(job).stream().map(Job::moduleName).toList();
    modules.put(
        job.name(),
        assembly.module(job.moduleName(), isLibrary(job), files, imports, flagsOf(job)));
    return modules.get(job.name());
  }

  private List<String> flagsOf(Job job) {
    List<String> flags = PlannedFlags.of(job.args(), products);
    return inquiry.swiftPm().triple().isEmpty() ? flags : PlannedFlags.withoutSysroot(flags);
  }
}

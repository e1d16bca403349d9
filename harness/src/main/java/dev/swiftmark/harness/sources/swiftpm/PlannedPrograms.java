package dev.swiftmark.harness.sources.swiftpm;

import dev.swiftmark.harness.sources.SourceFiles;
import dev.swiftmark.harness.sources.swiftpm.BuildPlan.Job;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.DynamicProducts;
import dev.swiftmark.targets.build.PackageParts;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.toolchains.base.UserError;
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
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns SwiftPM's plan into programs of ours, with the flags that it chose. */
final class PlannedPrograms implements PackagePrograms {
  private final PlanInquiry inquiry;
  private final Description description;
  private final ProgramAssembly assembly;
  private final BuildPlan plan;
  private final String products;
  private final Map<String, SwiftModule> modules = new HashMap<>();
  private @Nullable PlannedPrograms forHost;

  PlannedPrograms(PlanInquiry inquiry, Description description, BuildPlan plan) {
    this(
        inquiry,
        description,
        plan,
        new ProgramAssembly(inquiry.swiftPm(), Path.of(productsOf(plan))));
  }

  private PlannedPrograms(
      PlanInquiry inquiry, Description description, BuildPlan plan, ProgramAssembly assembly) {
    this.inquiry = inquiry;
    this.description = description;
    this.plan = plan;
    this.assembly = assembly;
    products = productsOf(plan);
  }

  private static String productsOf(BuildPlan plan) {
    return plan.swiftModules().stream()
        .map(job -> job.valueOf("-output-file-map").replaceFirst("/[^/]+/[^/]+$", ""))
        .findFirst()
        .orElse("");
  }

  @Override
  public Optional<Program> executable(String product) throws IOException {
    Optional<Job> link =
        plan.links().stream().filter(job -> productOf(job).equals(product)).findFirst();
    if (link.isEmpty()) return Optional.empty();
    List<Job> all =
        plan.withImports(
            plan.swiftModules().stream().filter(job -> job.feeds(link.get())).toList());
    Optional<Job> main =
        all.stream().filter(job -> !isLibrary(job)).reduce((earlier, later) -> later);
    if (main.isEmpty()) return Optional.empty();
    List<Job> libraries = all.stream().filter(job -> !job.equals(main.get())).toList();
    return Optional.of(
        program(module(main.get()), libraries, List.of(link.get()), List.of(), library -> true));
  }

  @Override
  public Program importing(Program alone) throws IOException {
    SwiftModule main = alone.main();
    Set<String> names = main.sources().imports();
    List<Job> imported =
        plan.swiftModules().stream()
            .filter(job -> names.contains(job.moduleName()))
            .filter(job -> isLibrary(job) || description.hasModule(job.moduleName()))
            .toList();
    List<Job> libraries = plan.withImports(imported);
    List<Job> nativeFiles =
        plan.nativeFiles().stream().filter(job -> names.contains(moduleOf(job))).toList();
    List<Job> needed = Stream.concat(libraries.stream(), nativeFiles.stream()).toList();
    List<Job> links = linksOf(needed);
    List<String> words = new ArrayList<>();
    nativeFiles.stream().map(this::flagsToImport).distinct().forEach(words::addAll);
    plan.swiftModules().stream()
        .filter(job -> libraries.contains(job) || links.stream().anyMatch(job::feeds))
        .map(job -> PlannedFlags.forImporters(flagsOf(job)))
        .distinct()
        .forEach(words::addAll);
    List<String> imports = imported.stream().map(Job::moduleName).toList();
    return program(
        ProgramAssembly.importer(main, imports, withOurMacros(words)),
        libraries,
        links,
        nativeFiles,
        library -> needed.stream().anyMatch(job -> job.feeds(library) || library.feeds(job)));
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
            .filter(link -> needed.stream().anyMatch(job -> holds(link, job)))
            .toList();
    return any.stream()
        .filter(link -> needed.stream().allMatch(job -> holds(link, job)))
        .min(Comparator.comparingInt(link -> link.inputs().size()))
        .map(List::of)
        .orElse(any);
  }

  private boolean holds(Job link, Job code) {
    return plan.withLibraries(List.of(link)).stream().anyMatch(code::feeds);
  }

  /** An executable with @main has that flag too, but among its later ones. */
  private static boolean isLibrary(Job module) {
    return module.args().subList(0, module.args().indexOf("-c")).contains("-parse-as-library");
  }

  private Program program(
      SwiftModule main,
      List<Job> libraries,
      List<Job> executables,
      List<Job> loose,
      Predicate<Job> isNeeded)
      throws IOException {
    List<Job> links = plan.withLibraries(executables);
    List<Job> loaded = loadedBy(links, isNeeded);
    List<Job> linked = new ArrayList<>(libraries);
    plan.swiftModules().stream()
        .filter(job -> loaded.stream().anyMatch(job::feeds))
        .forEach(linked::add);
    List<SwiftModule> all = new ArrayList<>();
    for (Job job : plan.withImports(linked))
      all.add(
          isLibrary(job) ? module(job) : ProgramAssembly.importable(module(job), job.moduleName()));
    all.add(main);
    List<PackageParts.NativeFile> nativeFiles = new ArrayList<>();
    for (Job job : plan.nativeFiles()) {
      if (!loose.contains(job) && links.stream().noneMatch(job::feeds)) continue;
      nativeFiles.add(assembly.nativeFile(Path.of(job.valueOf("-c")), flagsOf(job)));
    }
    List<Job> inTheExecutable =
        links.stream().filter(link -> !loaded.contains(link) && !isForeignLibrary(link)).toList();
    DynamicProducts dynamic =
        new DynamicProducts(
            loaded.stream().map(link -> library(link, loaded)).toList(),
            members(
                job ->
                    loaded.stream().anyMatch(job::feeds)
                        && inTheExecutable.stream().noneMatch(job::feeds)));
    return assembly.program(all, nativeFiles, linkFlags(links), dynamic, resources(links));
  }

  /** Those dynamic products of the links, with the ones that they load, which come first. */
  private List<Job> loadedBy(List<Job> links, Predicate<Job> isNeeded) {
    // A macro's size is no figure, so all of it goes into one file.
    if (assembly.isForMacros()) return List.of();
    return plan
        .withLibraries(links.stream().filter(this::isForeignLibrary).filter(isNeeded).toList())
        .stream()
        .sorted(Comparator.comparingInt(link -> plan.withLibraries(List.of(link)).size()))
        .toList();
  }

  /** Within its own package, the targets of a dynamic product are linked statically. */
  private boolean isForeignLibrary(Job link) {
    return plan.dynamicLibraries().contains(link)
        && !description.libraries().contains(libraryOf(link));
  }

  private static String productOf(Job executable) {
    return Path.of(executable.valueOf("-o")).getFileName().toString().replaceFirst("\\.wasm$", "");
  }

  private static String libraryOf(Job link) {
    return link.valueOf("-o").replaceFirst(".*/lib(.*)\\.\\w+$", "$1");
  }

  private DynamicProducts.Library library(Job link, List<Job> all) {
    return new DynamicProducts.Library(
        libraryOf(link),
        members(job -> job.feeds(link)),
        all.stream().filter(other -> other.feeds(link)).map(PlannedPrograms::libraryOf).toList());
  }

  private DynamicProducts.Members members(Predicate<Job> isMember) {
    return new DynamicProducts.Members(
        plan.swiftModules().stream()
            .filter(isMember)
            .map(Job::moduleName)
            .collect(Collectors.toSet()),
        plan.nativeFiles().stream()
            .filter(isMember)
            .map(job -> Path.of(job.valueOf("-c")))
            .collect(Collectors.toSet()));
  }

  /** The recipe decides whether a dynamic product is loaded, so the flags do not name it. */
  private List<List<String>> linkFlags(List<Job> links) {
    Set<String> own =
        plan.dynamicLibraries().stream()
            .map(job -> "-l" + libraryOf(job))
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
    if (plan.needsTools(job)) inquiry.buildTools(description, job.targetName());
    Map<Path, Content> files = new HashMap<>();
    for (Path file : job.swiftFiles()) {
      Content content = SourceFiles.content(file);
      // The code that finds resources names the build's folder, which would be in every size.
      if (file.endsWith(TargetResources.ACCESSOR_FILE))
        content = Content.of(content.text().replace(products, ""));
      files.put(file, content);
    }
    List<String> imports = plan.importsOf(job).stream().map(Job::moduleName).toList();
    modules.put(
        job.name(),
        assembly.module(
            job.moduleName(), isLibrary(job), files, imports, withOurMacros(flagsOf(job))));
    return modules.get(job.name());
  }

  /** A macro that the plan does not build, such as one that unsafe flags name, stays. */
  private List<String> withOurMacros(List<String> flags) throws IOException {
    List<String> words = new ArrayList<>();
    for (String flag : flags) {
      int mark = flag.lastIndexOf('#');
      Optional<Job> link =
          mark < 0
              ? Optional.empty()
              : plan.forHost().links().stream()
                  .filter(job -> job.valueOf("-o").equals(flag.substring(0, mark)))
                  .findFirst();
      words.add(
          link.isEmpty()
              ? flag
              : assembly.macros().executable(flag.substring(mark + 1), () -> macro(link.get())));
    }
    return words;
  }

  private Program macro(Job link) throws IOException {
    if (forHost == null)
      forHost =
          assembly.isForMacros()
              ? this
              : new PlannedPrograms(inquiry, description, plan.forHost(), assembly.forMacros());
    return forHost
        .executable(productOf(link))
        .orElseThrow(
            () -> new UserError("SwiftPM's plan has no Swift module for " + link.name() + "."));
  }

  private List<String> flagsOf(Job job) {
    List<String> flags = PlannedFlags.of(job.args(), products);
    return inquiry.swiftPm().triple().isEmpty() || assembly.isForMacros()
        ? flags
        : PlannedFlags.withoutSysroot(flags);
  }
}

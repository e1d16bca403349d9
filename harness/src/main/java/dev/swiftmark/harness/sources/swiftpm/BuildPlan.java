package dev.swiftmark.harness.sources.swiftpm;

import dev.swiftmark.toolchains.base.UserError;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLFactory;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * The commands that SwiftPM would run for a release build, as it writes them for llbuild. It has
 * settled every dependency, condition and setting, so none of that is decided again here.
 *
 * @param hostJobs those that build macros and plugins' tools, for the compiler's own machine
 */
record BuildPlan(List<Job> jobs, List<Job> hostJobs) {
  record Job(
      String name, String tool, Set<String> inputs, List<String> outputs, List<String> args) {
    /** The same packages' modules are planned a second time, for plugins and macros. */
    boolean isForHost() {
      return name.matches(".*-tool\\.(module|exe.*)")
          || outputs.toString().contains("-tool.build/");
    }

    String valueOf(String option) {
      int index = args.indexOf(option);
      if (index < 0 || index + 1 == args.size()) throw damaged(name + " lacks " + option);
      return args.get(index + 1);
    }

    String moduleName() {
      return valueOf("-module-name");
    }

    /** A job's name begins with its target's, of which the module's is the spelling in code. */
    String targetName() {
      String module = moduleName();
      String start = name.replaceFirst("^C\\.", "");
      String target = start.substring(0, Math.min(start.length(), module.length()));
      return TargetSettings.identifier(target).equals(module) ? target : module;
    }

    List<Path> swiftFiles() {
      return inputs.stream().filter(input -> input.endsWith(".swift")).map(Path::of).toList();
    }

    boolean feeds(Job other) {
      return outputs.stream().anyMatch(other.inputs::contains);
    }
  }

  static BuildPlan read(Path file) {
    LoadSettings anySize = LoadSettings.builder().setCodePointLimit(Integer.MAX_VALUE).build();
    List<Job> jobs = new ArrayList<>();
    try {
      new YAMLMapper(YAMLFactory.builder().loadSettings(anySize).build())
          .readTree(file)
          .path("commands")
          .forEachEntry(
              (name, job) ->
                  jobs.add(
                      new Job(
                          name,
                          job.path("tool").asString(""),
                          new LinkedHashSet<>(strings(job.path("inputs"))),
                          strings(job.path("outputs")),
                          strings(job.path("args")))));
    } catch (JacksonException invalid) {
      throw damaged(file.getFileName() + " is missing, cut short or damaged");
    }
    List<Job> hostJobs = jobs.stream().filter(Job::isForHost).toList();
    jobs.removeIf(Job::isForHost);
    return new BuildPlan(jobs, hostJobs);
  }

  BuildPlan forHost() {
    return new BuildPlan(hostJobs, hostJobs);
  }

  private static UserError damaged(String how) {
    return new UserError("SwiftPM's plan cannot be read: " + how + ".");
  }

  private static List<String> strings(JsonNode list) {
    List<String> all = list.valueStream().map(JsonNode::asString).toList();
    if (all.stream().anyMatch(each -> each.indexOf(0) >= 0)) throw damaged("it holds a NUL");
    return all;
  }

  /**
   * A plan in another format can be valid YAML, and would then seem to build less than it does.
   *
   * @param description what {@code swift package describe} printed
   */
  void requireKnownFormat(JsonNode description) {
    for (Job module : withImports(swiftModules())) {
      List.of("-output-file-map", "-c").forEach(module::valueOf);
      if (module.swiftFiles().isEmpty()) throw damaged(module.name() + " has no Swift files");
    }
    nativeFiles().forEach(file -> List.of("-c", "-o", "-I").forEach(file::valueOf));
    Stream.concat(links().stream(), dynamicLibraries().stream())
        .forEach(link -> link.valueOf("-o"));
    for (JsonNode target : description.path("targets")) {
      String name = target.path("c99name").asString("");
      if (!target.path("type").asString("").matches("library|executable")) continue;
      List<Job> own =
          Stream.concat(
                  swiftModules().stream().filter(job -> job.moduleName().equals(name)),
                  nativeFiles().stream()
                      .filter(job -> job.valueOf("-o").contains("/" + name + ".build/")))
              .toList();
      if (own.isEmpty() && !target.path("sources").isEmpty())
        throw damaged("it does not compile " + name);
    }
    boolean linksSomething =
        description
            .path("products")
            .valueStream()
            .map(product -> product.path("type"))
            .anyMatch(type -> type.has("library") || type.has("executable"));
    if (linksSomething && links().isEmpty()) throw damaged("it links no executable");
  }

  List<Job> swiftModules() {
    return select(job -> job.name().endsWith(".module") && job.args().contains("-module-name"));
  }

  List<Job> nativeFiles() {
    return select(job -> job.tool().equals("clang"));
  }

  List<Job> links() {
    return select(job -> job.args().contains("-emit-executable"));
  }

  List<Job> copies() {
    return select(job -> job.tool().equals("copy-tool"));
  }

  private List<Job> select(Predicate<Job> kind) {
    return jobs.stream().filter(kind).toList();
  }

  /** With all that they import, each after its own imports. */
  List<Job> withImports(List<Job> modules) {
    Set<Job> ordered = new LinkedHashSet<>();
    modules.forEach(module -> visit(module, new HashSet<>(), ordered));
    return List.copyOf(ordered);
  }

  private void visit(Job module, Set<Job> begun, Set<Job> ordered) {
    if (ordered.contains(module)) return;
    if (!begun.add(module)) throw damaged(module.name() + " needs itself");
    importsOf(module).forEach(imported -> visit(imported, begun, ordered));
    ordered.add(module);
  }

  List<Job> importsOf(Job module) {
    List<Job> dynamic =
        dynamicLibraries().stream().filter(library -> library.feeds(module)).toList();
    return swiftModules().stream()
        .filter(other -> other.feeds(module) || dynamic.stream().anyMatch(other::feeds))
        .toList();
  }

  List<Job> dynamicLibraries() {
    return select(job -> job.args().contains("-emit-library"));
  }

  /** With the links of the dynamic libraries that they load. */
  List<Job> withLibraries(List<Job> links) {
    List<Job> all = new ArrayList<>(links);
    for (int i = 0; i < all.size(); i++)
      for (Job library : dynamicLibraries())
        if (library.feeds(all.get(i)) && !all.contains(library)) all.add(library);
    return all;
  }

  /** Whether SwiftPM must write a file before the module can be compiled. */
  boolean needsTools(Job module) {
    return jobs.stream()
        .flatMap(job -> job.outputs().stream())
        .anyMatch(output -> output.endsWith(".swift") && module.inputs().contains(output));
  }

  /** The folders whose lists of files the plan was made from. */
  Set<Path> folders() {
    Set<Path> folders = new TreeSet<>();
    for (Job job : jobs) {
      for (String input : job.inputs()) {
        if (job.tool().equals("package-structure-tool") && input.endsWith("/"))
          folders.add(Path.of(input));
      }
    }
    Stream.concat(
            Stream.concat(swiftModules().stream(), forHost().swiftModules().stream())
                .flatMap(job -> job.swiftFiles().stream()),
            nativeFiles().stream().map(job -> Path.of(job.valueOf("-c"))))
        .forEach(file -> folders.add(file.resolveSibling("")));
    return folders;
  }
}

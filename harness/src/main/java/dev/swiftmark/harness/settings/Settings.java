package dev.swiftmark.harness.settings;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.swiftmark.harness.baseline.BaselineFile;
import dev.swiftmark.harness.compare.Budgets;
import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.plan.Filters;
import dev.swiftmark.harness.plan.OwnSettings;
import dev.swiftmark.harness.plan.Placement;
import dev.swiftmark.harness.plan.Request;
import dev.swiftmark.harness.plan.Shard;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.sources.Project;
import dev.swiftmark.harness.sources.Tags;
import dev.swiftmark.harness.sources.swiftpm.SwiftPackage;
import dev.swiftmark.harness.sources.swiftpm.Traits;
import dev.swiftmark.harness.sources.swiftsuite.SwiftSuite;
import dev.swiftmark.harness.toml.TomlFile;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.targets.build.Optimization;
import dev.swiftmark.targets.run.Invocation;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is asked for: the command line's options, and the project's swiftmark.toml for the rest. */
public final class Settings {
  /** The folder that swiftmark was started in. */
  public static final Path HERE = Path.of("");

  private static final Duration USUAL_PATIENCE = Duration.ofSeconds(10);
  private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(30);

  /** As an input, it takes the place of any other. */
  public static final Path NO_INPUT = Path.of("/dev/null");

  private static final String NAME = "swiftmark.toml";

  private final SettingsFile file;

  /** Where the file is, and so where the paths in its tables for benchmarks begin. */
  private final Path root;

  private boolean inputWasStreamed;
  private final Map<String, List<String>> typed = new HashMap<>();
  private final List<Thresholds.Rule> typedThresholds = new ArrayList<>();

  private Settings(SettingsFile file) {
    this(file, HERE);
  }

  private Settings(SettingsFile file, Path root) {
    this.file = file;
    this.root = root;
  }

  Settings(String text) {
    this(SettingsReader.read(new TomlFile(NAME, text)));
  }

  public static Settings here() throws IOException {
    return in(HERE);
  }

  static Settings in(Path folder) throws IOException {
    Path file = folder.resolve(NAME);
    if (Files.exists(file)) return new Settings(TomlFile.read(file, NAME).text());
    // Rules and tables name benchmarks from the project's root, so they hold in every folder below
    // it.
    Path root = Project.around(folder).root().resolve(NAME);
    return Files.exists(root)
        ? new Settings(
            SettingsReader.read(TomlFile.read(root, root.toString())).onlyRules(),
            root.resolveSibling(""))
        : new Settings("");
  }

  /** With what [nightly] sets in place of the rest of the file's, and nothing typed. */
  public Settings forNightly() {
    return new Settings(SettingsReader.forNightly(file), root);
  }

  /** Takes an option's values from the command line. With none, the file's hold. */
  public Settings typed(String key, List<String> given) {
    if (!given.isEmpty()) typed.put(key, given);
    return this;
  }

  public Settings typed(String key, @Nullable String given) {
    return given == null ? this : typed(key, List.of(given));
  }

  /** It wins over the file's. */
  public void typed(Thresholds.Rule rule) {
    typedThresholds.add(rule);
  }

  /** Notes that swiftmark got input which cannot be given to a program more than once. */
  public Settings withStreamedInput() {
    inputWasStreamed = true;
    return this;
  }

  /** For telling what the command line itself asks for. Boards stay, since it can name them. */
  public Settings onlyTyped() {
    Settings bare = new Settings(file.onlyBoards());
    bare.typed.putAll(typed);
    return bare;
  }

  /** Without what the file's top level says for these keys. Its tables for benchmarks stay. */
  public Settings withoutTheFilesOwn(String... keys) {
    Settings rest = new Settings(file.without(List.of(keys)), root);
    rest.typed.putAll(typed);
    rest.inputWasStreamed = inputWasStreamed;
    return rest;
  }

  public RunFiles runFiles() {
    return new RunFiles(Path.of(one("results", name -> name).orElse("results")));
  }

  /** The results folder as the file or the default has it, whatever was typed. */
  public RunFiles untypedRunFiles() {
    return new Settings(file).runFiles();
  }

  /** The file's benchmarks, at its top level and under [nightly], whatever was typed. */
  public List<String> declaredBenchmarks() {
    return file.benchmarks();
  }

  /** Checks every option that says what to measure, and installs nothing. */
  public Request request() {
    Request request = requestWith(List.of(), System::getenv);
    // A variable that one benchmark inherits must be set only if that benchmark runs.
    for (BenchmarkTable table : file.tables()) requestWith(List.of(table), name -> "");
    return file.tables().isEmpty() ? request : request.with(this::groupsAmong);
  }

  private List<OwnSettings.Group> groupsAmong(Collection<String> programs, Consumer<String> note) {
    Set<BenchmarkTable> used =
        programs.stream().flatMap(each -> tablesOf(each).stream()).collect(toSet());
    for (BenchmarkTable table : file.tables())
      if (!used.contains(table)) table.whyUnused(programs, root).ifPresent(note);
    Map<List<BenchmarkTable>, List<String>> byTables =
        programs.stream().collect(groupingBy(this::tablesOf, LinkedHashMap::new, toList()));
    byTables.remove(List.of());
    return byTables.entrySet().stream()
        .map(
            each ->
                new OwnSettings.Group(each.getValue(), requestWith(each.getKey(), System::getenv)))
        .toList();
  }

  /** A commit from before a rename has the program under its old name. */
  private List<BenchmarkTable> tablesOf(String program) {
    String today = rules().renames().apply(program);

    return file.tables().stream()
        .filter(table -> table.covers(program) || table.covers(today))
        .toList();
  }

  /** The command line wins over the tables, and a later table over an earlier one. */
  private Request requestWith(
      List<BenchmarkTable> tables, Function<String, @Nullable String> inherited) {
    SettingsFile merged = file;
    Variables variables = new Variables(inherited);
    variables.add(file.options().get("env"));
    for (BenchmarkTable table : tables) {
      merged = merged.with(table);
      variables.add(table.options().get("env"));
    }
    typed.getOrDefault("env", List.of()).forEach(variables::add);
    Settings own = new Settings(merged, tables.isEmpty() ? HERE : root);
    own.typed.putAll(typed);
    return own.requestFor(own.invocation(variables, inputWasStreamed));
  }

  private Invocation invocation(Variables variables, boolean streamed) {
    return new Invocation(
        all("args", argument -> argument),
        variables.all(),
        root,
        one("input", text -> pathOf("input", text))
            .map(path -> path.equals(NO_INPUT) ? Invocation.Input.NONE : Invocation.Input.of(path))
            .orElse(streamed ? Invocation.Input.STREAMED : Invocation.Input.NONE),
        all("data", text -> pathOf("data", text)).stream().distinct().toList(),
        one("expect-status", Values::status).orElse(0));
  }

  /** A path that was typed begins at the current folder, wherever the program runs. */
  private Path pathOf(String key, String text) {
    Path path = Values.path(text);
    return root.equals(HERE) || !typed.containsKey(key) || path.isAbsolute()
        ? path
        : root.relativize(path.toAbsolutePath().normalize());
  }

  private Request requestFor(Invocation invocation) {
    Targets known = targets();
    List<String> named = all("benchmarks", name -> name);
    List<String> what =
        named.isEmpty() && (SwiftPackage.isIn(HERE) || SwiftSuite.holds(HERE))
            ? List.of(".")
            : named;
    return new Request(
        new Request.Programs(
            Project.around(HERE),
            what,
            one("filter", Filters::of).orElse(Pattern.compile("")),
            new Tags(names("tags", String::strip), names("skip-tags", String::strip))),
        new Request.Places(
            known,
            names("toolchain", name -> Selector.parse(name, HERE)),
            names("sdk", name -> name),
            names("target", known::named).stream().flatMap(List::stream).distinct().toList(),
            names("runner", known::runnerNamed),
            what.isEmpty() ? Placement.Usual.AT_HAND : Placement.Usual.OWN),
        names("opt", Optimization::named),
        all("flags", flag -> flag),
        traits(),
        invocation,
        new Request.Measures(
            names("metric", Metric::named),
            one("timeout", Values::duration).orElse(USUAL_TIMEOUT),
            one("forks", Values::forks).orElse(0)),
        OwnSettings.NONE);
  }

  /** An empty list in the file asks for no trait at all. */
  private Traits traits() {
    boolean areNamed = typed.containsKey("traits") || file.options().containsKey("traits");
    return areNamed ? new Traits(names("traits", name -> name)) : Traits.DEFAULT;
  }

  public Rules rules() {
    Map<String, String> renamed = new HashMap<>(file.renamed());
    typed.getOrDefault("renamed", List.of()).stream()
        .map(Values::renaming)
        .forEach(pair -> renamed.put(pair.getKey(), pair.getValue()));
    return new Rules(thresholds(), budgets(), new Renames(renamed, all("removed", String::strip)));
  }

  /** The runs that are pinned, each by its file or by its id in that folder. */
  public List<Run> baselines(RunFiles runs) throws IOException {
    List<Run> pinned = new ArrayList<>();
    for (Path baseline : all("baseline", runs::find)) pinned.add(RunFiles.read(baseline));
    return pinned;
  }

  /** A path that the file gives begins at the project's root, and so does the usual one. */
  public BaselineFile baselineFile() {
    Project project = Project.around(HERE);
    Path named = one("baseline-file", Values::path).orElse(Path.of(BaselineFile.USUAL_NAME));
    return new BaselineFile(
        typed.containsKey("baseline-file")
            ? named
            : project.folder().relativize(project.root()).resolve(named));
  }

  public Machine machine() throws IOException {
    return Machine.here(one("machine", label -> label).orElse(null));
  }

  public Optional<Shard> shard() {
    return one("shard", Shard::parse);
  }

  public Optional<Selector> reference() {
    return one("reference", Values::pinned);
  }

  /** Whether a commit is measured with the working tree's benchmarks, even where it has its own. */
  public boolean sameBenchmarks() {
    return one("same-benchmarks", Values::yesOrNo).orElse(false);
  }

  /** Whether a budget or a threshold names them. They are then counted however long that takes. */
  public boolean gatesOnInstructions() {
    return budgets().limit(Metric.INSTRUCTIONS) || thresholds().limit(Metric.INSTRUCTIONS);
  }

  public Duration patience() {
    return one("patience", Values::duration).orElse(USUAL_PATIENCE);
  }

  public Thresholds thresholds() {
    return new Thresholds(
        Stream.concat(file.thresholds().stream(), typedThresholds.stream()).toList());
  }

  public Budgets budgets() {
    return new Budgets(file.budgets());
  }

  public Targets targets() {
    return Targets.with(file.boards());
  }

  /** The command line's values if there are any, and otherwise the file's. */
  public <T> List<T> all(String key, Function<String, T> parse) {
    List<String> given = typed.get(key);
    if (given != null) return given.stream().map(parse).toList();
    return file.items(key).stream().map(item -> item.as(parse)).toList();
  }

  /**
   * As {@link #all}, for names: each may be a list with commas, and one that repeats counts once.
   */
  public <T> List<T> names(String key, Function<String, T> parse) {
    Function<String, List<T>> each = list -> Arrays.stream(list.split(",", -1)).map(parse).toList();
    return all(key, each).stream().flatMap(List::stream).distinct().toList();
  }

  public <T> Optional<T> one(String key, Function<String, T> parse) {
    List<T> all = all(key, parse);
    if (all.size() <= 1) return all.stream().findFirst();
    String message = "'" + key + "' takes one value.";
    throw typed.containsKey(key) ? new UserError(message) : file.items(key).get(1).error(message);
  }
}

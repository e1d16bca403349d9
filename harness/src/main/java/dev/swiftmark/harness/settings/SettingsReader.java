package dev.swiftmark.harness.settings;

import dev.swiftmark.harness.compare.Budgets;
import dev.swiftmark.harness.compare.Scope;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.toml.TomlFile;
import dev.swiftmark.harness.toml.TomlValue;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.targets.board.Board;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads swiftmark.toml, and refuses each mistake in its shape with the line. */
final class SettingsReader {
  /** These say how one program is built or run, so a [benchmark] table can hold them too. */
  static final List<String> KEYS_OF_A_PROGRAM =
      List.of(
          "toolchain",
          "sdk",
          "target",
          "runner",
          "opt",
          "metric",
          "timeout",
          "forks",
          "flags",
          "traits",
          "args",
          "input",
          "env",
          "data",
          "expect-status");

  private static final List<String> KEYS_OF_THE_RUN =
      List.of(
          "benchmarks",
          "benchmark",
          "filter",
          "tags",
          "skip-tags",
          "format",
          "results",
          "machine",
          "boards",
          "thresholds",
          "budgets",
          "renamed",
          "removed",
          "patience",
          "same-benchmarks",
          "shard",
          "reference",
          "baseline",
          "baseline-file",
          "nightly");

  private static final List<String> KEYS =
      Stream.concat(KEYS_OF_A_PROGRAM.stream(), KEYS_OF_THE_RUN.stream()).toList();

  private final Map<String, TomlValue> options = new HashMap<>();
  private final List<Board> boards = new ArrayList<>();
  private final List<Thresholds.Rule> thresholds = new ArrayList<>();
  private final List<Budgets.Budget> budgets = new ArrayList<>();
  private final Map<String, String> renamed = new LinkedHashMap<>();
  private final Set<String> benchmarks = new LinkedHashSet<>();
  private final List<BenchmarkTable> tables = new ArrayList<>();
  private final List<TomlValue> nightly = new ArrayList<>();

  private SettingsReader() {}

  static SettingsFile read(TomlFile file) {
    return new SettingsReader().add(file.parse("target = [\"linux-static\"]").entries());
  }

  /** An option under [nightly] replaces the file's, and a table there adds to the file's. */
  static SettingsFile forNightly(SettingsFile file) {
    SettingsReader reader = new SettingsReader();
    reader.options.putAll(file.options());
    reader.boards.addAll(file.boards());
    reader.thresholds.addAll(file.thresholds());
    reader.budgets.addAll(file.budgets());
    reader.renamed.putAll(file.renamed());
    reader.benchmarks.addAll(file.benchmarks());
    reader.tables.addAll(file.tables());
    file.nightly().forEach(entry -> reader.options.remove(keyOf(entry)));
    return reader.add(file.nightly());
  }

  private static String keyOf(TomlValue entry) {
    return entry.keyAmong(KEYS);
  }

  private SettingsFile add(List<TomlValue> entries) {
    // Boards are read first, since rules can name them.
    entries.stream()
        .sorted(Comparator.comparing(entry -> !entry.key().equalsIgnoreCase("boards")))
        .forEach(this::add);
    return new SettingsFile(
        Map.copyOf(options),
        List.copyOf(boards),
        List.copyOf(thresholds),
        List.copyOf(budgets),
        Collections.unmodifiableMap(renamed),
        List.copyOf(benchmarks),
        List.copyOf(tables),
        List.copyOf(nightly));
  }

  private void add(TomlValue entry) {
    String key = keyOf(entry);
    switch (key) {
      case "nightly" -> entriesOf(entry, "Write a table, [nightly].").forEach(this::addNightly);
      case "boards" ->
          entriesOf(entry, "Describe each board in a table, [boards.NAME].")
              .forEach(this::addBoard);
      case "renamed" ->
          entriesOf(entry, "Write a table, [renamed], with lines such as \"OLD\" = \"NEW\".")
              .forEach(this::addRenaming);
      case "benchmark" ->
          entriesOf(
                  entry,
                  "To say what to measure, write 'benchmarks'. For one benchmark's settings, write"
                      + " a table such as [benchmark.\"parse\"].")
              .forEach(table -> tables.add(BenchmarkTable.read(table, KEYS)));
      case "thresholds" -> thresholds.addAll(rules(entry, Thresholds.Rule::parse));
      case "budgets" -> budgets.addAll(rules(entry, Budgets.Budget::parse));
      default -> addOption(key, entry);
    }
  }

  private static List<TomlValue> entriesOf(TomlValue table, String remedy) {
    if (!table.isTable()) throw table.error(remedy);
    return table.entries();
  }

  private void addOption(String key, TomlValue entry) {
    if (key.equals("benchmarks")) benchmarks.addAll(textsOf(entry));
    putOption(options, key, entry);
  }

  static void putOption(Map<String, TomlValue> options, String key, TomlValue entry) {
    // An item that is a list or a table is refused at once, whichever command runs.
    (key.equals("env") && entry.isTable() ? entry.entries() : entry.items())
        .forEach(TomlValue::text);
    if (options.put(key, entry) != null) throw entry.error("'" + key + "' is set twice.");
  }

  private void addNightly(TomlValue entry) {
    if (keyOf(entry).equals("benchmarks")) benchmarks.addAll(textsOf(entry));
    nightly.add(entry);
  }

  private static List<String> textsOf(TomlValue option) {
    return option.items().stream().map(TomlValue::text).toList();
  }

  private void addBoard(TomlValue table) {
    boards.add(BoardSettings.read(table));
    // This refuses a name that another target has.
    table.blaming(() -> Targets.with(boards));
  }

  private void addRenaming(TomlValue entry) {
    // Without quotes, a name that holds a dot is read as a table.
    if (entry.isTable() || entry.key().isBlank() || entry.text().isBlank())
      throw entry.error("Give both names in quotes, as in \"sort/old\" = \"sort/new\".");
    renamed.put(entry.key().strip(), entry.text().strip());
  }

  private interface RuleParser<T> {
    T parse(Scope scope, Metric metric, String text);
  }

  private <T> List<T> rules(TomlValue entry, RuleParser<T> parser) {
    List<String> keys =
        Stream.concat(Stream.of("benchmark", "target"), Stream.of(Metric.values()).map(Metric::id))
            .toList();
    List<T> rules = new ArrayList<>();
    for (TomlValue table : entry.items()) {
      if (!table.isTable())
        throw table.error("Write a table, [%s], or several, [[%1$s]].".formatted(keyOf(entry)));
      Map<String, TomlValue> fields = table.fields(keys);
      Scope scope = scope(fields.remove("benchmark"), fields.remove("target"));
      fields.forEach(
          (metric, limit) ->
              rules.add(limit.as(text -> parser.parse(scope, Metric.named(metric), text.strip()))));
    }
    return rules;
  }

  private Scope scope(@Nullable TomlValue benchmark, @Nullable TomlValue target) {
    Scope scope = Scope.of(glob(benchmark), glob(target));
    if (target == null) return scope;
    Targets known = Targets.with(boards);
    // Asking for a target that does not exist gives the error that names the nearest.
    if (known.all().stream().noneMatch(each -> scope.target().matcher(each.id()).matches()))
      target.blaming(() -> known.named(scope.targetGlob()));
    return scope;
  }

  private static String glob(@Nullable TomlValue pattern) {
    return pattern == null ? "*" : pattern.text().strip();
  }
}

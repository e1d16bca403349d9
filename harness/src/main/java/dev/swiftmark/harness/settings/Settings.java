package dev.swiftmark.harness.settings;

import dev.swiftmark.harness.compare.Budgets;
import dev.swiftmark.harness.compare.Scope;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.plan.Metric;
import dev.swiftmark.harness.plan.Shard;
import dev.swiftmark.harness.plan.TomlFile;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.targets.board.Board;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What is asked for: the command line's options, and the project's swiftmark.toml for the rest. */
public final class Settings {
  /** The folder that swiftmark was started in. */
  public static final Path HERE = Path.of("");

  private static final Duration USUAL_PATIENCE = Duration.ofSeconds(10);
  private static final String NAME = "swiftmark.toml";
  private static final List<String> KEYS =
      List.of(
          "benchmarks",
          "toolchain",
          "target",
          "runner",
          "opt",
          "metric",
          "filter",
          "timeout",
          "forks",
          "flags",
          "args",
          "format",
          "results",
          "machine",
          "boards",
          "thresholds",
          "budgets",
          "patience",
          "shard",
          "reference",
          "baseline",
          "nightly");

  private final TomlFile file;
  private final Map<String, List<String>> values = new HashMap<>();

  private final Map<String, List<String>> typed = new HashMap<>();
  private final List<Map.Entry<String, JsonNode>> nightly = new ArrayList<>();
  private final List<Board> boards = new ArrayList<>();

  private final List<Thresholds.Rule> thresholds = new ArrayList<>();
  private final List<Budgets.Budget> budgets = new ArrayList<>();

  Settings(String text) {
    file = new TomlFile(NAME, text);
    if (text.isBlank()) return;
    // Boards first, since rules can name them.
    file.parse("target = [\"linux-static\"]").properties().stream()
        .sorted(Comparator.comparing(entry -> !entry.getKey().equalsIgnoreCase("boards")))
        .forEach(entry -> put(entry.getKey(), entry.getValue()));
  }

  public static Settings here() throws IOException {
    return in(HERE);
  }

  static Settings in(Path folder) throws IOException {
    Path file = folder.resolve(NAME);
    return new Settings(Files.exists(file) ? TomlFile.read(file, NAME).text() : "");
  }

  private void put(String written, JsonNode value) {
    String key = located(written, () -> UserError.pick("key", written, KEYS, name -> name));
    if (key.equals("nightly")) {
      if (!value.isObject()) throw error(key, "Write a table, [nightly].");
      value
          .properties()
          .forEach(
              entry ->
                  nightly.add(
                      Map.entry(
                          located(
                              entry.getKey(),
                              () -> UserError.pick("key", entry.getKey(), KEYS, name -> name)),
                          entry.getValue())));
      return;
    }
    if (key.equals("boards")) {
      if (!value.isObject()) throw error(key, "Describe each board in a table, [boards.NAME].");
      value
          .properties()
          .forEach(
              board ->
                  boards.add(
                      located(
                          "boards." + board.getKey(),
                          () -> BoardSettings.read(board.getKey(), board.getValue()))));
      return;
    }
    if (key.equals("thresholds") || key.equals("budgets")) {
      for (JsonNode table : value.isArray() ? value.values() : List.of(value)) putRules(key, table);
      return;
    }
    List<JsonNode> items = value.isArray() ? List.copyOf(value.values()) : List.of(value);
    if (items.stream().anyMatch(JsonNode::isContainer))
      throw error(key, "'" + key + "' takes a value or a list of values.");
    if (values.put(key, items.stream().map(JsonNode::asString).toList()) != null)
      throw error(key, "'" + key + "' is set twice.");
  }

  private void putRules(String kind, JsonNode table) {
    if (!table.isObject())
      throw error(kind, "Write a table, [" + kind + "], or several, [[" + kind + "]].");
    List<String> keys =
        Stream.concat(Stream.of("benchmark", "target"), Stream.of(Metric.values()).map(Metric::id))
            .toList();
    Map<String, String> entries = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : table.properties()) {
      String key =
          located(entry.getKey(), () -> UserError.pick("key", entry.getKey(), keys, name -> name));
      if (entry.getValue().isContainer()) throw error(key, "'" + key + "' takes one value.");
      entries.put(key, entry.getValue().asString().strip());
    }
    Scope scope =
        Scope.of(entries.getOrDefault("benchmark", "*"), entries.getOrDefault("target", "*"));
    if (targets().all().stream()
        .noneMatch(target -> scope.target().matcher(target.id()).matches())) {
      file.located("target", scope.targetGlob(), () -> targets().named(scope.targetGlob()));
    }
    entries.keySet().removeAll(keys.subList(0, 2));
    entries.forEach(
        (key, value) -> {
          if (kind.equals("budgets"))
            budgets.add(
                file.located(
                    key, value, () -> Budgets.Budget.parse(scope, Metric.named(key), value)));
          else
            thresholds.add(
                file.located(
                    key, value, () -> Thresholds.Rule.parse(scope, Metric.named(key), value)));
        });
  }

  /** With what [nightly] sets in place of the rest of the file's, and nothing typed. */
  public Settings forNightly() {
    Settings night = new Settings(file.text());
    for (Map.Entry<String, JsonNode> entry : nightly) {
      night.values.remove(entry.getKey());
      night.put(entry.getKey(), entry.getValue());
    }
    return night;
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
    thresholds.add(rule);
  }

  /** For telling what the command line itself asks for. Boards stay, since it can name them. */
  public Settings onlyTyped() {
    Settings bare = new Settings("");
    bare.boards.addAll(boards);
    bare.typed.putAll(typed);
    return bare;
  }

  public RunFiles runFiles() {
    return new RunFiles(Path.of(one("results", name -> name).orElse("results")));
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

  public Duration patience() {
    return one("patience", Values::duration).orElse(USUAL_PATIENCE);
  }

  public Thresholds thresholds() {
    return new Thresholds(thresholds);
  }

  public Budgets budgets() {
    return new Budgets(budgets);
  }

  public Targets targets() {
    return located("boards", () -> Targets.with(boards));
  }

  /** The command line's values if there are any, and otherwise the file's. */
  public <T> List<T> all(String key, Function<String, T> parse) {
    List<String> given = typed.get(key);
    if (given != null) return given.stream().map(parse).toList();
    return located(key, () -> values.getOrDefault(key, List.of()).stream().map(parse).toList());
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
    if (all.size() > 1) throw error(key, "'" + key + "' takes one value.");
    return all.stream().findFirst();
  }

  private <T> T located(String key, Supplier<T> work) {
    return file.located(key, "", work);
  }

  private UserError error(String key, String message) {
    return file.error(key, "", message);
  }
}

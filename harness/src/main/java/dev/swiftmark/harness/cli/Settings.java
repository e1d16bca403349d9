package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.compare.Budgets;
import dev.swiftmark.harness.compare.Scope;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.plan.Metric;
import dev.swiftmark.harness.plan.TomlFile;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.targets.board.Board;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

/** The project's swiftmark.toml, which holds defaults for the command line's options. */
final class Settings {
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

  /** With what [nightly] sets in place of the rest of the file's. */
  Settings forNightly() {
    Settings night = new Settings(file.text());
    for (Map.Entry<String, JsonNode> entry : nightly) {
      night.values.remove(entry.getKey());
      night.put(entry.getKey(), entry.getValue());
    }
    return night;
  }

  /** For telling what the command line itself asks for. Boards stay, since it can name them. */
  Settings withoutDefaults() {
    Settings bare = new Settings("");
    bare.boards.addAll(boards);
    return bare;
  }

  List<Thresholds.Rule> thresholds() {
    return thresholds;
  }

  Budgets budgets() {
    return new Budgets(budgets);
  }

  Targets targets() {
    return located("boards", () -> Targets.with(boards));
  }

  /** The command line's values if there are any, and otherwise the file's. */
  <T> List<T> all(String key, List<String> given, Function<String, T> parse) {
    if (!given.isEmpty()) return given.stream().map(parse).toList();
    return located(key, () -> values.getOrDefault(key, List.of()).stream().map(parse).toList());
  }

  /**
   * As {@link #all}, for names: each may be a list with commas, and one that repeats counts once.
   */
  <T> List<T> names(String key, List<String> given, Function<String, T> parse) {
    Function<String, List<T>> each = list -> Arrays.stream(list.split(",", -1)).map(parse).toList();
    return all(key, given, each).stream().flatMap(List::stream).distinct().toList();
  }

  <T> Optional<T> one(String key, @Nullable String given, Function<String, T> parse) {
    List<T> all = all(key, given == null ? List.of() : List.of(given), parse);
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

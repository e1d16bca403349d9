package dev.swiftmark.harness.settings;

import dev.swiftmark.harness.compare.Budgets;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.toml.TomlValue;
import dev.swiftmark.targets.board.Board;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What swiftmark.toml says, as {@link SettingsReader} found it.
 *
 * @param options the keys that take a value or a list, which are parsed when a command needs them
 * @param benchmarks those of the top level and of [nightly] together
 * @param tables the settings for single benchmarks, in the order in which they were written
 * @param nightly the entries of [nightly], which only that command reads
 */
record SettingsFile(
    Map<String, TomlValue> options,
    List<Board> boards,
    List<Thresholds.Rule> thresholds,
    List<Budgets.Budget> budgets,
    Map<String, String> renamed,
    List<String> benchmarks,
    List<BenchmarkTable> tables,
    List<TomlValue> nightly) {

  SettingsFile onlyBoards() {
    return new SettingsFile(
        Map.of(), boards, List.of(), List.of(), Map.of(), List.of(), List.of(), List.of());
  }

  SettingsFile without(List<String> keys) {
    Map<String, TomlValue> rest = new HashMap<>(options);
    keys.forEach(rest::remove);
    return new SettingsFile(
        rest, boards, thresholds, budgets, renamed, benchmarks, tables, nightly);
  }

  SettingsFile onlyRules() {
    Map<String, TomlValue> ofTheGate = new HashMap<>(options);
    ofTheGate.keySet().retainAll(List.of("removed", "baseline-file"));
    return new SettingsFile(
        ofTheGate, boards, thresholds, budgets, renamed, benchmarks, tables, List.of());
  }

  /**
   * With the table's options in place of the file's. Variables add up, and so are left as they are.
   */
  SettingsFile with(BenchmarkTable table) {
    Map<String, TomlValue> all = new HashMap<>(options);
    table
        .options()
        .forEach(
            (key, value) -> {
              if (!key.equals("env")) all.put(key, value);
            });
    return new SettingsFile(all, boards, thresholds, budgets, renamed, benchmarks, tables, nightly);
  }

  List<TomlValue> items(String key) {
    TomlValue option = options.get(key);
    return option == null ? List.of() : option.items();
  }
}

package dev.swiftmark.harness.sources;

import dev.swiftmark.harness.toml.TomlValue;
import dev.swiftmark.toolchains.base.UserError;
import java.util.List;
import java.util.Optional;

/**
 * Tables that are read as one, in which a later table's keys override an earlier one's.
 *
 * @param file the whole of it, which stands for a table that is not there
 */
record Layers(TomlValue file, List<TomlValue> tables) {
  Optional<TomlValue> get(String key) {
    return under(key).tables.stream().reduce((earlier, later) -> later);
  }

  /** The tables that the layers have under this key. */
  Layers under(String key) {
    return new Layers(file, tables.stream().flatMap(table -> table.get(key).stream()).toList());
  }

  /** In the order in which they first appear. */
  List<String> keys() {
    return tables.stream()
        .flatMap(table -> table.entries().stream())
        .map(TomlValue::key)
        .distinct()
        .toList();
  }

  void allowOnly(List<String> known) {
    tables.forEach(table -> table.allowOnly(known));
  }

  /** On the line of the key if it is set, and else on the table's. */
  UserError error(String key, String message) {
    return get(key).orElse(tables.isEmpty() ? file : tables.get(0)).error(message);
  }
}

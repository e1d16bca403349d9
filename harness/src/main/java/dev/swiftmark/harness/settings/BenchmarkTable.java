package dev.swiftmark.harness.settings;

import dev.swiftmark.harness.compare.Scope;
import dev.swiftmark.harness.toml.TomlValue;
import dev.swiftmark.toolchains.base.UserError;
import java.io.File;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A table of swiftmark.toml such as [benchmark."parse"], with options for the programs that its
 * name covers.
 *
 * @param table where it is in the file
 */
record BenchmarkTable(TomlValue table, Scope scope, Map<String, TomlValue> options) {
  static final String FORM = "Write a table for each, such as [benchmark.\"Benchmarks/parse\"].";

  /** The table can hold those of the file's keys that are about one program. */
  static BenchmarkTable read(TomlValue table, List<String> keys) {
    if (!table.isTable() || table.key().isBlank()) throw table.error(FORM);
    Map<String, TomlValue> options = new HashMap<>();
    for (TomlValue entry : table.entries()) {
      // Without quotes, a name that holds a dot is read as a table.
      if (entry.isTable() && keys.stream().noneMatch(entry.key()::equalsIgnoreCase))
        throw entry.error(
            "Put the name in quotes, as in [benchmark.\"%s.%s\"]."
                .formatted(table.key(), entry.key()));
      String key = entry.keyAmong(keys);
      if (!SettingsReader.KEYS_OF_A_PROGRAM.contains(key))
        throw entry.error(
            "'%s' cannot be set for one benchmark. Move it above the first table.".formatted(key));
      SettingsReader.putOption(options, key, entry);
    }
    // People write the path that they would type.
    String name = table.key().strip().replaceFirst("^\\./", "").replaceFirst("(\\.swift|/)$", "");
    return new BenchmarkTable(table, Scope.of(name, "*"), Map.copyOf(options));
  }

  boolean covers(String program) {
    return scope.benchmark().matcher(program).matches();
  }

  /**
   * For a table that covers none of the programs. It is empty where the name is sound, and the run
   * only leaves that benchmark out. A table for one block is refused.
   */
  Optional<String> whyUnused(Collection<String> programs, Path root) {
    String name = scope.benchmarkGlob();
    if (name.contains("*")
        || Stream.of(name, name + ".swift")
            .anyMatch(path -> new File(root.toAbsolutePath().toFile(), path).exists()))
      return Optional.empty();
    for (String program : programs)
      if (name.startsWith(program + "/"))
        throw table.error(
            "Settings hold for a whole program, and not for one block. Write [benchmark.\"%s\"]."
                .formatted(program));
    String nearest =
        programs.stream()
            .filter(program -> program.endsWith("/" + name))
            .findFirst()
            .orElseGet(() -> UserError.nearest(name, programs));
    return Optional.of(
        table
            .error(
                "No program of this run is named '%s', so these settings are unused. The nearest is '%s'."
                    .formatted(name, nearest))
            .getMessage());
  }
}

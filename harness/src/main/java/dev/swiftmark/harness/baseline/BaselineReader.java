package dev.swiftmark.harness.baseline;

import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.toml.TomlFile;
import dev.swiftmark.harness.toml.TomlValue;
import dev.swiftmark.toolchains.base.UserError;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what {@link BaselineText} wrote, and refuses anything else with its line. */
final class BaselineReader {
  private static final Pattern CONFLICT_MARKER = Pattern.compile("([<=>|])\\1{6,}(\\s.*)?");
  private static final String REMEDY =
      "\nRestore the file from git, or delete it and run `swiftmark baseline update`.";

  private final Map<Entry.Key, Entry> entries = new HashMap<>();

  private BaselineReader() {}

  static Baseline read(TomlFile file) {
    refuseAConflict(file);
    TomlValue top = damageIn(() -> file.parse("format = 1"));
    Optional<TomlValue> format = top.get("format");
    if (format.isEmpty())
      throw new UserError(file.name() + " is no baseline: it has no format." + REMEDY);
    if (damageIn(() -> format.get().number(1, Integer.MAX_VALUE)) != BaselineText.FORMAT)
      throw format
          .get()
          .error(
              "It has format %s, and this swiftmark reads format %d. Use a newer swiftmark."
                  .formatted(format.get().text(), BaselineText.FORMAT));
    if (top.get("end").isEmpty())
      throw new UserError(
          file.name() + " was cut short: its last line, [end], is missing." + REMEDY);
    return damageIn(() -> new BaselineReader().baseline(top));
  }

  private static <T> T damageIn(Supplier<T> reading) {
    try {
      return reading.get();
    } catch (UserError damage) {
      throw new UserError(damage.getMessage() + REMEDY);
    }
  }

  private static void refuseAConflict(TomlFile file) {
    List<String> lines = file.text().lines().toList();
    for (int i = 0; i < lines.size(); i++)
      if (CONFLICT_MARKER.matcher(lines.get(i)).matches())
        throw new UserError(
            "%s:%d: It has a merge conflict. Keep either side, and then run `swiftmark baseline update`."
                .formatted(file.name(), i + 1));
  }

  private Baseline baseline(TomlValue top) {
    top.allowOnly(List.of("format", "benchmarks", "setup", "end"));
    List<TomlValue> strays = required(top, "end").entries();
    if (!strays.isEmpty()) throw strays.get(0).error("It goes on after [end].");
    for (TomlValue table : top.get("setup").map(TomlValue::items).orElse(List.of())) section(table);
    return new Baseline(required(top, "benchmarks").strings(), entries.values());
  }

  private void section(TomlValue table) {
    table.allowOnly(
        List.of(
            "target",
            "opt",
            "runner",
            "compiler",
            "host",
            "sdk",
            "flags",
            "args",
            "programs",
            "blocks"));
    Setup setup =
        new Setup(
            required(table, "target").string(),
            required(table, "opt").string(),
            required(table, "runner").string(),
            required(table, "compiler").string(),
            required(table, "host").string(),
            table.get("sdk").map(TomlValue::string).orElse(""),
            table.get("flags").map(TomlValue::strings).orElse(List.of()),
            table.get("args").map(TomlValue::strings).orElse(List.of()));
    for (TomlValue method : entriesOf(table, "programs"))
      for (TomlValue program : method.entries())
        for (TomlValue figure : program.entries())
          add(setup, program.key(), null, method.key(), figure);
    for (TomlValue method : entriesOf(table, "blocks"))
      for (TomlValue program : method.entries())
        for (TomlValue block : program.entries())
          for (TomlValue figure : block.entries())
            add(setup, program.key(), block.key(), method.key(), figure);
  }

  private void add(
      Setup setup, String program, @Nullable String block, String method, TomlValue value) {
    Metric metric = value.blaming(() -> Metric.named(value.key()));
    Recorded figure = figure(value, block == null ? 0 : Recorded.USUAL_OPERATIONS);
    Entry entry = new Entry(setup, program, block, metric, method, figure);
    if (entries.put(entry.key(), entry) != null)
      throw value.error("%s:%s is there twice.".formatted(entry.benchmark(), metric));
  }

  private static Recorded figure(TomlValue value, long usualOperations) {
    if (!value.isTable()) return new Recorded(runs(value), usualOperations, Map.of(), 0, 0);
    value.allowOnly(List.of("score", "operations", "first", "padding", "in-doubt"));
    Map<Long, List<Double>> overFewer = new HashMap<>();
    for (TomlValue stage : entriesOf(value, "first"))
      overFewer.put(stage.blaming(() -> whole(stage.key())), runs(stage));
    Recorded figure =
        new Recorded(
            runs(required(value, "score")),
            value
                .get("operations")
                .map(each -> each.as(BaselineReader::whole))
                .orElse(usualOperations),
            overFewer,
            value.get("padding").map(each -> each.as(BaselineReader::whole)).orElse(0L),
            value.get("in-doubt").map(each -> each.as(BaselineReader::number)).orElse(0.0));
    if ((double) figure.padding() > Collections.min(figure.runs()))
      throw value.error("A size has more padding than bytes.");
    return figure;
  }

  private static List<Double> runs(TomlValue value) {
    if (value.items().isEmpty()) throw value.error("'" + value.key() + "' has no figure.");
    return value.items().stream().map(item -> item.as(BaselineReader::number)).toList();
  }

  private static double number(String text) {
    if (text.matches("\\d{1,18}(\\.\\d{1,29})?")) return Double.parseDouble(text);
    throw new UserError("'" + text + "' is no figure.");
  }

  private static long whole(String text) {
    if (text.matches("\\d{1,18}")) return Long.parseLong(text);
    throw new UserError("'" + text + "' is no whole number.");
  }

  private static TomlValue required(TomlValue table, String key) {
    return table.get(key).orElseThrow(() -> table.error("'" + key + "' is missing."));
  }

  private static List<TomlValue> entriesOf(TomlValue table, String key) {
    return table.get(key).map(TomlValue::entries).orElse(List.of());
  }
}

package dev.swiftmark.harness.claims;

import dev.swiftmark.harness.compare.Expectation;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.results.Claim;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.harness.sources.Group;
import dev.swiftmark.harness.toml.TomlValue;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.targets.build.Optimization;
import dev.swiftmark.toolchains.base.UserError;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Reads a group's claims.toml.
 *
 * @param programs by the names that they have when the group is run alone
 */
record ClaimsFile(Group group, Map<String, Benchmark> programs, Targets targets) {
  private static final String CLAIM = "claim";

  /** A claim about several metrics becomes one for each. */
  List<Claim> read() {
    List<Claim> claims = new ArrayList<>();
    for (TomlValue table :
        Fields.of(group.claims().parse("metric = \"time\""), CLAIM).items(CLAIM)) {
      if (!table.isTable()) throw table.error("Begin each claim with a line [[claim]].");
      Fields claim = Fields.of(table, "says", "metric", "variants", "expect", "within");
      for (TomlValue metric : claim.required("metric", "[\"time\", \"retains\"]"))
        claims.add(claim(claim, metric.as(Metric::named)));
    }
    return claims;
  }

  private Claim claim(Fields claim, Metric metric) {
    String says =
        claim
            .one("says", String::strip)
            .filter(sentence -> !sentence.isEmpty())
            .orElseThrow(() -> claim.lacks("says", "\"A sentence.\""));
    String expect = expectation(claim, metric).orElse("more");
    List<Claim.Variant> variants =
        claim.required("variants", "[\"PROGRAM\", \"PROGRAM/BLOCK\"]").stream()
            .map(variant -> variant(variant, metric, expect))
            .toList();
    if (variants.size() == 1
        && Expectation.parse(variants.get(0).expect(), metric) instanceof Expectation.Relative) {
      throw claim.error(
          "variants",
          "One variant has nothing to be set against. Add another, or a value such as expect = \"="
              + " 0\".");
    }
    Double within = claim.one("within", ClaimsFile::share).orElse(null);
    return new Claim(group.name(), says, metric, variants, within, List.of());
  }

  private static double share(String text) {
    return Thresholds.percentage(text)
        .orElseThrow(
            () -> new UserError("'" + text + "' is no percentage. Write one such as \"10%\"."));
  }

  private static Optional<String> expectation(Fields fields, Metric metric) {
    return fields.one(
        "expect",
        text -> {
          boolean hasUnit = Expectation.parse(text, metric) instanceof Expectation.Value;
          return hasUnit ? text.strip() : text.strip().toLowerCase(Locale.ROOT);
        });
  }

  private Claim.Variant variant(TomlValue written, Metric metric, String expect) {
    if (!written.isTable()) return written.as(name -> named(name, expect));
    Fields fields = Fields.of(written, "name", "target", "opt", "expect");
    Claim.Variant plain =
        fields
            .one("name", name -> named(name, expect))
            .orElseThrow(() -> fields.lacks("name", "\"PROGRAM/BLOCK\" in each variant"));
    return new Claim.Variant(
        plain.program(),
        plain.block(),
        fields
            .one("target", id -> UserError.pick("target", id, targets.all(), Target::id).id())
            .orElse(null),
        fields.one("opt", level -> Optimization.named(level).name()).orElse(null),
        expectation(fields, metric).orElse(expect));
  }

  /** The names of blocks are known only once their program runs. */
  private Claim.Variant named(String name, String expect) {
    String full = name.equals(".") ? group.name() : prefix() + name;
    Map.Entry<String, Benchmark> program =
        programs.entrySet().stream()
            .filter(each -> (full + "/").startsWith(each.getKey() + "/"))
            .max(Comparator.comparing(each -> each.getKey().length()))
            .orElseThrow(() -> UserError.unknown("program", name, relativeNames()));
    int length = program.getKey().length();
    String block = full.length() == length ? null : full.substring(length + 1);
    if (block != null && !program.getValue().program().mayHaveBlocks()) {
      throw new UserError(
          "%s has no block '%s', as it does not import Swiftmark. Name the program alone."
              .formatted(program.getKey(), block));
    }
    return new Claim.Variant(program.getValue().name(), block, null, null, expect);
  }

  /** The programs in a project's root are not named for that folder, unless they make up one. */
  private String prefix() {
    String own = group.name() + "/";
    return programs.keySet().stream().anyMatch(name -> (name + "/").startsWith(own)) ? own : "";
  }

  private List<String> relativeNames() {
    String prefix = prefix();
    return programs.keySet().stream()
        .filter(name -> name.startsWith(prefix))
        .map(name -> name.substring(prefix.length()))
        .toList();
  }

  /** The keys of a claim or of a variant. */
  private record Fields(TomlValue table, Map<String, TomlValue> values) {
    static Fields of(TomlValue table, String... keys) {
      return new Fields(table, table.fields(List.of(keys)));
    }

    List<TomlValue> items(String key) {
      TomlValue value = values.get(key);
      return value == null ? List.of() : value.items();
    }

    List<TomlValue> required(String key, String example) {
      if (items(key).isEmpty()) throw lacks(key, example);
      return items(key);
    }

    <T> Optional<T> one(String key, Function<String, T> parser) {
      return Optional.ofNullable(values.get(key)).map(value -> value.as(parser));
    }

    UserError lacks(String key, String example) {
      return error(key, "This claim has no '" + key + "'. Add " + key + " = " + example);
    }

    /** The error is on the line of the key if it is set, and else on the table's. */
    UserError error(String key, String message) {
      return values.getOrDefault(key, table).error(message);
    }
  }
}

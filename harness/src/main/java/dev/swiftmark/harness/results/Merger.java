package dev.swiftmark.harness.results;

import dev.swiftmark.harness.plan.Shard;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.UserError;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins the shards of one run. */
public record Merger(List<Run> shards) {
  public Merger {
    shards =
        shards.stream()
            .distinct()
            .sorted(Comparator.comparingInt(run -> shardOf(run).number()))
            .toList();
    for (int i = 1; i < shards.size(); i++) requireSameRun(shards.get(i - 1), shards.get(i));
  }

  private static Shard shardOf(Run run) {
    if (run.shard() == null)
      throw new UserError(
          "The run " + run.id() + " is whole, and no shard. Name those that --shard stored.");
    return Shard.parse(run.shard());
  }

  private static void requireSameRun(Run one, Run other) {
    String difference = "";
    if (shardOf(one).of() != shardOf(other).of() || shardOf(one).equals(shardOf(other)))
      difference = "are the shards " + one.shard() + " and " + other.shard();
    else if (!Objects.equals(one.source().commit(), other.source().commit()))
      difference = "measured different commits";
    else if (!Objects.equals(one.source().plan(), other.source().plan()))
      difference = "had different benchmarks or options";
    if (!difference.isEmpty())
      throw new UserError(
          "%s and %s %s. Name the shards of one run.".formatted(one.id(), other.id(), difference));
  }

  public List<Shard> missing() {
    int of = shardOf(shards.get(0)).of();
    List<Shard> present = shards.stream().map(Merger::shardOf).toList();
    return IntStream.rangeClosed(1, of)
        .mapToObj(number -> new Shard(number, of))
        .filter(shard -> !present.contains(shard))
        .toList();
  }

  /** The same shards give the same id, so merging twice stores one run. */
  public Run run() {
    Run first = Collections.min(shards, Comparator.comparing(Run::id));
    String id =
        first.id().replaceFirst("-.*", "").replaceAll("[^\\dTZ]", "")
            + "-"
            + new Digest().add(shards.stream().map(Run::id).toList()).finish().substring(0, 8);
    Map<String, String> hashes = new LinkedHashMap<>();
    shards.forEach(shard -> hashes.putAll(shard.source().hashes()));
    Map<String, SourceParts> parts = new LinkedHashMap<>();
    shards.forEach(shard -> parts.putAll(shard.source().parts()));
    Map<String, Given> given = new LinkedHashMap<>();
    shards.forEach(shard -> given.putAll(shard.source().given()));
    return new Run(
        Run.SCHEMA,
        id,
        first.startedAt(),
        missing().isEmpty() && shards.stream().allMatch(Run::complete),
        null,
        null,
        all(Run::machines).stream().distinct().toList(),
        toolchains(),
        new Run.Source(
            first.source().commit(),
            dirty(),
            first.source().repository(),
            first.source().namedByPath(),
            hashes,
            parts,
            given,
            null),
        null,
        all(Run::results),
        all(Run::claims),
        all(Run::accounts));
  }

  private @Nullable Boolean dirty() {
    return shards.stream()
        .map(shard -> shard.source().dirty())
        .filter(Objects::nonNull)
        .reduce(Boolean::logicalOr)
        .orElse(null);
  }

  /** Results name only the selector, so it must have meant one compiler on every machine. */
  private List<Toolchain.Identity> toolchains() {
    Map<String, Toolchain.Identity> bySelector = new LinkedHashMap<>();
    for (Toolchain.Identity each : all(Run::toolchains)) {
      Toolchain.Identity earlier = bySelector.putIfAbsent(each.selector(), each);
      if (earlier == null
          || (earlier.version() + earlier.triple()).equals(each.version() + each.triple()))
        continue;
      throw new UserError(
          "'%s' was %s for %s in one shard, and %s for %s in another. Run those shards again."
              .formatted(
                  each.selector(),
                  earlier.version(),
                  earlier.triple(),
                  each.version(),
                  each.triple()));
    }
    return List.copyOf(bySelector.values());
  }

  private <T> List<T> all(Function<Run, List<T>> part) {
    return shards.stream().flatMap(shard -> part.apply(shard).stream()).toList();
  }
}

package dev.swiftmark.harness.measure;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.results.Result.Detail;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.run.Declaration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the {@code metrics:} and {@code thresholds:} of a package-benchmark suite become. */
final class DeclaredMetrics {
  private static final String THROUGHPUT = "throughput";

  private static final Map<String, Metric> SAME =
      Map.ofEntries(
          Map.entry("wallClock", Metric.TIME),
          Map.entry("cpuTotal", Metric.CPU),
          Map.entry("instructions", Metric.INSTRUCTIONS),
          Map.entry("mallocCountTotal", Metric.MALLOCS),
          Map.entry("mallocBytesCount", Metric.ALLOCATED_BYTES),
          Map.entry("memoryLeaked", Metric.LEAKED_BYTES),
          Map.entry("memoryLeakedBytes", Metric.LEAKED_BYTES),
          Map.entry("objectAllocCount", Metric.ALLOCATIONS),
          Map.entry("retainCount", Metric.RETAINS),
          Map.entry("releaseCount", Metric.RELEASES),
          Map.entry("syscalls", Metric.SYSCALLS),
          Map.entry("contextSwitches", Metric.CONTEXT_SWITCHES));

  /** These answer the same question with another figure, which the user is told. */
  private static final Map<String, Metric> NEAREST =
      Map.ofEntries(
          Map.entry(THROUGHPUT, Metric.TIME),
          Map.entry("cpuUser", Metric.CPU),
          Map.entry("cpuSystem", Metric.CPU),
          Map.entry("mallocCountSmall", Metric.MALLOCS),
          Map.entry("mallocCountLarge", Metric.MALLOCS),
          Map.entry("mallocFreeDelta", Metric.LEAKED_BYTES),
          Map.entry("readSyscalls", Metric.SYSCALLS),
          Map.entry("writeSyscalls", Metric.SYSCALLS),
          Map.entry("retainReleaseDelta", Metric.LEAKS),
          Map.entry("peakMemoryResident", Metric.PEAK_HEAP),
          Map.entry("peakMemoryResidentDelta", Metric.PEAK_HEAP),
          Map.entry("allocatedResidentMemory", Metric.PEAK_HEAP));

  /** An amount of these is not in the unit of the metric that replaces them. */
  private static final Set<String> IN_OTHER_UNITS = Set.of(THROUGHPUT, "mallocFreeDelta");

  private DeclaredMetrics() {}

  /** A benchmark none of whose metrics has a counterpart is timed, so that it is not lost. */
  static Set<Metric> chosenBy(List<Declaration> declared) {
    Set<Metric> metrics = EnumSet.noneOf(Metric.class);
    declared.forEach(each -> counterpartOf(each).ifPresent(metrics::add));
    return metrics.isEmpty() ? Set.of(Metric.TIME) : metrics;
  }

  /**
   * The package's default metrics hold instructions, so their name alone says little. They matter
   * where they have a threshold, or where no timing would notice a slowdown.
   */
  static boolean relyOnInstructions(List<Declaration> declared) {
    Set<Metric> chosen = chosenBy(declared);
    if (!chosen.contains(Metric.INSTRUCTIONS)) return false;
    Map<String, Object> limits = threshold(declared, Metric.INSTRUCTIONS);
    if (!limits.isEmpty()) return !limits.containsKey(Detail.GATES.key());
    return !chosen.contains(Metric.TIME) && !chosen.contains(Metric.CPU);
  }

  private static Optional<Metric> counterpartOf(Declaration declared) {
    if (declared.kind() != Declaration.Kind.BUILT_IN) return Optional.of(Metric.CUSTOM);
    return Optional.ofNullable(SAME.getOrDefault(declared.name(), NEAREST.get(declared.name())));
  }

  /** In the order in which the benchmark numbers them. */
  static List<Declaration> customsAmong(List<Declaration> declared) {
    return declared.stream().filter(each -> each.kind() != Declaration.Kind.BUILT_IN).toList();
  }

  static int placeOfCustom(List<Declaration> declared, @Nullable String name) {
    return customsAmong(declared).stream().map(Declaration::name).toList().indexOf(name);
  }

  /** The details that say how a custom metric is judged. */
  static Map<String, Object> rulesOfCustom(List<Declaration> declared, @Nullable String name) {
    Declaration custom = customsAmong(declared).get(placeOfCustom(declared, name));
    Map<String, Object> details = new TreeMap<>(detailsOf(custom, Metric.CUSTOM));
    if (custom.kind() == Declaration.Kind.CUSTOM_PREFERRING_LARGER)
      details.put(Detail.PREFERS_LARGER.key(), true);
    return details;
  }

  /** The details that carry a threshold to whatever later judges the result. */
  static Map<String, Object> threshold(List<Declaration> declared, Metric metric) {
    return declared.stream()
        .filter(each -> counterpartOf(each).equals(Optional.of(metric)))
        // One that only comes near does not overrule one that is the same, nor its lack of limits.
        .min(
            Comparator.comparing((Declaration each) -> !SAME.containsKey(each.name()))
                .thenComparing(each -> each.limits() == null))
        .map(each -> detailsOf(each, metric))
        .orElse(Map.of());
  }

  private static Map<String, Object> detailsOf(Declaration declared, Metric metric) {
    Declaration.Limits limits = declared.limits();
    if (limits == null) return Map.of();
    Double percent = limits.percent();
    Double amount = limits.amount();
    if (percent == null && amount == null) return Map.of(Detail.GATES.key(), false);
    Map<String, Object> details = new TreeMap<>();
    if (percent != null) details.put(Detail.TOLERATED_SHARE.key(), percent / 100);
    if (amount != null && !IN_OTHER_UNITS.contains(declared.name()))
      details.put(
          Detail.TOLERATED_AMOUNT.key(),
          metric == Metric.PEAK_HEAP ? amount : amount / (double) declared.operations());
    return details;
  }

  /** Names what these ask for and do not get as it is. */
  static List<String> notesOn(Collection<Declaration> declared) {
    Map<Metric, Set<String>> replaced = new TreeMap<>();
    Set<String> lacking = new TreeSet<>();
    for (Declaration each : declared) {
      Optional<Metric> metric = counterpartOf(each);
      if (metric.isEmpty()) lacking.add(each.name());
      else if (each.kind() == Declaration.Kind.BUILT_IN && NEAREST.containsKey(each.name()))
        replaced.computeIfAbsent(metric.get(), unused -> new TreeSet<>()).add(each.name());
      Declaration.Limits limits = each.limits();
      if (IN_OTHER_UNITS.contains(each.name()) && limits != null && limits.amount() != null)
        lacking.add("an absolute threshold for " + each.name());
    }
    List<String> notes = new ArrayList<>();
    if (!replaced.isEmpty())
      notes.add(
          replaced.entrySet().stream()
              .map(each -> each.getKey() + " for " + String.join(" and ", each.getValue()))
              .collect(joining(", ", "Of the suite's metrics, swiftmark gives ", ".")));
    if (!lacking.isEmpty())
      notes.add("swiftmark has no counterpart of the suite's " + String.join(", ", lacking) + ".");
    return notes;
  }
}

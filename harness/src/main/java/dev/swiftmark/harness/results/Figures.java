package dev.swiftmark.harness.results;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Unit;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An amount for each of some metrics: one part's share of an explanation. */
public record Figures(@JsonValue Map<Metric, Double> amounts) {
  public static final Figures NONE = new Figures(Map.of());

  /** A figure per operation is a quotient, so equal ones can leave this much of a difference. */
  public static final double NEGLIGIBLE = 1e-7;

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public Figures {
    Map<Metric, Double> sorted = new EnumMap<>(Metric.class);
    amounts.forEach(
        (metric, amount) -> sorted.put(metric, Math.abs(amount) < NEGLIGIBLE ? 0 : amount));
    amounts = Collections.unmodifiableMap(sorted);
  }

  public static Figures of(Metric metric, double amount) {
    return new Figures(Map.of(metric, amount));
  }

  /**
   * Orders by the leading metrics in turn, then by the sum of the counts, and then by the bytes. A
   * fall weighs as much as a rise.
   */
  public static Comparator<Figures> dearestFirst(List<Metric> leading) {
    Comparator<Figures> order = Comparator.comparingInt(unused -> 0);
    for (Metric metric : leading)
      order = order.thenComparingDouble(figures -> Math.abs(figures.get(metric)));
    return order
        .thenComparingDouble(figures -> figures.weight(false))
        .thenComparingDouble(figures -> figures.weight(true))
        .reversed();
  }

  private double weight(boolean ofBytes) {
    double sum = 0;
    for (Map.Entry<Metric, Double> each : amounts.entrySet())
      if ((each.getKey().usualUnit() == Unit.BYTES) == ofBytes) sum += Math.abs(each.getValue());
    return sum;
  }

  public Set<Metric> metrics() {
    return amounts.keySet();
  }

  /** A metric that is absent has 0. */
  public double get(Metric metric) {
    return amounts.getOrDefault(metric, 0.0);
  }

  public boolean anyNonZero() {
    return amounts.values().stream().anyMatch(amount -> amount != 0);
  }

  public Figures plus(Figures others) {
    Map<Metric, Double> sums = copy();
    others.amounts.forEach((metric, amount) -> sums.merge(metric, amount, Double::sum));
    return new Figures(sums);
  }

  public Figures negated() {
    Map<Metric, Double> negated = copy();
    negated.replaceAll((metric, amount) -> -amount);
    return new Figures(negated);
  }

  /** It has exactly these metrics. */
  public Figures only(Collection<Metric> metrics) {
    Map<Metric, Double> chosen = new EnumMap<>(Metric.class);
    metrics.forEach(metric -> chosen.put(metric, get(metric)));
    return new Figures(chosen);
  }

  public Figures withoutZeroes() {
    return only(metrics().stream().filter(metric -> get(metric) != 0).toList());
  }

  private Map<Metric, Double> copy() {
    Map<Metric, Double> copy = new EnumMap<>(Metric.class);
    copy.putAll(amounts);
    return copy;
  }
}

package dev.swiftmark.harness.results;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.swiftmark.harness.series.Metric;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Some figures of a program or a block, taken apart in one way. Its rows add up to their totals.
 *
 * @param remainder what none of the rows accounts for
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Breakdown(Kind kind, List<Row> rows, @Nullable Row remainder) {
  /** A way to take figures apart. The difference, the text and the JSON all follow from it. */
  public enum Kind {
    LINES(
        "Line",
        List.of(Label.LOCATION, Label.SOURCE),
        List.of(Metric.RETAINS, Metric.RELEASES, Metric.ALLOCATIONS)),
    /** Its location is where the objects were allocated. */
    LEAKS(
        "Type, and where it was allocated",
        List.of(Label.TYPE, Label.LOCATION, Label.SOURCE),
        List.of(Metric.LEAKS)),
    MODULES("Module", List.of(Label.NAME), List.of(Metric.SIZE)),
    SYMBOLS("Symbol", List.of(Label.NAME), List.of(Metric.SIZE));

    private final String heading;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Label> labels;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Metric> metrics;

    Kind(String heading, List<Label> labels, List<Metric> metrics) {
      this.heading = heading;
      this.labels = labels;
      this.metrics = metrics;
    }

    /** What stands above the labels in a table. */
    public String heading() {
      return heading;
    }

    public List<Metric> metrics() {
      return metrics;
    }

    /** The texts and the figures are in the order of this kind's labels and metrics. */
    public Row row(List<String> texts, double... figures) {
      Map<Label, String> byLabel = new EnumMap<>(Label.class);
      for (int i = 0; i < texts.size(); i++) byLabel.put(labels.get(i), texts.get(i));
      Map<Metric, Double> byMetric = new EnumMap<>(Metric.class);
      for (int i = 0; i < figures.length; i++) byMetric.put(metrics.get(i), figures[i]);
      return new Row(byLabel, byMetric);
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** What a row can be labelled with, in the order in which it is shown. */
  public enum Label {
    NAME,
    TYPE,
    /** {@code FILE:LINE}, or a remark in brackets. */
    LOCATION,
    /** The text of that line. */
    SOURCE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public record Row(Map<Label, String> labels, Map<Metric, Double> figures) {
    /** Rows without a name keep their order where their weights are equal. */
    public static final Comparator<Row> HEAVIEST_FIRST =
        Comparator.comparingDouble(Row::weight)
            .reversed()
            .thenComparing(row -> row.labels.getOrDefault(Label.NAME, ""));

    public Row {
      labels = Collections.unmodifiableMap(new TreeMap<>(labels));
      figures = Collections.unmodifiableMap(new TreeMap<>(figures));
    }

    public String label(Label label) {
      return requireNonNull(labels.get(label));
    }

    public double figure(Metric metric) {
      return requireNonNull(figures.get(metric));
    }

    /** How much it matters, whether its figures are rises or falls. */
    public double weight() {
      return figures.values().stream().mapToDouble(Math::abs).sum();
    }

    public Row with(Label label, String text) {
      Map<Label, String> changed = new TreeMap<>(labels);
      changed.put(label, text);
      return new Row(changed, figures);
    }

    /** The sum keeps this row's labels. */
    public Row plus(Row other) {
      Map<Metric, Double> sums = new TreeMap<>(figures);
      other.figures.forEach((metric, figure) -> sums.merge(metric, figure, Double::sum));
      return new Row(labels, sums);
    }

    public Row negated() {
      Map<Metric, Double> negated = new TreeMap<>(figures);
      // The minus sign alone would turn 0 into -0.
      negated.replaceAll((metric, figure) -> 0 - figure);
      return new Row(labels, negated);
    }
  }

  public Breakdown {
    rows = List.copyOf(rows);
    for (Row row : withRemainder(rows, remainder)) {
      if (!row.labels.keySet().containsAll(kind.labels)
          || !row.figures.keySet().containsAll(kind.metrics))
        throw new IllegalArgumentException("a row of " + kind + " lacks a label or a figure");
    }
  }

  private static List<Row> withRemainder(List<Row> rows, @Nullable Row remainder) {
    return Stream.concat(rows.stream(), Stream.ofNullable(remainder)).toList();
  }

  /** The remainder comes last. */
  public List<Row> allRows() {
    return withRemainder(rows, remainder);
  }

  public Breakdown withRows(List<Row> others) {
    return new Breakdown(kind, others, remainder);
  }

  /** Keeps so many rows, and sums up the others in one more. */
  public Breakdown abridged(int most) {
    if (rows.size() <= most) return this;
    List<Row> others = rows.subList(most, rows.size());
    Row sum = others.stream().reduce(Row::plus).orElseThrow();
    for (Label label : kind.labels) sum = sum.with(label, "");
    List<Row> kept = new ArrayList<>(rows.subList(0, most));
    kept.add(sum.with(kind.labels.get(0), "(" + others.size() + " smaller " + kind + ")"));
    return withRows(kept);
  }

  /** As {@code --format json} prints it: each row is one flat object. */
  public List<Map<String, Object>> flatRows() {
    return allRows().stream().map(this::flat).toList();
  }

  private Map<String, Object> flat(Row row) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (Label label : kind.labels) fields.put(label.toString(), row.label(label));
    for (Metric metric : kind.metrics) {
      double figure = row.figure(metric);
      switch (metric) {
        case SIZE -> fields.put("bytes", Math.round(figure));
        case LEAKS -> fields.put("count", figure);
        default -> fields.put(metric.id(), figure);
      }
    }
    return fields;
  }
}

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
  /** The name of the bytes that hold nothing, which a comparison leaves out. */
  public static final String PADDING = "(padding)";

  /** A way to take figures apart. The difference, the text and the JSON all follow from it. */
  public enum Kind {
    /** A profile's figure, by {@link Work}. */
    WORK("Kind of work", List.of(Label.NAME), List.of(Metric.INSTRUCTIONS)),
    LINES(
        "Line",
        List.of(Label.LOCATION, Label.SOURCE),
        List.of(
            Metric.RETAINS,
            Metric.RELEASES,
            Metric.ALLOCATIONS,
            Metric.MALLOCS,
            Metric.ALLOCATED_BYTES,
            Metric.ARC_NOOPS,
            Metric.PEAK_HEAP,
            Metric.INSTRUCTIONS)),
    /** Its location is where the memory was allocated. */
    LEAKS(
        "Type, and where it was allocated",
        List.of(Label.TYPE, Label.LOCATION, Label.SOURCE),
        List.of(Metric.LEAKS, Metric.LEAKED_BYTES)),
    /** What the scan for leaks could not settle. It is in no total. */
    DOUBTED(
        "In doubt: type, and where it was allocated",
        List.of(Label.TYPE, Label.LOCATION, Label.SOURCE),
        List.of(Metric.LEAKS, Metric.LEAKED_BYTES)),
    /** Its figures are those of the allocations that were not freed. It has no total in a run. */
    ALIVE(
        "Type, and where it was allocated",
        List.of(Label.TYPE, Label.LOCATION, Label.SOURCE),
        List.of(Metric.ALLOCATIONS, Metric.ALLOCATED_BYTES)),
    MODULES("Module", List.of(Label.NAME), List.of(Metric.SIZE)),
    SYMBOLS("Symbol", List.of(Label.NAME, Label.MODULE), List.of(Metric.SIZE));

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

    /** Its columns where no metric was asked for. */
    public List<Metric> usualMetrics() {
      return metrics;
    }

    /** The texts and the figures are in the order of this kind's labels and usual metrics. */
    public Row row(List<String> texts, double... figures) {
      Map<Label, String> byLabel = new EnumMap<>(Label.class);
      for (int i = 0; i < texts.size(); i++) byLabel.put(labels.get(i), texts.get(i));
      Map<Metric, Double> byMetric = new EnumMap<>(Metric.class);
      for (int i = 0; i < figures.length; i++) byMetric.put(metrics.get(i), figures[i]);
      return new Row(byLabel, new Figures(byMetric));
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
    SOURCE,
    /** The module of a symbol, which text leaves out. */
    MODULE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public record Row(Map<Label, String> labels, Figures figures) {
    public Row {
      labels = Collections.unmodifiableMap(new TreeMap<>(labels));
    }

    public String label(Label label) {
      return requireNonNull(labels.get(label));
    }

    public double figure(Metric metric) {
      return figures.get(metric);
    }

    public Row with(Label label, String text) {
      Map<Label, String> changed = new TreeMap<>(labels);
      changed.put(label, text);
      return new Row(changed, figures);
    }

    /** The sum keeps this row's labels. */
    public Row plus(Row other) {
      return new Row(labels, figures.plus(other.figures));
    }

    public Row negated() {
      return new Row(labels, figures.negated());
    }
  }

  public Breakdown {
    rows = List.copyOf(rows);
    List<Row> all = withRemainder(rows, remainder);
    for (Row row : all) {
      if (!row.labels.containsKey(kind.labels.get(0))
          || !row.figures.metrics().equals(all.get(0).figures.metrics()))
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

  public Figures total() {
    return allRows().stream().map(Row::figures).reduce(Figures.NONE, Figures::plus);
  }

  public Breakdown withoutZeroes() {
    return new Breakdown(
        kind,
        rows.stream().filter(row -> row.figures.anyNonZero()).toList(),
        remainder != null && remainder.figures.anyNonZero() ? remainder : null);
  }

  /** Rows without a name keep their order where their figures are equal. */
  public Breakdown dearestFirst(List<Metric> asked) {
    // Memory that is kept matters by its size, and some of it is no object.
    List<Metric> leading = kind == Kind.ALIVE ? List.of(Metric.ALLOCATED_BYTES) : asked;
    Comparator<Row> order =
        Comparator.comparing(Row::figures, Figures.dearestFirst(leading))
            .thenComparing(row -> row.labels.getOrDefault(Label.NAME, ""));
    return withRows(rows.stream().sorted(order).toList());
  }

  /** Keeps so many rows, and sums up the others in one more. */
  public Breakdown abridged(int most) {
    if (rows.size() <= most) return this;
    List<Row> others = rows.subList(most, rows.size());
    Row sum = others.stream().reduce(Row::plus).orElseThrow();
    for (Label label : sum.labels.keySet()) sum = sum.with(label, "");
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
    row.labels.forEach((label, text) -> fields.put(label.toString(), text));
    for (Metric metric : row.figures.metrics()) {
      double figure = row.figure(metric);
      switch (metric) {
        case SIZE -> fields.put("bytes", Math.round(figure));
        case LEAKS -> fields.put("count", figure);
        case ALLOCATIONS -> fields.put(kind == Kind.ALIVE ? "count" : metric.id(), figure);
        case ALLOCATED_BYTES -> fields.put(kind == Kind.ALIVE ? "bytes" : metric.id(), figure);
        default -> fields.put(metric.id(), figure);
      }
    }
    return fields;
  }
}

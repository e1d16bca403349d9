package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.swiftmark.harness.report.Column.Role;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.InSeries;
import dev.swiftmark.harness.series.ToolchainNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The toolchains, targets and levels of some results. Only what varies among them is named. */
final class Axes {
  /** A row that holds for each value of an axis says this in its place. */
  static final String ALL = "all";

  enum Axis {
    TOOLCHAIN("toolchain", "with the toolchain "),
    TARGET("target", "for "),
    LEVEL("opt", "at -");

    private final String word;
    private final String introduction;

    Axis(String word, String introduction) {
      this.word = word;
      this.introduction = introduction;
    }

    String of(Configuration configuration) {
      return switch (this) {
        case TOOLCHAIN -> configuration.toolchain();
        case TARGET -> configuration.place();
        case LEVEL -> configuration.optimization();
      };
    }
  }

  /**
   * One row of a table, which stands for one item or for several that agree.
   *
   * @param place a value, or {@link #ALL}, for each axis
   */
  record Row<T>(Map<Axis, String> place, List<T> items) {
    T first() {
      return items.get(0);
    }

    private Map<Axis, String> placeWithAll(Axis axis) {
      Map<Axis, String> wider = new EnumMap<>(place);
      wider.put(axis, ALL);
      return wider;
    }
  }

  private final Map<Axis, List<String>> values = new EnumMap<>(Axis.class);
  private final ToolchainNames toolchains;

  private Axes(List<Configuration> configurations) {
    toolchains = ToolchainNames.among(configurations.stream());
    for (Axis axis : Axis.values())
      values.put(axis, configurations.stream().map(axis::of).distinct().toList());
  }

  static Axes of(Collection<? extends InSeries> all) {
    return new Axes(all.stream().map(InSeries::configuration).distinct().toList());
  }

  List<String> values(Axis axis) {
    return values.getOrDefault(axis, List.of());
  }

  boolean varies(Axis axis) {
    return values(axis).size() > 1;
  }

  /** By toolchain, level and target, each as it first came. */
  Comparator<Configuration> order() {
    return by(Axis.TOOLCHAIN).thenComparing(by(Axis.LEVEL)).thenComparing(by(Axis.TARGET));
  }

  private Comparator<Configuration> by(Axis axis) {
    return Comparator.comparingInt(each -> values(axis).indexOf(axis.of(each)));
  }

  private Stream<Axis> varying() {
    return Stream.of(Axis.values()).filter(this::varies);
  }

  /** What tells it from the others. It is empty where there are no others. */
  String label(Configuration configuration) {
    return varying().map(axis -> brief(axis, axis.of(configuration))).collect(joining(" "));
  }

  /** The same for a row, which can hold for a whole axis: "6.3.1, each target, O". */
  String label(Row<?> row) {
    return varying()
        .map(
            axis -> {
              String value = row.place().getOrDefault(axis, ALL);
              return value.equals(ALL) ? "each " + axis.word : brief(axis, value);
            })
        .collect(joining(", "));
  }

  /** The length of a start such as "linux-", which headings leave out if all labels have it. */
  static int sharedStart(List<String> labels) {
    String start = labels.get(0).substring(0, labels.get(0).indexOf('-') + 1);
    return labels.stream().allMatch(label -> label.startsWith(start)) ? start.length() : 0;
  }

  /** A sentence with what does not vary, or nothing. */
  String shared() {
    String same =
        Stream.of(Axis.values())
            .filter(axis -> values(axis).size() == 1)
            .map(axis -> axis.introduction + brief(axis, values(axis).get(0)))
            .collect(joining(" "));
    return same.isEmpty() ? "" : "Built " + same + ".";
  }

  String brief(Axis axis, String value) {
    return axis == Axis.TOOLCHAIN ? toolchains.brief(value) : value;
  }

  static <T> Row<T> row(Configuration configuration, T item) {
    Map<Axis, String> place = new EnumMap<>(Axis.class);
    for (Axis axis : Axis.values()) place.put(axis, axis.of(configuration));
    return new Row<>(place, List.of(item));
  }

  /** Rows with the same content on every value of an axis become one, where the first was. */
  <T> List<Row<T>> merged(List<Row<T>> rows, Function<T, Object> content) {
    List<Row<T>> merged = rows;
    for (Axis axis : List.of(Axis.TARGET, Axis.TOOLCHAIN, Axis.LEVEL)) {
      if (!varies(axis)) continue;
      Function<Row<T>, Object> key =
          row -> List.of(row.placeWithAll(axis), content.apply(row.first()));
      Map<Object, List<Row<T>>> alike =
          merged.stream().collect(groupingBy(key, LinkedHashMap::new, toList()));
      List<Row<T>> fewer = new ArrayList<>();
      for (Row<T> row : merged) {
        List<Row<T>> same = alike.getOrDefault(key.apply(row), List.of());
        if (same.size() < values(axis).size()) fewer.add(row);
        else if (same.get(0).equals(row))
          fewer.add(
              new Row<>(
                  row.placeWithAll(axis),
                  same.stream().flatMap(each -> each.items().stream()).toList()));
      }
      merged = fewer;
    }
    return merged;
  }

  /** A column, with a title like those of JMH's parameters, for each axis on which rows differ. */
  <T> List<Column> columns(List<Row<T>> rows) {
    return varying()
        .map(
            axis ->
                Column.of(
                    Role.LABEL,
                    "(" + axis.word + ")",
                    rows.stream()
                        .map(row -> brief(axis, row.place().getOrDefault(axis, ALL)))
                        .toList()))
        .filter(column -> !column.entries().stream().allMatch(entry -> entry.text().equals(ALL)))
        .toList();
  }

  /**
   * Says where the rows hold, as far as neither their columns nor the heading of the whole do.
   *
   * @return a sentence, or nothing
   */
  <T> String scope(List<Row<T>> rows, Axes whole) {
    return scope(rows, whole, "The same");
  }

  <T> String scope(List<Row<T>> rows, Axes whole, String theSame) {
    List<String> parts = new ArrayList<>();
    for (Axis axis : whole.varying().toList()) {
      long merged = rows.stream().filter(row -> ALL.equals(row.place().get(axis))).count();
      boolean fewer = values(axis).size() < whole.values(axis).size();
      String named =
          values(axis).stream().map(each -> whole.brief(axis, each)).collect(joining(", "));
      if (!varies(axis)) parts.add("Built " + axis.introduction + named + ".");
      else if (merged == rows.size())
        parts.add(theSame + " on " + (fewer ? named : "each " + axis.word) + ".");
      else if (merged > 0 && fewer) parts.add("Here, all is " + named + ".");
    }
    return String.join(" ", parts);
  }
}

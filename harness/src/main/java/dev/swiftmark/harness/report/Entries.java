package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.swiftmark.harness.report.Column.Entry;
import dev.swiftmark.harness.report.Paint.Style;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Series;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the tables of a report have in common. */
final class Entries {
  private Entries() {}

  /** A block's program, or a program's folder, can be said once above it. */
  static Entry name(Series series, String suffix) {
    String program = series.program();
    String prefix =
        series.benchmark().equals(program)
            ? program.substring(0, program.lastIndexOf('/') + 1)
            : program + "/";
    return new Entry(series.benchmark() + suffix, Style.PLAIN, prefix);
  }

  /** It stands where the figure would. The reason follows the tables. */
  static Entry status(Result result) {
    return Entry.of(result.status().toString(), result.failed() ? Style.RED : Style.YELLOW);
  }

  /** Both the groups and their items keep their order. */
  static <T> List<List<T>> grouped(List<T> items, Function<T, Object> key) {
    return List.copyOf(
        items.stream().collect(groupingBy(key, LinkedHashMap::new, toList())).values());
  }

  static String sentences(String... parts) {
    return Stream.of(parts).filter(part -> !part.isEmpty()).collect(joining(" "));
  }

  /** The first few, and how many others there are. */
  static String some(List<String> names, int most) {
    return names.size() <= most
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, most)) + " and " + (names.size() - most) + " more";
  }
}

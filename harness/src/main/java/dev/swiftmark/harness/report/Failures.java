package dev.swiftmark.harness.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.swiftmark.harness.results.Result;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;

/** What was not measured, with each reason said once. */
public final class Failures {
  public static final String INCOMPLETE =
      "INCOMPLETE: this run was interrupted or lacks a shard, and is unfit as a baseline.";

  public static final String NOTHING_RAN =
      "Nothing ran but the runtime, for want of top-level code, @main or a benchmark block";

  private static final int MOST_PARAGRAPHS = 3;

  private Failures() {}

  public static String render(List<Result> results) {
    Map<List<String>, List<Result>> groups =
        results.stream()
            .filter(result -> !result.measured())
            .collect(
                groupingBy(
                    each ->
                        List.of(
                            each.series().program(),
                            each.status().toString(),
                            requireNonNull(each.reason())),
                    LinkedHashMap::new,
                    toList()));
    return groups.values().stream().flatMap(Failures::describeEach).collect(joining("\n"));
  }

  /** Where many blocks of a program lack a figure for one reason, they share a paragraph. */
  private static Stream<String> describeEach(List<Result> ofOneProgram) {
    Map<String, List<Result>> byName =
        ofOneProgram.stream().collect(groupingBy(Result::benchmark, LinkedHashMap::new, toList()));
    if (byName.size() <= MOST_PARAGRAPHS || ofOneProgram.get(0).failed())
      return byName.entrySet().stream().map(each -> describe(each.getKey(), each.getValue()));
    String first = ofOneProgram.get(0).benchmark();
    return Stream.of(
        describe(first + " and " + (byName.size() - 1) + " more blocks", ofOneProgram));
  }

  private static String describe(String name, List<Result> group) {
    Result first = group.get(0);
    Map<String, List<Result>> builds =
        group.stream()
            .collect(
                groupingBy(
                    each -> each.toolchain() + " " + each.optimization(),
                    LinkedHashMap::new,
                    toList()));
    StringJoiner where = new StringJoiner("; ");
    builds.forEach(
        (build, cells) ->
            where.add(distinct(cells, each -> each.configuration().place()) + " (" + build + ")"));
    String reason = indented(requireNonNull(first.reason()));
    return Table.printable(name + ": " + first.status() + " on " + where)
        + "\n"
        + reason
        + "    Not measured: "
        + Table.printable(distinct(group, each -> each.metric().id()))
        + "\n";
  }

  private static String distinct(List<Result> results, Function<Result, String> name) {
    return results.stream().map(name).distinct().collect(joining(", "));
  }

  public static String indented(String text) {
    return text.lines().map(line -> "    " + Table.printable(line) + "\n").collect(joining());
  }
}

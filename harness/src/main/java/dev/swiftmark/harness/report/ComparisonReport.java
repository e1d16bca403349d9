package dev.swiftmark.harness.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.swiftmark.harness.compare.Comparison;
import dev.swiftmark.harness.compare.Outcome;
import dev.swiftmark.harness.compare.Verdict;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A comparison for people: what changed, largest first, and a count of the rest. */
public final class ComparisonReport {
  private static final List<String> HEADING =
      List.of(
          "Verdict",
          "Benchmark",
          "Metric",
          "Cell",
          "Base",
          "Candidate",
          "Change",
          "Interval",
          "Threshold");
  private static final Set<Verdict> CHANGED = Set.of(Verdict.REGRESSED, Verdict.IMPROVED);
  private static final int MOST_UNDECIDED = 10;

  private ComparisonReport() {}

  public static String text(Outcome outcome) {
    List<String> sections = new ArrayList<>(List.of(Table.printable(headline(outcome)) + "\n"));
    List<List<String>> rows = rows(outcome);
    Table table = new Table(4).add(HEADING);
    rows.forEach(table::add);
    if (!rows.isEmpty()) sections.add(table.toString());
    remarks(outcome)
        .forEach(
            (subject, reason) ->
                sections.add(Table.printable(subject) + "\n" + Failures.indented(reason)));
    outcome.changes().forEach(change -> sections.add(ExplanationReport.render(change)));
    sections.add(Table.printable(String.join(" ", footing(outcome))) + "\n");
    return String.join("\n", sections);
  }

  /** Without the gate's verdict, for a caller that gates nothing. */
  public static String account(Outcome outcome) {
    return text(outcome).replaceFirst("^[A-Z ]+: ", "");
  }

  public static String markdown(Outcome outcome) {
    List<String> sections =
        new ArrayList<>(List.of("**" + Markdown.escape(headline(outcome)) + "**\n"));
    List<List<String>> rows = rows(outcome);
    if (!rows.isEmpty()) sections.add(Markdown.table(HEADING, 4, rows));
    remarks(outcome)
        .forEach(
            (subject, reason) ->
                sections.add(Markdown.escape(subject) + "\n\n" + Markdown.block(reason)));
    outcome
        .changes()
        .forEach(change -> sections.add(Markdown.block(ExplanationReport.render(change))));
    sections.add(Markdown.escape(String.join(" ", footing(outcome))) + "\n");
    return String.join("\n", sections);
  }

  private static String headline(Outcome outcome) {
    Map<Verdict, Long> counts =
        outcome.comparisons().stream()
            .collect(groupingBy(Comparison::verdict, TreeMap::new, Collectors.counting()));
    String word =
        outcome.failsTheGate() ? "FAIL" : outcome.comparedAnything() ? "PASS" : "NOTHING COMPARED";
    String summary =
        counts.entrySet().stream()
            .map(each -> each.getValue() + " " + each.getKey())
            .collect(joining(", "));
    return word
        + ": "
        + outcome.candidate()
        + " against "
        + outcome.base()
        + (summary.isEmpty() ? "" : ": " + summary)
        + (outcome.overBudget().isEmpty()
            ? ""
            : "; " + outcome.overBudget().size() + " over budget");
  }

  private static List<List<String>> rows(Outcome outcome) {
    return Stream.concat(
            outcome.comparisons().stream().filter(each -> CHANGED.contains(each.verdict())),
            outcome.comparisons().stream()
                .filter(each -> each.verdict() == Verdict.INCONCLUSIVE)
                .limit(MOST_UNDECIDED))
        .map(ComparisonReport::row)
        .toList();
  }

  private static List<String> row(Comparison each) {
    double base = requireNonNull(each.base());
    double candidate = requireNonNull(each.candidate());
    boolean exact = !each.isSampled();
    Function<Double, String> figure =
        value ->
            exact && !each.unit().startsWith("ns")
                ? Scale.exactly(each.unit(), value)
                : Scale.brief(each.unit(), value);
    String difference = (candidate > base ? "+" : "") + Scale.exactly(candidate - base);
    Double ratio = each.ratio();
    return List.of(
        each.verdict() + (each.verdict() == Verdict.REGRESSED && !each.gates() ? " (no gate)" : ""),
        each.benchmark() + (each.sourceChanged() ? "*" : ""),
        each.metric(),
        cell(each),
        figure.apply(base),
        figure.apply(candidate),
        ratio == null
            ? difference
            : exact ? difference + " (" + percent(ratio) + ")" : percent(ratio),
        exact ? "" : percent(each.interval().get(0)) + " to " + percent(each.interval().get(1)),
        share(each.threshold()));
  }

  private static String cell(Comparison each) {
    return TextReport.cell(each.toolchain(), each.target(), each.runner(), each.optimization());
  }

  /**
   * Broken budgets, then the series without two figures: together where all but the benchmark
   * agrees.
   */
  private static Map<String, String> remarks(Outcome outcome) {
    Map<String, String> remarks = new LinkedHashMap<>();
    if (!outcome.overBudget().isEmpty())
      remarks.put("budgets:", RuleReport.breaches(outcome.overBudget()));
    Collection<List<Comparison>> byBenchmark =
        group(
            outcome.comparisons().stream().filter(each -> !each.verdict().isCompared()),
            each -> List.of(each.benchmark(), each.verdict(), String.valueOf(each.reason())));
    for (List<List<Comparison>> alike :
        group(
            byBenchmark.stream(),
            series ->
                List.of(
                    series.get(0).verdict(),
                    extent(series),
                    String.valueOf(series.get(0).reason())))) {
      Comparison first = alike.get(0).get(0);
      String subject =
          first.verdict()
              + ": "
              + some(alike.stream().map(series -> series.get(0)).toList(), Comparison::benchmark)
              + extent(alike.get(0));
      remarks.merge(subject, String.valueOf(first.reason()), (one, other) -> one + "\n" + other);
    }
    return remarks;
  }

  private static String extent(List<Comparison> series) {
    return " (" + some(series, Comparison::metric) + ") on " + some(series, ComparisonReport::cell);
  }

  private static <T> Collection<List<T>> group(Stream<T> items, Function<T, Object> key) {
    return items.collect(groupingBy(key, LinkedHashMap::new, toList())).values();
  }

  private static String some(List<Comparison> group, Function<Comparison, String> name) {
    List<String> names = group.stream().map(name).distinct().toList();
    return names.stream().limit(20).collect(joining(", "))
        + (names.size() > 20 ? " and " + (names.size() - 20) + " more" : "");
  }

  private static List<String> footing(Outcome outcome) {
    List<Comparison> compared =
        outcome.comparisons().stream().filter(each -> each.verdict().isCompared()).toList();
    List<String> notes = new ArrayList<>();
    List<Comparison> unchanged =
        compared.stream().filter(each -> each.verdict() == Verdict.UNCHANGED).toList();
    if (!unchanged.isEmpty())
      notes.add(
          unchanged.size()
              + " unchanged, within thresholds of "
              + some(unchanged, each -> share(each.threshold()))
              + ".");
    long undecided =
        compared.stream().filter(each -> each.verdict() == Verdict.INCONCLUSIVE).count();
    if (undecided > MOST_UNDECIDED)
      notes.add(undecided - MOST_UNDECIDED + " more are inconclusive.");
    if (compared.stream()
        .anyMatch(each -> each.verdict() == Verdict.INCONCLUSIVE && each.pairs() != null)) {
      notes.add("More --patience or a quieter machine may decide inconclusive timings.");
    }
    List<Comparison> edited = compared.stream().filter(Comparison::sourceChanged).toList();
    if (!edited.isEmpty())
      notes.add("* The source changed: " + some(edited, Comparison::benchmark) + ".");
    compared.stream()
        .map(Comparison::reason)
        .filter(Objects::nonNull)
        .distinct()
        .forEach(notes::add);
    return notes;
  }

  private static String percent(double ratio) {
    return ratio >= 100 ? "%.3gx".formatted(ratio) : "%+.1f%%".formatted(100 * (ratio - 1));
  }

  private static String share(double threshold) {
    return Scale.exactly(100 * threshold) + "%";
  }
}

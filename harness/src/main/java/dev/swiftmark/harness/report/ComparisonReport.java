package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.swiftmark.harness.compare.Judgement;
import dev.swiftmark.harness.report.Paint.Style;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Night;
import dev.swiftmark.harness.results.Outcome;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.ToolchainNames;
import dev.swiftmark.toolchains.base.Folding;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A comparison for people: what changed, largest first, and a count of the rest. */
public final class ComparisonReport {
  private static final String HOW_TO_ACCEPT =
      "To accept a new name, pass --renamed OLD=NEW, or write \"OLD\" = \"NEW\" under [renamed] in"
          + " swiftmark.toml. To accept that one is gone, pass --removed NAME, or list it under"
          + " `removed`.";

  private final Judgement judgement;
  private final List<Comparison> comparisons;
  private final Outcome outcome;
  private final ToolchainNames toolchains;

  /** How many unchanged series there are besides those in the list. */
  private final int unlisted;

  private ComparisonReport(Judgement judgement, Outcome outcome, int unlisted) {
    this.judgement = judgement;
    this.comparisons = judgement.comparisons();
    this.outcome = outcome;
    this.toolchains = ToolchainNames.in(comparisons);
    this.unlisted = unlisted;
  }

  public static ComparisonReport of(Judgement judgement) {
    return new ComparisonReport(judgement, judgement.outcome(), 0);
  }

  static ComparisonReport of(Night.Check check, Run night) {
    return new ComparisonReport(
        Judgement.of(check.base(), night.id(), false, check.comparisons())
            .with(check.decideWith(), List.of()),
        check.outcome(),
        check.unchanged());
  }

  public String text() {
    return text(Paint.NONE);
  }

  public String text(Paint paint) {
    return under(paint.line(style(outcome), word() + ": " + headline()), paint);
  }

  /** The text without the gate's outcome, for a caller that gates nothing. */
  public String account(Paint paint) {
    return under(paint.line(Style.BOLD, headline()), paint);
  }

  static Style style(Outcome outcome) {
    return switch (outcome) {
      case PASS -> Style.GREEN;
      case FAIL -> Style.RED;
      case UNDECIDED -> Style.YELLOW;
    };
  }

  private String under(String headline, Paint paint) {
    List<String> sections = new ArrayList<>(List.of(headline));
    sections.add(new ChangeTable(comparisons).text(paint, Folding.WIDTH));
    remarks()
        .forEach(
            (subject, reason) ->
                sections.add(paint.line(Style.BOLD, subject) + Failures.indented(reason)));
    sections.addAll(ExplanationReport.render(judgement.changes(), remarks().values()));
    sections.add(paint.line(Style.PLAIN, String.join(" ", footing())));
    return Folding.fit(MarkdownReport.join(sections.stream()));
  }

  public String markdown() {
    return markdown(ChangeTable::markdown);
  }

  String markdown(Function<ChangeTable, String> table) {
    List<String> sections =
        new ArrayList<>(List.of("**" + Markdown.escape(word() + ": " + headline()) + "**\n"));
    sections.add(table.apply(new ChangeTable(comparisons)));
    // A comment on a pull request is read from the top, and is cut from the end.
    ExplanationReport.render(judgement.changes(), remarks().values())
        .forEach(change -> sections.add(Markdown.block(change)));
    remarks()
        .forEach(
            (subject, reason) ->
                sections.add(Markdown.escape(subject) + "\n\n" + Markdown.block(reason)));

    sections.add(Markdown.escape(String.join(" ", footing())) + "\n");
    return MarkdownReport.join(sections.stream());
  }

  /** Whether the text and the Markdown give this reason for a failure. */
  public boolean tells(String reason) {
    return remarks().values().stream().anyMatch(remark -> remark.contains(reason));
  }

  private String word() {
    return judgement.hasNothingToJudge() && unlisted == 0 ? "NOTHING COMPARED" : outcome.name();
  }

  private String headline() {
    Map<String, Long> counts =
        comparisons.stream()
            .sorted(Comparator.comparing(Comparison::verdict))
            .collect(
                groupingBy(Comparison::verdictInWords, LinkedHashMap::new, Collectors.counting()));
    if (unlisted > 0) counts.merge(Verdict.UNCHANGED.toString(), (long) unlisted, Long::sum);
    String summary =
        counts.entrySet().stream()
            .map(each -> each.getValue() + " " + each.getKey())
            .collect(joining(", "));
    return summary
        + (summary.isEmpty() ? "" : " in ")
        + judgement.candidate()
        + " against "
        + judgement.base()
        + (judgement.overBudget().isEmpty()
            ? ""
            : "; " + judgement.overBudget().size() + " over budget")
        + (outcome == Outcome.PASS ? bound() : "")
        + (with(Comparison.Remark.OUTPUT_DIFFERS).isEmpty() ? "" : "; the output differs");
  }

  /** A pass with inconclusive figures is only as good as the widest of their intervals. */
  private String bound() {
    return comparisons.stream()
        .filter(
            each ->
                each.verdict() == Verdict.INCONCLUSIVE
                    && each.basis() != Comparison.Basis.INSTRUCTIONS
                    && each.isSampled()
                    && each.metric().gates())
        .map(each -> each.interval().get(1))
        .filter(high -> high > 1)
        .max(Double::compare)
        .map(
            high ->
                "; a rise of up to "
                    + ChangeTable.percent(high).replace("+", "")
                    + " is not ruled out")
        .orElse("");
  }

  private String cell(Comparison each) {
    return toolchains.label(each.configuration());
  }

  /**
   * Broken budgets, then the series without two figures: together where all but the benchmark
   * agrees.
   */
  private Map<String, String> remarks() {
    Map<String, String> remarks = new LinkedHashMap<>();
    if (!judgement.overBudget().isEmpty())
      remarks.put("budgets:", RuleReport.breaches(judgement.overBudget()));
    if (!judgement.budgetsInDoubt().isEmpty())
      remarks.put("budgets (undecided):", RuleReport.sentences(judgement.budgetsInDoubt()));
    if (!judgement.faults().isEmpty())
      remarks.put("faults:", RuleReport.sentences(judgement.faults()));
    for (Comparison.Remark remark : Comparison.Remark.values()) {
      List<Comparison> found = with(remark);
      if (!found.isEmpty())
        remarks.put(
            remark.toString().replace('-', ' ')
                + ": "
                + some(
                    found, each -> remark.isOfABlock() ? each.benchmark() : each.series().program())
                + " on "
                + some(found, this::cell),
            meaningOf(remark));
    }
    Collection<List<Comparison>> byBenchmark =
        group(
            comparisons.stream().filter(each -> !each.verdict().isCompared()),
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
          first.verdictInWords()
              + (first.undecided() ? " (undecided): " : ": ")
              + some(alike.stream().map(series -> series.get(0)).toList(), Comparison::benchmark)
              + extent(alike.get(0));
      remarks.merge(subject, String.valueOf(first.reason()), (one, other) -> one + "\n" + other);
    }
    if (judgement.decideWith() != null)
      remarks.put("To decide what is undecided, run:", judgement.decideWith());
    if (!judgement.notes().isEmpty()) remarks.put("notes:", String.join("\n", judgement.notes()));
    return remarks;
  }

  private List<Comparison> with(Comparison.Remark remark) {
    return comparisons.stream().filter(each -> each.remarks().contains(remark)).toList();
  }

  public static String meaningOf(Comparison.Remark remark) {
    return switch (remark) {
      case OUTPUT_DIFFERS ->
          "The two sides print different output, so they may not do the same work.";
      case INPUT_OR_DATA_DIFFERS -> "The two sides were given different input or data.";
      case VARIABLES_DIFFER -> "The two sides were given different variables.";
      case LEAKS_IN_DOUBT ->
          "The candidate has more memory in doubt than the base. The scan cannot tell whether that"
              + " has leaked, so it is in no figure.";
      case NOTHING_RAN -> Failures.NOTHING_RAN + ".";
      case UNLIKE_FIRST_CALL ->
          "The first call is unlike the rest, and is not compared. See setUp: and cold: true.";
      case FEW_CALLS ->
          "Too slow for a hundred calls in a fork, so a cost that comes less often can be missed.";
    };
  }

  private String extent(List<Comparison> series) {
    return " (" + some(series, each -> each.metric().id()) + ") on " + some(series, this::cell);
  }

  private static <T> Collection<List<T>> group(Stream<T> items, Function<T, Object> key) {
    return items.collect(groupingBy(key, LinkedHashMap::new, toList())).values();
  }

  private static String some(List<Comparison> group, Function<Comparison, String> name) {
    List<String> names = group.stream().map(name).distinct().toList();
    return names.stream().limit(20).collect(joining(", "))
        + (names.size() > 20 ? " and " + (names.size() - 20) + " more" : "");
  }

  private List<String> footing() {
    List<Comparison> compared =
        comparisons.stream().filter(each -> each.verdict().isCompared()).toList();
    List<String> notes = new ArrayList<>();
    List<Comparison> unchanged =
        compared.stream().filter(each -> each.verdict() == Verdict.UNCHANGED).toList();
    if (!unchanged.isEmpty())
      notes.add(
          unchanged.size()
              + " unchanged, within thresholds of "
              + some(unchanged, ChangeTable::threshold)
              + ".");
    if (unlisted > 0) notes.add(unlisted + " unchanged.");
    long inconclusive =
        compared.stream().filter(each -> each.verdict() == Verdict.INCONCLUSIVE).count();
    if (inconclusive > ChangeTable.MOST_INCONCLUSIVE)
      notes.add(inconclusive - ChangeTable.MOST_INCONCLUSIVE + " more are inconclusive.");
    if (compared.stream()
        .anyMatch(each -> each.verdict() == Verdict.INCONCLUSIVE && each.pairs() != null)) {
      notes.add("More --patience or a quieter machine may decide what is inconclusive.");
    }
    notes.addAll(SourceChanges.sentences(compared));
    compared.stream()
        .map(Comparison::reason)
        .filter(Objects::nonNull)
        .distinct()
        .forEach(notes::add);
    // What fails to build or run is missing too, and that cannot be accepted.
    if (comparisons.stream()
            .anyMatch(each -> each.verdict() == Verdict.MISSING && each.base() != null)
        && !judgement.candidateFails()) notes.add(HOW_TO_ACCEPT);
    return notes;
  }
}

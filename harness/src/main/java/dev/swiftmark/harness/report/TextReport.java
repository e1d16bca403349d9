package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.report.Paint.Style;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.toolchains.base.Folding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A run in short: its timings, its exact figures, and then what a reader must not miss. */
final class TextReport {
  /** Up to this many rows, each cell of a run has its own, which is the plainest form. */
  private static final int FEW_ROWS = 20;

  private TextReport() {}

  static String render(Run run, Paint paint) {
    List<Result> results = run.results();
    List<Grid> tables = tables(results);
    boolean isLong = tables.stream().anyMatch(table -> table.rows() > GridLayout.MANY_ROWS);
    String figures = MarkdownReport.join(tables.stream().map(table -> table.text(paint)));
    String notes =
        (isLong ? RunNotes.terse(results) : RunNotes.brief(results))
            .stream().map(note -> paint.line(Style.YELLOW, note)).collect(joining());
    List<String> facts = new ArrayList<>(RunFacts.withPlaces(run));
    if (isLong) facts.removeAll(RunFacts.onTimings(run));
    return Folding.fit(
        MarkdownReport.join(
            Stream.of(
                RunFacts.heading(facts, paint),
                isLong ? figures + notes : MarkdownReport.join(Stream.of(figures, notes)),
                TypeCheckReport.render(results),
                ClaimReport.render(run.claims(), paint),
                Failures.render(results, paint))));
  }

  /** They know no metric by name, so a new one finds its place by its kind and its unit. */
  static List<Grid> tables(List<Result> results) {
    Axes axes = Axes.of(results);
    Predicate<Result> timed =
        result -> result.measured() ? result.isTiming() : result.metric().isTiming();
    List<Result> exact = results.stream().filter(timed.negate()).toList();
    Predicate<Result> ofABlock =
        result -> result.series().block() != null || result.unit().isPerOperation();
    Grid blocks =
        ExactTable.of("Per operation", exact.stream().filter(ofABlock).toList(), axes, FEW_ROWS);
    return List.of(
        TimingTable.of(results.stream().filter(timed).toList(), axes, FEW_ROWS),
        PercentileTable.of(results, axes),
        blocks,
        ExactTable.of(
            "Program",
            exact.stream().filter(ofABlock.negate()).toList(),
            axes,
            FEW_ROWS - blocks.rows()),
        GrowthReport.brief(results, axes));
  }
}

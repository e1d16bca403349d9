package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.results.Breakdown;
import dev.swiftmark.harness.results.Breakdown.Kind;
import dev.swiftmark.harness.results.Breakdown.Label;
import dev.swiftmark.harness.results.Breakdown.Row;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.binary.Symbols;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.toolchains.Toolchain;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Takes a cell's counts apart by line, and its size by symbol. */
record Explainer(Workbench workbench, CountMeter counter, Plan plan) {
  static final int SYMBOLS_IN_AN_EXPLANATION = 200;
  static final int SYMBOLS_IN_A_CHANGE = 50;

  private static final String NO_SYMBOL = "(no symbol: headers, tables, literals and padding)";

  /**
   * The blocks come first, and then the program. It lists every symbol under its mangled name,
   * which is what two sides are matched by.
   */
  List<Explanation> explain(Cell cell) throws IOException {
    boolean counts = counter.metrics().stream().anyMatch(cell::wants);
    Explanation program = Explanation.of(cell.benchmark().name(), null, cell.configuration());
    List<Subject> subjects = List.of();
    try {
      workbench.builds().start(cell.requireFit(), Variant.PLAIN);
      // What cannot be counted still has a size.
      if (counts) NotMeasured.isPossible(() -> prepareCounts(cell));
      if (cell.wants(Metric.SIZE) || cell.wants(Metric.SIZE_DEPLOYED))
        program = withSize(program, cell);
      if (counts) {
        prepareCounts(cell);
        subjects = Subject.allOf(cell, Subject.blocksOf(cell, workbench));
      }
    } catch (NotMeasured failure) {
      program = program.with(gapOf(failure));
    }
    List<Explanation> explanations = new ArrayList<>();
    for (Subject subject : subjects) {
      if (!counter.appliesTo(subject.kind()) || !plan.wants(subject.name())) continue;
      if (subject.kind() == Subject.Kind.BLOCK)
        explanations.add(
            withCounts(
                Explanation.of(program.program(), subject.block(), cell.configuration()), subject));
      else program = withCounts(program, subject);
    }
    if (plan.wants(program.benchmark()) || !program.gaps().isEmpty()) explanations.add(program);
    return explanations;
  }

  /** Keeps the largest symbols and demangles them. A static program has too many to show. */
  Explanation readable(Explanation whole, int mostSymbols) throws IOException {
    Optional<Breakdown> symbols = whole.breakdown(Kind.SYMBOLS);
    if (symbols.isEmpty()) return whole;
    Breakdown largest = symbols.get().abridged(mostSymbols);
    List<Row> rows = largest.rows();
    List<String> names =
        Symbols.demangle(
            rows.stream().map(row -> row.label(Label.NAME)).toList(),
            toolchainOf(whole),
            workbench.host());
    return whole.with(
        largest.withRows(
            IntStream.range(0, rows.size())
                .mapToObj(i -> rows.get(i).with(Label.NAME, names.get(i)))
                .toList()));
  }

  private Toolchain toolchainOf(Explanation explanation) {
    return plan.cells().stream()
        .map(Cell::toolchain)
        .filter(toolchain -> toolchain.name().equals(explanation.configuration().toolchain()))
        .findFirst()
        .orElseThrow();
  }

  private static Explanation.Gap gapOf(NotMeasured failure) {
    return new Explanation.Gap(failure.status(), failure.reason());
  }

  private void prepareCounts(Cell cell) throws IOException {
    workbench.builds().start(cell, Variant.TRACED);
    workbench.builds().start(cell, Variant.COUNTED);
    counter.prepare(cell);
  }

  private Explanation withCounts(Explanation soFar, Subject subject) throws IOException {
    Cell cell = subject.cell();
    try {
      counter.probe().requireTrust(cell);
      Counts totals =
          Counts.of(
              subject,
              workbench.runOnce(
                  cell, Variant.COUNTED, subject.countingTask(0), "while it was counted"));
      Execution traced =
          workbench.runOnce(
              cell,
              Variant.TRACED,
              subject.countingTask(totals.operations()),
              "while its lines were traced");
      Attribution attribution = new Attribution(cell.benchmark().sources(), traced);
      List<String> types =
          Symbols.demangle(attribution.types(), cell.toolchain(), workbench.host());
      Explanation explained = soFar;
      for (Breakdown each : List.of(attribution.lines(totals), attribution.leaks(totals, types))) {
        explained = explained.with(each);
      }
      for (Metric metric :
          List.of(Metric.RETAINS, Metric.RELEASES, Metric.ALLOCATIONS, Metric.LEAKS))
        explained = explained.withTotal(metric, totals.of(metric));
      return explained;
    } catch (NotMeasured failure) {
      return soFar.with(gapOf(failure));
    }
  }

  private Explanation withSize(Explanation soFar, Cell cell) throws IOException {
    Map<String, Long> symbols = Symbols.of(workbench.builds().program(cell, Variant.UNSTRIPPED));
    Map<String, Long> modules = new HashMap<>();
    symbols.forEach((symbol, bytes) -> modules.merge(Symbols.module(symbol), bytes, Long::sum));
    long size = cell.target().size(workbench.builds().program(cell, Variant.PLAIN)).bytes();
    return soFar
        .withTotal(Metric.SIZE, (double) size)
        .with(bytesBy(Kind.MODULES, modules, size))
        .with(bytesBy(Kind.SYMBOLS, symbols, size));
  }

  private static Breakdown bytesBy(Kind kind, Map<String, Long> sizes, long total) {
    long named = sizes.values().stream().mapToLong(Long::longValue).sum();
    return new Breakdown(
            kind,
            sizes.entrySet().stream()
                .map(each -> kind.row(List.of(each.getKey()), each.getValue().doubleValue()))
                .toList(),
            kind.row(List.of(NO_SYMBOL), (double) (total - named)))
        .dearestFirst(List.of());
  }
}

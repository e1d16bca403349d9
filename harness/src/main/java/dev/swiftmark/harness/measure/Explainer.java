package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.binary.Symbols;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Execution;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.function.IORunnable;

/** Takes a cell's counts apart by line, and its size by symbol. */
record Explainer(Workbench workbench, CountMeter counter, Plan plan) {
  private static final int MOST_SYMBOLS = 200;
  private static final String NO_SYMBOL = "(no symbol: headers, tables, literals and padding)";

  /** The parts of one explanation, as they are found. */
  private static final class Draft {
    final Map<String, Double> totals = new LinkedHashMap<>();
    final List<Explanation.Line> lines = new ArrayList<>();
    final List<Explanation.Leak> leaks = new ArrayList<>();
    final List<Explanation.Bytes> modules = new ArrayList<>();
    final List<Explanation.Bytes> symbols = new ArrayList<>();
    final Map<String, Long> allSymbols = new HashMap<>();
    final Set<Explanation.Gap> gaps = new LinkedHashSet<>();

    void attempt(IORunnable work) throws IOException {
      try {
        work.run();
      } catch (NotMeasured failure) {
        gaps.add(new Explanation.Gap(failure.status(), failure.reason()));
      }
    }

    Explanation finish(Cell cell, String name) {
      return new Explanation(
          cell,
          name,
          cell.toolchain().name(),
          cell.target().id(),
          cell.runner().id(),
          cell.configuration().optimization(),
          totals,
          lines,
          leaks,
          modules,
          symbols,
          allSymbols,
          List.copyOf(gaps));
    }
  }

  List<Explanation> explain(Cell cell) throws IOException {
    boolean counts = counter.metrics().stream().anyMatch(cell::wants);
    Draft program = new Draft();
    List<Subject> subjects = new ArrayList<>();
    program.attempt(
        () -> {
          cell.requireFit();
          workbench.prepare(cell, Variant.PLAIN);
          // What cannot be counted still has a size.
          if (counts) NotMeasured.isPossible(() -> prepareCounts(cell));
          if (cell.wants(Metric.SIZE) || cell.wants(Metric.SIZE_DEPLOYED)) addSize(cell, program);
          if (!counts) return;
          prepareCounts(cell);
          subjects.addAll(Subject.allOf(cell, Subject.blocksOf(cell, workbench)));
        });
    List<Explanation> explanations = new ArrayList<>();
    for (Subject subject : subjects) {
      if (!counter.appliesTo(subject.kind()) || !plan.wants(subject.name())) continue;
      Draft draft = subject.kind() == Subject.Kind.BLOCK ? new Draft() : program;
      draft.attempt(() -> addCounts(subject, draft));
      if (subject.kind() == Subject.Kind.BLOCK)
        explanations.add(draft.finish(cell, subject.name()));
    }
    if (plan.wants(cell.benchmark().name()) || !program.gaps.isEmpty())
      explanations.add(program.finish(cell, cell.benchmark().name()));
    return explanations;
  }

  private void prepareCounts(Cell cell) throws IOException {
    workbench.prepare(cell, Variant.TRACED);
    workbench.prepare(cell, Variant.COUNTED);
    counter.prepare(cell);
  }

  private void addCounts(Subject subject, Draft draft) throws IOException {
    Cell cell = subject.cell();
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
    for (Metric metric : List.of(Metric.RETAINS, Metric.RELEASES, Metric.ALLOCATIONS, Metric.LEAKS))
      draft.totals.put(metric.id(), totals.of(metric));
    draft.lines.addAll(attribution.lines(totals));
    draft.leaks.addAll(
        attribution.leaks(
            totals, Symbols.demangle(attribution.types(), cell.toolchain(), workbench.host())));
  }

  private void addSize(Cell cell, Draft draft) throws IOException {
    draft.allSymbols.putAll(Symbols.of(workbench.build(cell, Variant.UNSTRIPPED)));
    long size = cell.target().size(workbench.build(cell, Variant.PLAIN)).bytes();
    draft.totals.put(Metric.SIZE.id(), (double) size);
    Map<String, Long> modules = new HashMap<>();
    draft.allSymbols.forEach(
        (symbol, bytes) -> modules.merge(Symbols.module(symbol), bytes, Long::sum));
    long named = modules.values().stream().mapToLong(Long::longValue).sum();
    Explanation.Bytes unnamed = new Explanation.Bytes(NO_SYMBOL, size - named);
    draft.modules.addAll(Explanation.Bytes.largest(modules, modules.size()));
    draft.modules.add(unnamed);
    draft.symbols.addAll(
        Explanation.Bytes.demangled(
            Explanation.Bytes.largest(draft.allSymbols, MOST_SYMBOLS), cell, workbench.host()));
    draft.symbols.add(unnamed);
    draft.allSymbols.put(NO_SYMBOL, unnamed.bytes());
  }
}

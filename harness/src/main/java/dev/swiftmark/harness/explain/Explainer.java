package dev.swiftmark.harness.explain;

import dev.swiftmark.harness.measure.CountMeter;
import dev.swiftmark.harness.measure.Counts;
import dev.swiftmark.harness.measure.Subject;
import dev.swiftmark.harness.measure.ValgrindRuns;
import dev.swiftmark.harness.measure.Workbench;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.results.Breakdown;
import dev.swiftmark.harness.results.Breakdown.Kind;
import dev.swiftmark.harness.results.Breakdown.Label;
import dev.swiftmark.harness.results.Breakdown.Row;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.results.Figures;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.binary.Symbols;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.toolchains.Toolchain;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes a cell's counts apart by line and by call path, and its size by symbol. */
record Explainer(Workbench workbench, CountMeter counter, ValgrindRuns valgrind, Plan plan) {
  static final int SYMBOLS_IN_AN_EXPLANATION = 200;
  static final int SYMBOLS_IN_A_CHANGE = 50;

  /**
   * The blocks come first, and then the program. It lists every symbol under its mangled name,
   * which is what two sides are matched by.
   *
   * @param profiled accepts the names of the program or the blocks whose instructions are
   *     explained. It is empty where none are
   */
  List<Explanation> explain(Cell cell, List<Metric> asked, Optional<Predicate<String>> profiled)
      throws IOException {
    boolean counts = counter.metrics().stream().anyMatch(cell::wants);
    Explanation program = Explanation.of(cell.benchmark().name(), null, cell.configuration());
    List<Subject> subjects = List.of();
    try {
      workbench.builds().start(cell.requireFit(), Variant.PLAIN);
      // What cannot be counted still has a size.
      if (counts) NotMeasured.isPossible(() -> prepareCounts(cell));
      if (cell.wants(Metric.SIZE) || cell.wants(Metric.SIZE_DEPLOYED))
        program = new SizeExplainer(workbench.builds()).addTo(program, cell);
      if (counts) prepareCounts(cell);
      if (counts || profiled.isPresent())
        subjects = Subject.allOf(cell, Subject.blocksOf(cell, workbench));
    } catch (NotMeasured failure) {
      program = program.with(gapOf(failure));
    }
    List<Explanation> explanations = new ArrayList<>();
    InstructionExplainer instructions = new InstructionExplainer(cell, workbench, valgrind);
    for (Subject subject : subjects) {
      if (!counter.appliesTo(subject.kind()) || !plan.wants(subject.name())) continue;
      boolean isBlock = subject.kind() == Subject.Kind.BLOCK;
      Explanation explained =
          isBlock
              ? Explanation.of(program.program(), subject.block(), cell.configuration())
              : program;
      if (counts) explained = withCounts(explained, subject);
      try {
        if (profiled.filter(names -> names.test(subject.name())).isPresent())
          explained = instructions.addTo(explained, subject);
      } catch (NotMeasured failure) {
        explained = explained.with(gapOf(failure));
      }
      if (isBlock) explanations.add(explained);
      else program = explained;
    }
    if (plan.wants(program.benchmark()) || !program.gaps().isEmpty()) explanations.add(program);
    return explanations.stream().map(each -> each.ledBy(asked)).toList();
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
    workbench.builds().start(withLibraryLines(cell), Variant.TRACED);
    workbench.builds().start(cell, Variant.COUNTED);
    counter.prepare(cell);
  }

  private Explanation withCounts(Explanation soFar, Subject subject) throws IOException {
    Cell cell = subject.cell();
    try {
      counter.probe().requireTrust(cell);
      Counts counted = count(subject, 0);
      long operations = counted.operations();
      Execution traced =
          workbench.runOnce(
              toTrace(cell),
              Variant.TRACED,
              subject.countingTask(operations),
              "while its lines were traced");
      Trace trace = Trace.of(traced.reports());
      return new Attribution(cell.benchmark().program(), trace, operations, demangler(trace, cell))
          .addTo(soFar, totals(subject, counted, Counts.of(subject, traced)));
    } catch (NotMeasured failure) {
      return soFar.with(gapOf(failure));
    }
  }

  private static Cell withLibraryLines(Cell cell) {
    Program program = cell.benchmark().program().changing(SwiftModule::exportingItsLines);
    return cell.building(
        new Benchmark(cell.benchmark().name(), program), cell.level(), cell.flags());
  }

  /** A compiler that cannot pass on a library's lines leaves its inlined code to the callers. */
  private Cell toTrace(Cell cell) throws IOException {
    Cell fuller = withLibraryLines(cell);
    return NotMeasured.isPossible(() -> workbench.builds().program(fuller, Variant.TRACED))
        ? fuller
        : cell;
  }

  private Counts count(Subject subject, long operations) throws IOException {
    return Counts.of(
        subject,
        workbench.runOnce(
            subject.cell(),
            Variant.COUNTED,
            subject.countingTask(operations),
            "while it was counted"));
  }

  /**
   * The totals are those of the build that a run counts. Where a count varies, the traced run is as
   * good a sample as any, and only its own total fits its parts.
   */
  private Figures totals(Subject subject, Counts counted, Counts traced) throws IOException {
    boolean agree =
        counter.metrics().stream().allMatch(each -> counted.of(each) == traced.of(each));
    Counts again = agree ? counted : count(subject, counted.operations());
    Figures totals = Figures.NONE;
    for (Metric metric : counter.metrics()) {
      boolean varies = again.of(metric) != counted.of(metric);
      totals = totals.plus(Figures.of(metric, (varies ? traced : counted).of(metric)));
    }
    return totals;
  }

  /** A function's name is brief, since its file and line stand beside it. */
  private UnaryOperator<String> demangler(Trace trace, Cell cell) throws IOException {
    List<String> functions = trace.paths().stream().map(Trace.Path::function).distinct().toList();
    List<String> others =
        Stream.concat(
                trace.paths().stream().map(Trace.Path::file),
                trace.survivors().stream().map(Trace.Survivors::type))
            .distinct()
            .toList();
    List<String> brief = Symbols.demangleBriefly(functions, cell.toolchain());
    List<String> full = Symbols.demangle(others, cell.toolchain(), workbench.host());
    Map<String, String> names = new HashMap<>();
    for (int i = 0; i < functions.size(); i++) names.put(functions.get(i), brief.get(i));
    for (int i = 0; i < others.size(); i++) names.put(others.get(i), full.get(i));
    return name -> names.getOrDefault(name, name);
  }
}

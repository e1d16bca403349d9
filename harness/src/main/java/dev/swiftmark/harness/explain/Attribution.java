package dev.swiftmark.harness.explain;

import dev.swiftmark.harness.results.Breakdown;
import dev.swiftmark.harness.results.Breakdown.Kind;
import dev.swiftmark.harness.results.Breakdown.Label;
import dev.swiftmark.harness.results.Breakdown.Row;
import dev.swiftmark.harness.results.CallPaths;
import dev.swiftmark.harness.results.CallPaths.CallPath;
import dev.swiftmark.harness.results.CallPaths.Frame;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.results.Figures;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.build.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Charges what a trace holds to the user's lines and call paths, per operation. */
final class Attribution {
  private static final List<Metric> LEAKED = Kind.LEAKS.usualMetrics();

  private final Program program;
  private final Trace trace;
  private final long operations;
  private final UnaryOperator<String> readable;
  private final MacroUses macros;
  private final UsersLines usersLines;
  private final Map<String, Optional<MacroUses.Use>> uses = new HashMap<>();
  private final List<List<Frame>> framesByPath = new ArrayList<>();

  /** {@code readable} demangles the trace's names. */
  Attribution(Program program, Trace trace, long operations, UnaryOperator<String> readable) {
    this.program = program;
    this.trace = trace;
    this.operations = operations;
    this.readable = readable;
    macros = new MacroUses(program);
    usersLines = new UsersLines(program.sources());
    for (Trace.Path path : trace.paths()) {
      List<Frame> frames = new ArrayList<>();
      if (!framesByPath.isEmpty()) {
        frames.addAll(framesByPath.get(path.caller()));
        // The top-level code that declares a block is no part of its operations.
        if (operations > 0 && frames.size() == 1)
          frames.removeIf(frame -> frame.function().equals("main"));
        frameOf(path).ifPresent(frames::add);
      }
      framesByPath.add(List.copyOf(frames));
    }
  }

  /** Empty for the expansion of a macro that none of the user's lines uses. */
  private Optional<Frame> frameOf(Trace.Path path) {
    String function = readable.apply(path.function());
    if (path.file().isEmpty()) return Optional.of(Frame.of(function));
    if (program.sources().files().containsKey(path.file()))
      return Optional.of(usersLines.frame(function, path.file(), path.line()));
    return uses.computeIfAbsent(path.file(), expansion -> macros.of(readable.apply(expansion)))
        .map(use -> usersLines.frame(function, use.file(), use.line()));
  }

  /** What the trace leaves of the totals gets a row of its own, so that the parts always add up. */
  Explanation addTo(Explanation soFar, Figures totals) {
    List<CallPath> found = new ArrayList<>();
    for (int path = 0; path < framesByPath.size(); path++)
      found.add(new CallPath(framesByPath.get(path), trace.paths().get(path).figures()));
    for (Trace.Survivors each : trace.survivors())
      found.add(new CallPath(framesByPath.get(each.path()), lost(each, Trace.Fate.LEAKED)));
    found.replaceAll(path -> new CallPath(path.frames(), perOperation(path.figures())));
    CallPaths paths = new CallPaths(found).addingUpTo(totals);

    Breakdown leaks = byType(Kind.LEAKS, each -> lost(each, Trace.Fate.LEAKED));
    Figures unknown = totals.only(LEAKED).plus(leaks.total().negated());
    Row remainder = new Row(labels("(unknown)", CallPaths.NO_LINE, ""), unknown);
    Explanation explained =
        soFar
            .with(paths)
            .with(paths.byLine(Trace.METRICS))
            .with(new Breakdown(Kind.LEAKS, leaks.rows(), remainder).withoutZeroes())
            .with(byType(Kind.DOUBTED, each -> lost(each, Trace.Fate.IN_DOUBT)))
            .with(byType(Kind.ALIVE, Attribution::alive));
    for (Metric metric : totals.metrics())
      explained = explained.withTotal(metric, totals.get(metric));
    return explained;
  }

  /** A block's peak is already that of one operation. */
  private Figures perOperation(Figures all) {
    Figures each = Figures.NONE;
    for (Metric metric : all.metrics()) {
      long divisor = metric == Metric.PEAK_HEAP ? 1 : Math.max(1, operations);
      each = each.plus(Figures.of(metric, all.get(metric) / (double) divisor));
    }
    return each;
  }

  private static Figures lost(Trace.Survivors each, Trace.Fate fate) {
    if (each.fate() != fate) return Figures.NONE.only(LEAKED);
    return Figures.of(Metric.LEAKS, (double) each.objects())
        .plus(Figures.of(Metric.LEAKED_BYTES, (double) each.bytes()));
  }

  private static Figures alive(Trace.Survivors each) {
    return Figures.of(Metric.ALLOCATIONS, (double) each.objects())
        .plus(Figures.of(Metric.ALLOCATED_BYTES, (double) each.bytes()));
  }

  private Breakdown byType(Kind kind, Function<Trace.Survivors, Figures> figures) {
    Map<Map<Label, String>, Row> rows = new LinkedHashMap<>();
    for (Trace.Survivors each : trace.survivors()) {
      Optional<Frame> line =
          new CallPath(framesByPath.get(each.path()), Figures.NONE).innermostLine();
      Map<Label, String> labels =
          labels(
              typeOf(each),
              line.map(Frame::location).orElse(CallPaths.NO_LINE),
              line.map(Frame::source).orElse(""));
      rows.merge(labels, new Row(labels, perOperation(figures.apply(each))), Row::plus);
    }
    return new Breakdown(kind, List.copyOf(rows.values()), null).withoutZeroes();
  }

  private String typeOf(Trace.Survivors each) {
    if (each.type().isEmpty()) return "(raw memory)";
    // The runtime names the scope of a private type by an address, which differs in each run.
    return readable
        .apply(each.type())
        .replaceAll("^type metadata for |\\(unknown context at \\$\\w+\\)\\.", "");
  }

  private static Map<Label, String> labels(String type, String location, String source) {
    return Map.of(Label.TYPE, type, Label.LOCATION, location, Label.SOURCE, source);
  }
}

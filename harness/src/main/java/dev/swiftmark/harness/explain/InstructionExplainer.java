package dev.swiftmark.harness.explain;

import dev.swiftmark.harness.measure.Subject;
import dev.swiftmark.harness.measure.ValgrindRuns;
import dev.swiftmark.harness.measure.Workbench;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Breakdown;
import dev.swiftmark.harness.results.CallPaths;
import dev.swiftmark.harness.results.CallPaths.CallPath;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.results.Figures;
import dev.swiftmark.harness.results.Work;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.valgrind.CallTree;
import dev.swiftmark.targets.valgrind.CostFile;
import dev.swiftmark.targets.valgrind.CountedBlock;
import dev.swiftmark.targets.valgrind.Valgrind;
import dev.swiftmark.targets.valgrind.ValgrindRun;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes one cell's instructions apart by kind of work, by line and by call path. */
final class InstructionExplainer {
  private final Cell cell;
  private final Workbench workbench;
  private final ValgrindRuns valgrind;
  private @Nullable ProfiledCode code;

  InstructionExplainer(Cell cell, Workbench workbench, ValgrindRuns valgrind) {
    this.cell = cell;
    this.workbench = workbench;
    this.valgrind = valgrind;
  }

  /** It runs the very program that {@link InstructionMeter} counts, so that the totals agree. */
  Explanation addTo(Explanation soFar, Subject subject) throws IOException {
    if (!cell.runner().runsValgrind())
      throw new NotMeasured(
          Status.UNSUPPORTED,
          "Instructions are explained for native Linux programs alone. Use --target linux-static.");
    workbench.builds().start(cell, Variant.WITH_LINES);
    if (subject.kind() != Subject.Kind.BLOCK) {
      CostFile calls =
          valgrind.ofProgram(
              cell, Valgrind.Mode.PROGRAM_WITH_CALLS, ValgrindRun::callsFromMainToExit);
      return addTo(soFar, List.of(calls), 1);
    }
    CountedBlock block = valgrind.withCalls(subject);
    return addTo(
        soFar,
        block.batches().stream().map(CountedBlock.Batch::costs).toList(),
        block.operations());
  }

  private Explanation addTo(Explanation soFar, List<CostFile> files, long operations)
      throws IOException {
    if (code == null) code = new ProfiledCode(cell, workbench);
    List<CallTree> roots = CallTree.of(files);
    List<CallPath> paths = new ArrayList<>();
    Map<Work, Long> byWork = new EnumMap<>(Work.class);
    long total = 0;
    for (InstructionProfile.Piece piece : InstructionProfile.of(roots, code.knowing(roots))) {
      paths.add(new CallPath(piece.frames(), each(piece.count(), operations)));
      byWork.merge(piece.work(), piece.count(), Long::sum);
      total += piece.count();
    }
    List<Breakdown.Row> kinds = new ArrayList<>();
    byWork.forEach((work, count) -> kinds.add(work.row(each(count, operations))));
    return soFar
        .with(new CallPaths(paths))
        .with(new Breakdown(Breakdown.Kind.WORK, kinds, null))
        .withTotal(Metric.INSTRUCTIONS, (double) total / (double) operations)
        .withLinesOfItsPaths();
  }

  private static Figures each(long count, long operations) {
    return Figures.of(Metric.INSTRUCTIONS, (double) count / (double) operations);
  }
}

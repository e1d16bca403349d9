package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.dashboard.ChartPoint.Mark;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows one series from run to run, and makes its points. */
final class PointRecorder {
  /** A reason can quote a whole compiler log, each night. The run's own page has all of it. */
  private static final int LONGEST_REASON = 400;

  private final Map<Mark, Object> conditions = new EnumMap<>(Mark.class);

  ChartPoint next(Heading heading, Run run, Result result) {
    Result.Reference reference = result.measured() ? result.reference() : null;
    List<Mark> marks = new ArrayList<>();
    ShownCompiler compiler = heading.compiler(result.toolchain());
    if (compiler != null)
      note(Mark.TOOLCHAIN, List.of(compiler.build(), compiler.version()), marks);
    note(Mark.SOURCE, run.source().hashOf(result.series()).orElse(null), marks);
    if (result.measured()) note(Mark.METHOD, result.methodName(), marks);
    if (result.isTiming()) note(Mark.MACHINE, run.machineOf(result).kind(), marks);
    if (reference != null) note(Mark.REFERENCE, reference.version(), marks);
    return new ChartPoint(
        heading.number(),
        result.score(),
        rounded(result.error()),
        reference == null ? null : rounded(reference.ratio()),
        reference == null ? null : rounded(reference.error()),
        marks,
        result.measured() ? null : reason(result),
        result.inDoubt() > 0 ? (float) result.inDoubt() : null);
  }

  private void note(Mark mark, @Nullable Object condition, List<Mark> marks) {
    if (condition == null) return;
    Object before = conditions.put(mark, condition);
    if (before != null && !before.equals(condition)) marks.add(mark);
  }

  private static String reason(Result result) {
    String text = result.status() + ": " + result.reason();
    return text.length() > LONGEST_REASON ? text.substring(0, LONGEST_REASON) + "…" : text;
  }

  /** To more digits than a chart can show. Two forks or fewer have an error that is no number. */
  private static @Nullable Float rounded(@Nullable Double value) {
    return value == null || !Float.isFinite(value.floatValue()) ? null : value.floatValue();
  }
}

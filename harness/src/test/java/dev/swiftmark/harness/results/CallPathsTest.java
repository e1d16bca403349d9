package dev.swiftmark.harness.results;

import static dev.swiftmark.harness.series.Metric.ALLOCATED_BYTES;
import static dev.swiftmark.harness.series.Metric.MALLOCS;
import static dev.swiftmark.harness.series.Metric.RETAINS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.swiftmark.harness.results.Breakdown.Label;
import dev.swiftmark.harness.results.CallPaths.CallPath;
import dev.swiftmark.harness.results.CallPaths.Frame;
import dev.swiftmark.harness.series.Metric;
import java.util.List;
import org.junit.jupiter.api.Test;

class CallPathsTest {
  private static final Frame FIRST = new Frame("main", "a.swift", 1, "make()");
  private static final Frame SECOND = new Frame("main", "a.swift", 2, "make()");
  private static final Frame MAKE = new Frame("make()", "a.swift", 9, "Dog()");

  private static CallPath path(Metric metric, double amount, Frame... frames) {
    return new CallPath(List.of(frames), Figures.of(metric, amount));
  }

  private static CallPaths of(CallPath... paths) {
    return new CallPaths(List.of(paths));
  }

  @Test
  void aPathIsChargedToItsInnermostLineOfTheUsers() {
    CallPaths paths =
        of(
            path(MALLOCS, 2, FIRST, MAKE),
            path(MALLOCS, 3, SECOND, MAKE, Frame.of("malloc")),
            path(RETAINS, 7, SECOND),
            path(MALLOCS, 1, Frame.of("start")));

    assertThat(paths.byLine(List.of(MALLOCS)).allRows())
        .extracting(row -> row.label(Label.LOCATION), row -> row.figure(MALLOCS))
        .containsExactly(tuple("a.swift:9", 5.0), tuple(CallPaths.NO_LINE, 1.0));
  }

  @Test
  void aPathWithoutFramesMakesUpTheTotalsAndLeavesOtherMetricsAlone() {
    CallPaths paths = of(path(MALLOCS, 2, FIRST), path(RETAINS, 7, SECOND), path(MALLOCS, 4));

    assertThat(paths.addingUpTo(Figures.of(MALLOCS, 1)))
        .isEqualTo(of(path(MALLOCS, 2, FIRST), path(RETAINS, 7, SECOND), path(MALLOCS, -1)));
  }

  @Test
  void theMetricThatWasAskedForLeadsAndBytesDoNotOutweighCounts() {
    CallPath bytes = path(ALLOCATED_BYTES, 4096, MAKE);
    CallPath few = path(MALLOCS, 1, FIRST);
    CallPath many = path(RETAINS, -50, SECOND);

    assertThat(of(bytes, few, many).dearestFirst(List.of()).paths())
        .containsExactly(many, few, bytes);
    assertThat(of(bytes, few, many).dearestFirst(List.of(MALLOCS, ALLOCATED_BYTES)).paths())
        .containsExactly(few, bytes, many);
  }
}

package dev.swiftmark.harness.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.run.Report;
import dev.swiftmark.testing.AcceptedShare;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TraceTest {
  private static final List<Report> WHOLE =
      List.of(
          new Report("name", List.of(1L), "main"),
          new Report("name", List.of(2L), "a.swift"),
          new Report("paths", List.of(0L, 1L, 2L, 7L, 3L, 0L, 3L, 0L), ""),
          new Report(
              "paths", List.of(3L, 48L, 16L, 1L, 1L, 2L, 9L, 0L, 4L, 4L, 0L, 0L, 0L, 0L), ""),
          new Report("survivors", List.of(1L, 1L, 2L, 1L, 16L), ""),
          new Report("traced", List.of(0L), ""));

  @Example
  void aTableRunsOnAcrossRecords() {
    Trace trace = Trace.of(WHOLE);

    assertThat(trace.paths()).map(Trace.Path::line).containsExactly(0, 7, 9);
    assertThat(trace.paths().get(1).figures().get(Metric.ALLOCATED_BYTES)).isEqualTo(48);
    assertThat(trace.survivors())
        .containsExactly(new Trace.Survivors(1, "main", Trace.Fate.LEAKED, 1, 16));
  }

  /** Whoever follows a path to its callers must come to an end. */
  @Property(seed = "1", tries = 500)
  void aDamagedTraceIsRefusedOrLeadsOnlyToEarlierPaths(
      @ForAll @IntRange(max = 5) int record,
      @ForAll @IntRange(max = 13) int place,
      @ForAll long number,
      @ForAll boolean isCut) {
    Report old = WHOLE.get(record);
    List<Long> numbers = new ArrayList<>(old.numbers());
    int at = place % numbers.size();
    numbers.set(at, number);
    List<Report> damaged = new ArrayList<>(WHOLE);
    damaged.set(
        record, new Report(old.kind(), isCut ? numbers.subList(0, at) : numbers, old.text()));

    var share = new AcceptedShare("traces", 25);
    try {
      Trace trace = Trace.of(damaged);
      for (int i = 1; i < trace.paths().size(); i++)
        assertThat(trace.paths().get(i).caller()).isBetween(0, i - 1);
      assertThat(trace.survivors()).allMatch(each -> each.path() < trace.paths().size());
      share.accepted();
    } catch (NotMeasured refused) {
      assertThat(refused.reason()).containsPattern("garbled|cut short");
      share.refused();
    }
  }
}

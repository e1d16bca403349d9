package dev.swiftmark.harness.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.toolchains.Toolchain;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

class ReferencesTest {
  private static final Toolchain.Identity PINNED =
      new Toolchain.Identity("6.0.3", "Swift 6.0.3", "", false, "", "", Map.of());

  /** On a machine of that speed, whose drift falls on both toolchains alike. */
  private static Run night(String machine, double speed, double slowdown, String source) {
    double[] drift = {1, 1.3, 0.8, 1.1, 0.9, 1.2};
    Result own =
        Runs.timing("a", "t", Arrays.stream(drift).map(each -> each * speed * slowdown).toArray());
    Result pinned = Runs.timing("a", "t", Arrays.stream(drift).map(each -> each * speed).toArray());
    Result result = References.attach(List.of(own), List.of(pinned), PINNED).get(0);
    return Runs.of(Runs.machine(machine, "os"), Map.of("a", source), result);
  }

  private static Comparison judge(Run base, Run candidate) {
    return new Judge(
            base,
            candidate,
            Pairing.ofStored(base, candidate, Set.of(), Renames.NONE),
            new Thresholds(List.of()),
            new Judge.Apart(new History()))
        .comparisons()
        .get(0);
  }

  @Property(seed = "1", tries = 50)
  void theMachineCancelsOutAndASlowdownDoesNot(
      @ForAll @DoubleRange(min = 10, max = 1000) double speed) {
    Run base = night("one", 100, 1.5, "x");

    assertThat(judge(base, night("two", speed, 1.5, "x")).verdict()).isEqualTo(Verdict.UNCHANGED);
    assertThat(judge(base, night("two", speed, 1.65, "x")).verdict()).isEqualTo(Verdict.REGRESSED);
    assertThat(judge(base, night("two", speed, 1.65, "x")).ratio()).isBetween(1.099, 1.101);
  }

  @Test
  void aChangedSourceIsNeverPassedByItsRatio() {
    assertThat(judge(night("one", 100, 1, "x"), night("two", 300, 1, "y")).verdict())
        .isEqualTo(Verdict.NOT_COMPARABLE);
  }
}

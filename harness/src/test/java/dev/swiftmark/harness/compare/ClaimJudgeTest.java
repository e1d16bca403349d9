package dev.swiftmark.harness.compare;

import static dev.swiftmark.harness.results.Claim.Standing.DID_NOT_HOLD;
import static dev.swiftmark.harness.results.Claim.Standing.HELD;
import static dev.swiftmark.harness.results.Claim.Standing.NOT_MEASURED;
import static dev.swiftmark.harness.results.Claim.Standing.UNDECIDED;
import static dev.swiftmark.harness.results.Runs.count;
import static dev.swiftmark.harness.results.Runs.failed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Claim;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.harness.series.Metric;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClaimJudgeTest {
  /** Each name is PROGRAM or PROGRAM/BLOCK. */
  private static Claim claim(String metric, String expect, String... names) {
    List<Claim.Variant> variants =
        Stream.of(names)
            .map(name -> name.split("/", -1))
            .map(
                name ->
                    new Claim.Variant(
                        name[0], name.length > 1 ? name[1] : null, null, null, expect))
            .toList();
    return new Claim("g", "So they say.", Metric.named(metric), variants, null, List.of());
  }

  private static Claim.Finding finding(Claim claim, Result... results) {
    List<Claim.Finding> findings = ClaimJudge.judge(claim, List.of(results)).findings();
    assertThat(findings).hasSize(1);
    return findings.get(0);
  }

  private static Claim.Standing verdict(Claim claim, Result... results) {
    return finding(claim, results).verdict();
  }

  private static Result timing(String name, double mean, double noise) {
    return Runs.timing(
        name, "t", DoubleStream.of(1, -1, 0, 1, -1, 0).map(step -> mean + step * noise).toArray());
  }

  @Test
  void leaksInDoubtDecideOnlyWhatHoldsEitherWay() {
    Result leaks = Runs.leaks("a", 0, 3);

    assertThat(verdict(claim("leaks", "= 0", "a"), leaks)).isEqualTo(UNDECIDED);
    assertThat(verdict(claim("leaks", "> 0", "a"), leaks)).isEqualTo(UNDECIDED);
    assertThat(verdict(claim("leaks", "< 4", "a"), leaks)).isEqualTo(HELD);
  }

  @Test
  void nothingCostsMoreThanAVariantThatFailsAsExpected() {
    var variants =
        List.of(
            new Claim.Variant("a", null, null, null, "failed"),
            new Claim.Variant("b", null, null, null, "more"));
    var claim = new Claim("g", "So they say.", Metric.RETAINS, variants, null, List.of());

    assertThat(finding(claim, Runs.failed("a", "retains"), Runs.count("b", "retains", 5)))
        .extracting(Claim.Finding::verdict, Claim.Finding::reason)
        .containsExactly(Claim.Standing.NOT_MEASURED, "a: failed.");
  }

  @Test
  void aTimingHoldsOnlyWhenItsIntervalSaysSo() {
    Claim more = claim("launch", "more", "p/a", "p/b");
    Result base = timing("p/a", 100, 0);

    assertThat(verdict(more, base, timing("p/b", 150, 1))).isEqualTo(HELD);
    assertThat(verdict(more, base, timing("p/b", 150, 80))).isEqualTo(UNDECIDED);
    assertThat(verdict(more, base, timing("p/b", 100, 0.1))).isEqualTo(DID_NOT_HOLD);
    assertThat(verdict(more, base, timing("p/b", 50, 1))).isEqualTo(DID_NOT_HOLD);
  }

  @Test
  void twoProgramsMustDifferByMoreThanTheMachineDrifts() {
    assertThat(
            verdict(
                claim("launch", "more", "p/a", "p/b"),
                timing("p/a", 100, 0),
                timing("p/b", 106, 0.1)))
        .isEqualTo(HELD);
    assertThat(
            verdict(claim("launch", "more", "a", "b"), timing("a", 100, 0), timing("b", 106, 0.1)))
        .isEqualTo(UNDECIDED);
  }

  @Test
  void eachVariantIsSetAgainstTheOneBefore() {
    Claim.Finding finding =
        finding(
            claim("retains", "more", "a", "b", "c"),
            count("a", "retains", 0),
            count("b", "retains", 4),
            count("c", "retains", 2));

    assertThat(finding.verdict()).isEqualTo(DID_NOT_HOLD);
    assertThat(finding.figures()).extracting(Claim.Score::ratio).containsExactly(null, null, 0.5);
  }

  @Test
  void aValueIsJudgedWithItsError() {
    assertThat(verdict(claim("leaks", "= 0", "a"), count("a", "leaks", 0))).isEqualTo(HELD);
    assertThat(verdict(claim("leaks", "> 0", "a"), count("a", "leaks", 0))).isEqualTo(DID_NOT_HOLD);
    assertThat(verdict(claim("launch", "< 1 us", "a"), timing("a", 900, 1))).isEqualTo(HELD);
    assertThat(verdict(claim("launch", "< 1 us", "a"), timing("a", 900, 200))).isEqualTo(UNDECIDED);
  }

  @Test
  void aFailureIsNoZeroButCanBeWhatIsClaimed() {
    Result crash = failed("a", "leaks");

    assertThat(verdict(claim("leaks", "= 0", "a/block"), crash)).isEqualTo(NOT_MEASURED);
    assertThat(verdict(claim("leaks", "more", "a", "b"), crash, count("b", "leaks", 1)))
        .isEqualTo(NOT_MEASURED);
    assertThat(verdict(claim("leaks", "failed", "a"), crash)).isEqualTo(HELD);
    assertThat(verdict(claim("leaks", "ok", "a"), crash)).isEqualTo(DID_NOT_HOLD);
  }

  @Test
  void aMisspeltBlockIsNotMeasuredAndTheNearestIsNamed() {
    Claim.Finding finding = finding(claim("leaks", "= 0", "a/blok"), count("a/block", "leaks", 0));

    assertThat(finding.verdict()).isEqualTo(NOT_MEASURED);
    assertThat(finding.reason()).contains("the nearest is a/block");
  }

  @Test
  void onABoardInstructionsStandForTime() {
    assertThat(
            verdict(
                claim("time", "less", "p/a", "p/b"),
                count("p/a", "instructions", 13),
                count("p/b", "instructions", 9)))
        .isEqualTo(HELD);
  }
}

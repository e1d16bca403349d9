package dev.swiftmark.harness.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.testing.AcceptedShare;
import dev.swiftmark.toolchains.base.UserError;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ThresholdsTest {
  @Provide
  Arbitrary<String> nearlyAmounts() {
    return Combinators.combine(
            Arbitraries.of("", "", "", "", "", "-", "0x", "off", "9".repeat(400)),
            Arbitraries.of("0", "2", "15", "0.5", "1,5", "1e3", ".", "NaN", "", "\u0663"),
            Arbitraries.of("", "", " ", "\u00a0", "\n"),
            Arbitraries.of("", "", "%", "%", "ms", "\u00b5s", "S", "B", "KiB", "kB", "G", "/op"))
        .as((start, number, space, unit) -> start + number + space + unit);
  }

  @Property(seed = "1", tries = 1000)
  void aThresholdIsRefusedOrLetsNoBoundlessRisePass(
      @ForAll Metric metric, @ForAll("nearlyAmounts") String text) {
    var share = new AcceptedShare("thresholds", 3);
    try {
      Optional<Tolerance> tolerance =
          Thresholds.Rule.parse(Scope.EVERYTHING, metric, text).tolerance();
      if (tolerance.isEmpty()) assertThat(text).isEqualTo("off");
      else {
        assertThat(tolerance.get().verdict(7, 7)).isEqualTo(Verdict.UNCHANGED);
        assertThat(tolerance.get().verdict(7, 1e30)).isEqualTo(Verdict.REGRESSED);
      }
      share.accepted();
    } catch (UserError refused) {
      assertThat(refused).hasMessageContaining("is no threshold for " + metric);
      share.refused();
    }
  }

  @Property(seed = "1", tries = 1000)
  void anAmountIsRefusedOrIsFiniteAndNotNegative(
      @ForAll Metric metric, @ForAll("nearlyAmounts") String text) {
    var share = new AcceptedShare("amounts", 2);
    Optional<Amount> amount = Amount.read(metric, text);
    amount.ifPresent(each -> assertThat(each.value()).isFinite().isNotNegative());
    if (amount.isPresent()) share.accepted();
    else share.refused();
  }
}

package dev.swiftmark.harness.compare;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one series. Its names are the candidate's, where the sides differ.
 *
 * @param ratio candidate over base; absent where base is 0
 * @param interval for the ratio; of no width for exact figures
 * @param gates whether this verdict fails the gate
 * @param pairs how many pairs of forks were taken
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Comparison(
    String benchmark,
    String toolchain,
    String target,
    String runner,
    String optimization,
    String metric,
    String unit,
    List<String> flags,
    List<String> args,
    @Nullable Double base,
    @Nullable Double candidate,
    @Nullable Double ratio,
    List<Double> interval,
    Verdict verdict,
    boolean gates,
    double threshold,
    @Nullable Integer pairs,
    boolean sourceChanged,
    @Nullable String reason) {
  /** As its results give it. */
  public List<Object> series() {
    return List.of(benchmark, metric, toolchain, target, runner, optimization, flags, args);
  }

  /** For ordering: a rise from 0 is larger than any other. */
  double magnitude() {
    if (ratio != null) return Math.abs(Math.log(ratio));
    return verdict == Verdict.REGRESSED ? Double.POSITIVE_INFINITY : 0;
  }

  /** The same verdict, where it is no reason to fail. */
  public Comparison excused(String why) {
    return new Comparison(
        benchmark,
        toolchain,
        target,
        runner,
        optimization,
        metric,
        unit,
        flags,
        args,
        base,
        candidate,
        ratio,
        interval,
        verdict,
        false,
        threshold,
        pairs,
        sourceChanged,
        why);
  }

  public boolean isSampled() {
    return !interval.isEmpty() && !interval.get(0).equals(interval.get(1));
  }
}

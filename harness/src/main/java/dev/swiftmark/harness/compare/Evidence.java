package dev.swiftmark.harness.compare;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.swiftmark.harness.results.Forks;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.targets.Status;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that {@link Judge} takes from one stored result, whichever it is set against. The dashboard's
 * judge.js puts two of these together.
 */
public record Evidence(Terms terms, @Nullable Scatter scatter) {
  public static final Map<String, Double> CONSTANTS =
      Map.of("errorRate", Looks.ERROR_RATE, "assumedDrift", Math.log1p(History.FLOOR));

  /**
   * What many results of a run have in common.
   *
   * @param reference the version of the toolchain that a timing was interleaved with
   * @param threshold for when both sides are exact
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Terms(
      Status status,
      @Nullable String reason,
      boolean timing,
      boolean sampled,
      String machine,
      String method,
      String operations,
      @Nullable String reference,
      Thresholds.Threshold threshold,
      Thresholds.Threshold sampledThreshold) {}

  /**
   * Of the means of the forks, and from run to run.
   *
   * @param variance of the score
   * @param drift absent without enough history
   */
  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  public record Scatter(
      int forks,
      double variance,
      double least,
      double most,
      @Nullable Double drift,
      @Nullable Double driftFreedom) {}

  /** The history must end with this run. */
  public static Evidence of(Result result, Run run, Thresholds thresholds, History history) {
    Terms terms =
        new Terms(
            result.status(),
            result.reason(),
            Judge.isTiming(result),
            result.error() != null,
            Judge.describe(run, result.machine()),
            Judge.methodOf(result),
            String.valueOf(result.details().get("operations")),
            result.reference() == null ? null : result.reference().version(),
            thresholds.of(result.benchmark(), result.target(), result.metric(), false),
            thresholds.of(result.benchmark(), result.target(), result.metric(), true));
    boolean scatters =
        result.measured() && (terms.timing() || terms.sampled() || !result.samples().isEmpty());
    return new Evidence(terms, scatters ? scatter(result, history) : null);
  }

  private static Scatter scatter(Result result, History history) {
    double[] means = Forks.means(result.samples());
    DoubleSummaryStatistics range =
        Arrays.stream(means.length == 0 ? new double[] {result.value()} : means)
            .summaryStatistics();
    History.Drift drift = history.drift(result).orElse(null);
    return new Scatter(
        means.length,
        Estimate.varianceOfMean(means),
        range.getMin(),
        range.getMax(),
        drift == null ? null : drift.move(),
        drift == null ? null : drift.freedom());
  }
}

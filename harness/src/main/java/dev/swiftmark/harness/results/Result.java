package dev.swiftmark.harness.results;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.swiftmark.targets.Status;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One metric of one cell. Anything but {@code ok} has a reason and no score.
 *
 * @param error half the 99.9% interval over the fork means; absent for an exact figure
 * @param samples batch means by fork; absent for an exact figure
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Result(
    @JsonProperty(required = true) String benchmark,
    @JsonProperty(required = true) String toolchain,
    @JsonProperty(required = true) String target,
    @JsonProperty(required = true) String runner,
    @JsonProperty(required = true) String optimization,
    @JsonProperty(required = true) String metric,
    @JsonProperty(required = true) String unit,
    @JsonProperty(required = true) Status status,
    @Nullable Double score,
    @Nullable Double error,
    List<List<Double>> samples,
    @Nullable String reason,
    String machine,
    @Nullable String method,
    List<String> flags,
    List<String> args,
    @Nullable Reference reference,
    Map<String, Object> details) {

  /**
   * A timing over the same program's with a pinned toolchain, whose forks were taken in turns with
   * its own. The machine cancels out, and so does any change to the program's source.
   *
   * @param version as that compiler reports it
   * @param error half the 99.9% interval, as a share of the ratio
   */
  public record Reference(String toolchain, String version, double ratio, double error) {
    public Reference {
      if (toolchain == null || version == null || ratio <= 0 || error < 0)
        throw new IllegalArgumentException(
            "a reference lacks its toolchain, its ratio or its error");
      requireFigures(Stream.of(ratio, error));
    }
  }

  public Result {
    if (Stream.of(benchmark, toolchain, target, runner, optimization, metric, unit, status)
        .anyMatch(Objects::isNull)) {
      throw new IllegalArgumentException("a result lacks a name or its status");
    }
    if (status == Status.OK ? score == null : score != null || reason == null) {
      throw new IllegalArgumentException(
          "a result needs a score if it is ok, and otherwise a reason alone");
    }
    if (score == null && (error != null || reference != null))
      throw new IllegalArgumentException("a result has an error or a reference, and no score");
    // A block can free more objects than it makes.
    if (score != null && score < 0 && !metric.equals("leaks"))
      throw new IllegalArgumentException("a score is negative");
    samples = samples == null ? List.of() : samples.stream().map(List::copyOf).toList();
    if (samples.contains(List.<Double>of()))
      throw new IllegalArgumentException("a fork has no samples");
    requireFigures(Stream.of(score, error));
    for (List<Double> fork : samples) requireFigures(fork.stream());
    flags = flags == null ? List.of() : List.copyOf(flags);
    args = args == null ? List.of() : List.copyOf(args);
    details = details == null ? Map.of() : details;
  }

  /** Equal for the results of one series, and for the verdicts on them. */
  public List<Object> series() {
    return List.of(benchmark, metric, toolchain, target, runner, optimization, flags, args);
  }

  public boolean failed() {
    return status == Status.FAILED || status == Status.TIMEOUT;
  }

  /** No measurement comes near these bounds, and within them no ratio or variance overflows. */
  static void requireFigures(Stream<@Nullable Double> figures) {
    figures.forEach(
        figure -> {
          if (figure == null || figure == 0) return;
          if (Math.abs(figure) > 1e-30 && Math.abs(figure) < 1e30) return;
          throw new IllegalArgumentException(figure + " is no figure that a run can have");
        });
  }

  public boolean measured() {
    return status == Status.OK;
  }

  /** The score of a result that was {@link #measured}. */
  public double value() {
    return requireNonNull(score);
  }

  public Result with(Reference other) {
    return new Result(
        benchmark,
        toolchain,
        target,
        runner,
        optimization,
        metric,
        unit,
        status,
        score,
        error,
        samples,
        reason,
        machine,
        method,
        flags,
        args,
        other,
        details);
  }
}

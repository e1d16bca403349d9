package dev.swiftmark.harness.results;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.swiftmark.harness.series.InSeries;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.binary.Size;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One series in one run. Anything but {@code ok} has a reason and no score.
 *
 * @param error half the 99.9% interval over the fork means; absent for an exact figure
 * @param samples batch means by fork; absent for an exact figure
 * @param blocked whether the figure applies, and only this machine or its counter could not take it
 * @param overFewer for a block whose operations differ, each run's count per operation after 1, 10
 *     and 100 of them
 * @param inTurns what the nightly job found when it measured this again beside earlier nights
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
@JsonAutoDetect(isGetterVisibility = JsonAutoDetect.Visibility.NONE)
@JsonPropertyOrder("series")
public record Result(
    @JsonUnwrapped Series series,
    Unit unit,
    Status status,
    @Nullable Double score,
    @Nullable Double error,
    List<List<Double>> samples,
    @Nullable String reason,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean blocked,
    String machine,
    @Nullable Method method,
    @Nullable Ran ran,
    Map<Long, List<Double>> overFewer,
    @Nullable Reference reference,
    List<InTurns> inTurns,
    Map<String, Object> details)
    implements InSeries {

  /** The details that verdicts depend on. The others are only shown. */
  public enum Detail {
    /** How many operations of a block were counted. */
    OPERATIONS("operations"),
    /** The architecture whose instructions were counted. */
    INSTRUCTION_SET("instructionSet"),
    /** How much more than the score may have leaked, for all that the scan could tell. */
    IN_DOUBT("inDoubt"),
    /** How many calls of a block each fork timed, at least. */
    CALLS("calls"),
    /** The same figure for the block's first call, which the score leaves out. */
    FIRST_CALL("firstCall"),
    /** That call differs so much from the rest that the score may not be what was meant. */
    UNLIKE_FIRST_CALL("unlikeFirstCall"),
    /** The block is asynchronous, and its figures hold each return to the main actor. */
    ON_MAIN_ACTOR("onMainActor"),
    /** What the time of a benchmark of Swift's own suite was multiplied by. */
    LEGACY_FACTOR("legacyFactor"),
    /** How many operations a suite's benchmark does in a second. */
    PER_SECOND("perSecond"),
    /** The time of one operation in single calls of a suite's benchmark, from p0 to p100. */
    PERCENTILES("percentiles"),
    /** How many calls those are of. */
    SINGLE_CALLS("singleCalls"),
    /** The share by which a suite's own code lets the figure change. */
    TOLERATED_SHARE("toleratedShare"),
    /** Likewise, an amount in the figure's unit. */
    TOLERATED_AMOUNT("toleratedAmount"),
    /** It is false where a suite's own code lets the figure change by any amount. */
    GATES("gates"),
    /** The figure is a suite's own, and better where it is larger. */
    PREFERS_LARGER("prefersLarger"),
    /** How many forks are in no score, since the machine was off its best pace. */
    FORKS_SET_ASIDE("forksSetAside"),
    /** How many such forks are in the score all the same, since too few others were had. */
    FORKS_OFF_PACE("forksOffPace"),
    /** The bytes of a size that hold nothing. */
    PADDING(Size.PADDING),
    /** The bytes of a size that come from the program's own modules. */
    OWN(Size.OWN),
    /**
     * The timings of one program that share a round were taken in turns. It is absent for the
     * first.
     */
    ROUND("round"),
    /** A hash of the program's standard output, where that was the same in each run. */
    OUTPUT("output"),
    /** Likewise on a board, whose emulator writes to the same stream. */
    CONSOLE("console"),
    /** The program has only declarations. */
    NOTHING_RAN("nothingRan");

    private final String key;

    Detail(String key) {
      this.key = key;
    }

    public String key() {
      return key;
    }
  }

  /**
   * Hashes of what really ran for a sampled figure.
   *
   * @param program of the program, with its own libraries
   * @param libraries of the toolchain's and the system's files that it loaded
   * @param data of the other files that it read
   */
  public record Ran(String program, String libraries, String data) {
    public Ran {
      if (program == null || libraries == null || data == null)
        throw new IllegalArgumentException("'ran' lacks one of its hashes");
    }
  }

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

  /**
   * This series against an earlier night's program, which was built again and measured beside it.
   *
   * @param run the id of that night
   * @param pairs how many pairs of forks were taken; 0 for figures that are not taken in pairs
   */
  public record InTurns(String run, Interval found, int pairs) {
    public InTurns {
      if (run == null || found == null)
        throw new IllegalArgumentException("'inTurns' lacks its run or its figures");
    }

    /** From a verdict on two figures. */
    public static InTurns of(String run, Comparison verdict) {
      return new InTurns(
          run, requireNonNull(verdict.found()), requireNonNullElse(verdict.pairs(), 0));
    }
  }

  public Result {
    if (Stream.of(series, unit, status).anyMatch(Objects::isNull))
      throw new IllegalArgumentException("a result lacks its unit or its status");
    if (status == Status.OK ? score == null : score != null || reason == null) {
      throw new IllegalArgumentException(
          "a result needs a score if it is ok, and otherwise a reason alone");
    }
    if (score == null && (error != null || reference != null))
      throw new IllegalArgumentException("a result has an error or a reference, and no score");
    // Stored runs may have a block's growth in live objects as its leaks, and that can be negative.
    if (score != null && score < 0 && series.metric() != Metric.LEAKS)
      throw new IllegalArgumentException("a score is negative");
    samples = samples == null ? List.of() : samples.stream().map(List::copyOf).toList();
    overFewer = overFewer == null ? Map.of() : overFewer;
    requireFigures(Stream.of(score, error));
    samples.forEach(Result::requireSamples);
    overFewer.values().forEach(runs -> requireSamples(List.copyOf(runs)));
    inTurns = inTurns == null ? List.of() : List.copyOf(inTurns);
    details = details == null ? Map.of() : details;
    if (score != null
        && details.get(Size.PADDING) instanceof Number padding
        && (padding.longValue() < 0 || padding.doubleValue() > score))
      throw new IllegalArgumentException("a size has more padding than bytes");
  }

  /** Jackson would buffer an unwrapped series and parse it again, which slows every reader. */
  @JsonCreator
  static Result read(
      @JsonProperty("benchmark") @Nullable String benchmark,
      @JsonProperty("parameter") @Nullable String parameter,
      @JsonProperty("toolchain") @Nullable String toolchain,
      @JsonProperty("target") @Nullable String target,
      @JsonProperty("runner") @Nullable String runner,
      @JsonProperty("optimization") @Nullable String optimization,
      @JsonProperty("level") @Nullable String level,
      @JsonProperty("metric") @Nullable Metric metric,
      @JsonProperty("flags") @Nullable List<String> flags,
      @JsonProperty("args") @Nullable List<String> args,
      @JsonProperty("unit") Unit unit,
      @JsonProperty("status") Status status,
      @JsonProperty("score") @Nullable Double score,
      @JsonProperty("error") @Nullable Double error,
      @JsonProperty("samples") List<List<Double>> samples,
      @JsonProperty("reason") @Nullable String reason,
      @JsonProperty("blocked") boolean blocked,
      @JsonProperty("machine") String machine,
      @JsonProperty("method") @Nullable Method method,
      @JsonProperty("ran") @Nullable Ran ran,
      @JsonProperty("overFewer") Map<Long, List<Double>> overFewer,
      @JsonProperty("reference") @Nullable Reference reference,
      @JsonProperty("inTurns") List<InTurns> inTurns,
      @JsonProperty("details") Map<String, Object> details) {
    return new Result(
        Series.read(
            benchmark,
            parameter,
            toolchain,
            target,
            runner,
            optimization,
            level,
            metric,
            flags,
            args),
        unit,
        status,
        score,
        error,
        samples,
        reason,
        blocked,
        machine,
        method,
        ran,
        overFewer,
        reference,
        inTurns,
        details);
  }

  public static Result of(
      Series series,
      Unit unit,
      Figure figure,
      String machine,
      Method method,
      Map<String, ?> details) {
    return new Result(
        series,
        unit,
        Status.OK,
        figure.score(),
        figure.error(),
        figure.samples(),
        null,
        false,
        machine,
        method,
        null,
        Map.of(),
        null,
        List.of(),
        new LinkedHashMap<>(details));
  }

  public static Result of(Series series, Unit unit, NotMeasured failure, String machine) {
    return new Result(
        series,
        unit,
        failure.status(),
        null,
        null,
        List.of(),
        failure.reason(),
        failure.isBlocked(),
        machine,
        null,
        null,
        Map.of(),
        null,
        List.of(),
        Map.of());
  }

  private static void requireSamples(List<Double> values) {
    if (values.isEmpty()) throw new IllegalArgumentException("a fork has no samples");
    requireFigures(values.stream());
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

  public boolean failed() {
    return status == Status.FAILED || status == Status.TIMEOUT;
  }

  public boolean measured() {
    return status == Status.OK;
  }

  public boolean isSampled() {
    return error != null;
  }

  /** As opposed to a count, which can vary from run to run but does not depend on the machine. */
  public boolean isTiming() {
    return isSampled() && metric().isTiming();
  }

  /** The score of a result that was {@link #measured}. */
  public double value() {
    return requireNonNull(score);
  }

  public Figure figure() {
    return new Figure(value(), error, samples);
  }

  public OptionalLong detail(Detail which) {
    return details.get(which.key()) instanceof Number number
        ? OptionalLong.of(number.longValue())
        : OptionalLong.empty();
  }

  /** It is 0 for any figure but a leak that the scan could not settle. */
  public double inDoubt() {
    return details.get(Detail.IN_DOUBT.key()) instanceof Number number ? number.doubleValue() : 0;
  }

  /** Whether it is the time of a block that was too slow for the usual hundred calls in a fork. */
  public boolean hasFewCalls() {
    return detail(Detail.CALLS).stream().anyMatch(calls -> calls < 100);
  }

  /** Whether it is a suite's own figure that is better where it is larger. */
  public boolean prefersLarger() {
    return details.containsKey(Detail.PREFERS_LARGER.key());
  }

  /** What must be equal for two figures to be comparable. */
  public String methodName() {
    return method == null ? "unknown" : method.name();
  }

  public Result in(Series other) {
    return changed(other, ran, overFewer, reference, inTurns);
  }

  public Result with(@Nullable Ran hashes, Map<Long, List<Double>> countsOverFewer) {
    return changed(series, hashes, countsOverFewer, reference, inTurns);
  }

  /** With null, the detail is left out. */
  public Result withDetail(Detail detail, @Nullable Object value) {
    Map<String, Object> more = new LinkedHashMap<>(details);
    more.compute(detail.key(), (key, old) -> value);
    return new Result(
        series, unit, status, score, error, samples, reason, blocked, machine, method, ran,
        overFewer, reference, inTurns, more);
  }

  public Result with(Reference other) {
    return changed(series, ran, overFewer, other, inTurns);
  }

  public Result with(InTurns more) {
    return changed(
        series,
        ran,
        overFewer,
        reference,
        Stream.concat(inTurns.stream(), Stream.of(more)).toList());
  }

  private Result changed(
      Series series,
      @Nullable Ran ran,
      Map<Long, List<Double>> overFewer,
      @Nullable Reference reference,
      List<InTurns> inTurns) {
    return new Result(
        series, unit, status, score, error, samples, reason, blocked, machine, method, ran,
        overFewer, reference, inTurns, details);
  }
}

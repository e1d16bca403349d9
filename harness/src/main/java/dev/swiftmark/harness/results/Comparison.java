package dev.swiftmark.harness.results;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.swiftmark.harness.series.InSeries;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.series.Unit;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one series. Its names are the candidate's, where the sides differ.
 *
 * @param ratio candidate over base; absent where base is 0
 * @param interval for the ratio; of no width for exact figures
 * @param found the same figures whole, which files do not hold
 * @param gates whether this verdict fails the gate
 * @param undecided whether a rise would fail the gate, and one could not be ruled out
 * @param threshold the share of the base by which a figure must change
 * @param tolerance the same as an amount, where it was set as one
 * @param basis what the verdict rests on, where two figures were set against each other
 * @param pairs how many pairs of forks were taken
 * @param edit which part of the source changed; absent if none did, or a run does not say
 * @param remarks what a reader must know of the two programs. None changes the verdict
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Comparison(
    @JsonUnwrapped Series series,
    Unit unit,
    @Nullable Double base,
    @Nullable Double candidate,
    @Nullable Double ratio,
    List<Double> interval,
    @JsonIgnore @Nullable Interval found,
    Verdict verdict,
    boolean gates,
    boolean undecided,
    double threshold,
    @Nullable Double tolerance,
    @Nullable Basis basis,
    @Nullable Integer pairs,
    boolean sourceChanged,
    @Nullable Edit edit,
    List<Remark> remarks,
    @Nullable String reason)
    implements InSeries {
  /** Begins the reason of a series that is missing because the candidate fails. */
  public static final String NEWLY_FAILS = "The candidate newly fails: ";

  public enum Basis {
    EXACT,
    /** Forks of the two sides were taken in pairs. */
    IN_TURNS,
    /** The sides were sampled at different times. */
    APART,
    /** Each side's ratio to the reference toolchain. */
    REFERENCE,
    /** The program, its libraries and its data are the same to the byte. */
    SAME_BYTES,
    /** The same series has a verdict on its instructions. */
    INSTRUCTIONS;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public enum Edit {
    BENCHMARK,
    /** The modules that the benchmark imports. */
    CODE_UNDER_IT,
    BOTH,
    /** No Swift file, but a manifest, a C file, a resource or data. */
    OTHER;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public enum Remark {
    OUTPUT_DIFFERS,
    INPUT_OR_DATA_DIFFERS,
    VARIABLES_DIFFER,
    /** More may have leaked in the candidate than in the base, besides what the figures count. */
    LEAKS_IN_DOUBT,
    /** A side has only declarations. */
    NOTHING_RAN,
    /** A block's first call, which is in no score, is unlike the rest on a side. */
    UNLIKE_FIRST_CALL,
    /** A side's block was too slow for a hundred calls. */
    FEW_CALLS;

    /** Whether it is about one block. The other remarks hold for a whole program. */
    public boolean isOfABlock() {
      return this == UNLIKE_FIRST_CALL || this == FEW_CALLS;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public Comparison {
    remarks = remarks == null ? List.of() : List.copyOf(remarks);
    if (series == null || unit == null || verdict == null)
      throw new IllegalArgumentException("a comparison lacks its unit or its verdict");
    interval = interval == null ? List.of() : List.copyOf(interval);
    if (!interval.isEmpty() && interval.size() != 2)
      throw new IllegalArgumentException("an interval needs two bounds");
  }

  /** The verdict as text gives it, where what fails is not just called missing. */
  public String verdictInWords() {
    boolean fails = verdict == Verdict.MISSING && reason != null && reason.startsWith(NEWLY_FAILS);
    return fails ? "failed" : verdict.toString();
  }

  /** The same series, where the only figure to set it against is of something else, or absent. */
  public Comparison notComparable(@Nullable Double otherBase, boolean wouldGate, String why) {
    return new Comparison(
        series,
        unit,
        otherBase,
        candidate,
        null,
        List.of(),
        null,
        Verdict.NOT_COMPARABLE,
        false,
        wouldGate,
        threshold,
        tolerance,
        null,
        null,
        sourceChanged,
        edit,
        remarks,
        why);
  }

  /** For ordering: a rise from 0 is larger than any other. */
  public double magnitude() {
    if (ratio != null) return Math.abs(Math.log(ratio));
    return verdict == Verdict.REGRESSED ? Double.POSITIVE_INFINITY : 0;
  }

  public boolean isSampled() {
    return !interval.isEmpty() && !interval.get(0).equals(interval.get(1));
  }
}

package dev.swiftmark.harness.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a night fared at the gate. It is stored in the night's run file.
 *
 * @param faults what fails it besides comparisons and budgets, in sentences
 * @param notes what else a reader should know
 * @param absentLanes those that the job required and did not get. They fail the job, and not this
 *     lane
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Night(
    Outcome outcome,
    List<Check> checks,
    List<Breach> overBudget,
    List<String> faults,
    List<String> notes,
    List<String> absentLanes) {

  /** Which earlier night a check is against. */
  public enum Against {
    PREVIOUS("Against the previous run"),
    LAST_WITH_IT("What the previous run lacks, against the last run that has it"),
    PINNED("Against the pinned run"),
    FIRST("Against the first run (a baseline in swiftmark.toml pins another)"),
    FIRST_WITH_IT("What was added since then, against the first run that has it");

    private final String title;

    Against(String title) {
      this.title = title;
    }

    public String title() {
      return title;
    }

    /** Such a check finds a slow climb, where the others find a step. */
    public boolean isBaseline() {
      return this != PREVIOUS && this != LAST_WITH_IT;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /**
   * The night against one earlier night.
   *
   * @param base that night's id
   * @param unchanged how many unchanged series were left out of {@code comparisons}
   * @param decideWith the command that would decide what is undecided
   */
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  public record Check(
      Against against,
      String base,
      Outcome outcome,
      List<Comparison> comparisons,
      int unchanged,
      @Nullable String decideWith) {
    public Check {
      if (against == null || base == null || outcome == null)
        throw new IllegalArgumentException("a check lacks its base or its outcome");
      comparisons = orEmpty(comparisons);
    }

    /** Most series are unchanged or cannot be measured, and would double the size of the file. */
    public Check abridged() {
      // One series of each program stays for each remark on it.
      Set<List<Object>> told = new HashSet<>();
      List<Comparison> kept =
          comparisons.stream()
              .filter(
                  each ->
                      told.addAll(
                              each.remarks().stream()
                                  .map(remark -> List.<Object>of(each.series().program(), remark))
                                  .toList())
                          || each.verdict() != Verdict.UNCHANGED)
              .filter(
                  each ->
                      each.verdict() != Verdict.NOT_COMPARABLE
                          || each.undecided()
                          || each.candidate() != null)
              .toList();
      int leftOut = unchangedIn(comparisons) - unchangedIn(kept);
      return new Check(against, base, outcome, kept, unchanged + leftOut, decideWith);
    }

    private static int unchangedIn(List<Comparison> some) {
      return (int) some.stream().filter(each -> each.verdict() == Verdict.UNCHANGED).count();
    }
  }

  public Night {
    if (outcome == null) throw new IllegalArgumentException("a night lacks its outcome");
    checks = orEmpty(checks);
    overBudget = orEmpty(overBudget);
    faults = orEmpty(faults);
    notes = orEmpty(notes);
    absentLanes = orEmpty(absentLanes);
  }

  /** The night as it is stored: without most of its unchanged series, and with the absent lanes. */
  public Night abridged(List<String> lanesAbsent) {
    return new Night(
        outcome,
        checks.stream().map(Check::abridged).toList(),
        overBudget,
        faults,
        notes,
        lanesAbsent);
  }

  private static <T> List<T> orEmpty(@Nullable List<T> stored) {
    return stored == null ? List.of() : List.copyOf(stored);
  }
}

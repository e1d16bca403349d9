package dev.swiftmark.harness.dashboard;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.swiftmark.harness.results.Account;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the overview: the findings that have one cause, and the way to that cause.
 *
 * @param key equal in each lane that has the same cause
 * @param from the last run without it, by number
 * @param to the first run with it
 * @param toolchains the selectors whose compilers changed between the two, if that bears on it
 * @param rows the verdicts, each as the number of its check and its place there
 * @param breaches places among the night's broken budgets
 */
record Cause(
    String key,
    Kind kind,
    @Nullable Integer from,
    int to,
    List<String> toolchains,
    List<RowReference> rows,
    List<Failure> failures,
    List<Integer> breaches,
    List<ShownAccount> accounts,
    List<String> commands) {
  /** The overview lists them in this order. */
  enum Kind {
    FAILING,
    /** A regression of a program whose source changed. */
    SOURCE,
    /** A regression of an unchanged program under another compiler. */
    COMPILER,
    /** A regression with the same source and compiler. */
    UNEXPLAINED,
    MISSING,
    BUDGET,
    UNDECIDED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record RowReference(int check, int row) {}

  /** A series that fails, and the number of the run in which it began to. */
  record Failure(int series, int since) {}

  record ShownAccount(int series, List<Account.Row> rows, @Nullable String reason) {}
}

package dev.swiftmark.harness.dashboard;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One series in one run. Without a score it is a gap, and has a reason.
 *
 * @param ratio to the reference toolchain
 * @param ratioError as a share of the ratio
 * @param marks what differs from the last time that the series was measured
 * @param inDoubt how much more than the score may have leaked
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
record ChartPoint(
    int run,
    @Nullable Double score,
    @Nullable Float error,
    @Nullable Float ratio,
    @Nullable Float ratioError,
    List<Mark> marks,
    @Nullable String reason,
    @Nullable Float inDoubt) {
  enum Mark {
    TOOLCHAIN,
    SOURCE,
    METHOD,
    /** Only for timings, since nothing else depends on it. */
    MACHINE,
    REFERENCE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}

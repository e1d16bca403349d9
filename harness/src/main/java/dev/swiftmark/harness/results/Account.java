package dev.swiftmark.harness.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.swiftmark.harness.series.InSeries;
import dev.swiftmark.harness.series.Series;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lines and symbols that account for the rise of one series since an earlier night.
 *
 * @param base that night's id
 * @param rows of each kind, the largest change first
 * @param reason why there are no rows
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Account(
    @JsonUnwrapped Series series, String base, List<Row> rows, @Nullable String reason)
    implements InSeries {
  /** The rows of each kind take the same change apart in a way of their own. */
  public enum Kind {
    LINE,
    FUNCTION,
    SYMBOL;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * One part of the change, in the unit of the series.
   *
   * @param name {@code FILE:LINE}, or a function's or a symbol's name
   * @param source the text of that line
   */
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  public record Row(Kind kind, String name, @Nullable String source, double change) {
    public Row {
      if (kind == null || name == null)
        throw new IllegalArgumentException("a row of an account lacks its kind or its name");
      Result.requireFigures(Stream.of(change));
    }
  }

  public Account {
    if (series == null || base == null)
      throw new IllegalArgumentException("an account lacks its series or its base");
    rows = rows == null ? List.of() : List.copyOf(rows);
  }

  public static Account lacking(Series series, String base, String reason) {
    return new Account(series, base, List.of(), reason);
  }
}

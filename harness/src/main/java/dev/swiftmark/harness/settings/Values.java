package dev.swiftmark.harness.settings;

import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.base.UserError;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the values of options that are more than names. */
public final class Values {
  private static final Duration LONGEST = Duration.ofHours(24);
  private static final int MOST_FORKS = 1000;
  private static final int LARGEST_STATUS = 255;

  private Values() {}

  static boolean yesOrNo(String text) {
    return UserError.pick("value", text, List.of(true, false), String::valueOf);
  }

  public static Duration duration(String text) {
    Matcher time =
        Pattern.compile("(\\d{1,9}(?:\\.\\d+)?) ?(ms|s|m|min|h|)")
            .matcher(text.strip().toLowerCase(Locale.ROOT));
    if (time.matches()) {
      int unit =
          switch (time.group(2)) {
            case "ms" -> 1;
            case "m", "min" -> 60_000;
            case "h" -> 3_600_000;
            default -> 1000;
          };
      Duration duration = Duration.ofMillis(Math.round(Double.parseDouble(time.group(1)) * unit));
      if (!duration.isZero() && duration.compareTo(LONGEST) <= 0) return duration;
    }
    throw new UserError(
        "'" + text + "' is not a time from 1ms to 24h. Write one such as 500ms, 30s or 2m.");
  }

  public static int forks(String text) {
    int count = text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
    if (count >= Plan.FEWEST_FORKS && count <= MOST_FORKS) return count;
    throw new UserError(
        "'%s' is not a number of forks from %d to %d."
            .formatted(text, Plan.FEWEST_FORKS, MOST_FORKS));
  }

  static int status(String text) {
    int status = text.strip().matches("\\d{1,3}") ? Integer.parseInt(text.strip()) : -1;
    if (status >= 0 && status <= LARGEST_STATUS) return status;
    throw new UserError("'%s' is not an exit status from 0 to %d.".formatted(text, LARGEST_STATUS));
  }

  static Path path(String text) {
    if (text.isBlank() || text.indexOf(0) >= 0)
      throw new UserError("'" + text + "' is not a path. Name a file, such as data/words.txt.");
    Path path = Path.of(text).normalize();
    return path.toString().isEmpty() ? Path.of(".") : path;
  }

  static Selector pinned(String text) {
    Selector selector = Selector.parse(text, Settings.HERE);
    if (selector instanceof Selector.Official official && !official.version().isExact())
      throw new UserError(
          "The reference must not move, as '" + text + "' does. Name one such as 6.2.3.");
    return selector;
  }

  static Map.Entry<String, String> renaming(String text) {
    String[] names = text.split("=", 2);
    if (names.length < 2 || names[0].isBlank() || names[1].isBlank())
      throw new UserError(
          "'" + text + "' is no renaming. Write OLD=NEW, such as sort/old=sort/new.");
    return Map.entry(names[0].strip(), names[1].strip());
  }
}

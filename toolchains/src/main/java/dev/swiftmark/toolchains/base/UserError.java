package dev.swiftmark.toolchains.base;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;

/**
 * Bad input or set-up. Its message names the cause and the remedy, and is shown without a trace.
 */
public class UserError extends RuntimeException {
  private static final Pattern LACK_OF_ROOM =
      Pattern.compile(
          "(?i)No space left( on device)?|(Dis[ck] )?quota exceeded|File too large|File ?size limit"
              + " exceeded");

  public UserError(String message) {
    super(Secrets.hide(message));
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }

  public static UserError unknown(String kind, String given, Collection<String> valid) {
    String all = valid.size() > 30 ? "" : " Valid: " + String.join(", ", valid) + ".";
    return new UserError(
        "Unknown %s '%s'. Did you mean '%s'?%s".formatted(kind, given, nearest(given, valid), all));
  }

  /** Picks the value of that name, in any letter case. */
  public static <T> T pick(String kind, String given, List<T> values, Function<T, String> name) {
    return values.stream()
        .filter(value -> name.apply(value).equalsIgnoreCase(given.strip()))
        .findFirst()
        .orElseThrow(() -> unknown(kind, given, values.stream().map(name).toList()));
  }

  public static String nearest(String given, Collection<String> valid) {
    String wanted = given.toLowerCase(Locale.ROOT);
    Function<String, String> lower = name -> name.toLowerCase(Locale.ROOT);
    Comparator<String> order =
        Comparator.comparing((String name) -> wanted.length() < 3 || !name.contains(wanted))
            .thenComparing(name -> LevenshteinDistance.getDefaultInstance().apply(wanted, name));
    return valid.stream().min(Comparator.comparing(lower, order)).orElse("");
  }

  /** Java's file exceptions often hold a path and no cause. */
  public static String describe(IOException failure) {
    if (failure instanceof AccessDeniedException)
      return failure.getMessage() + ": permission denied";
    if (failure instanceof NoSuchFileException)
      return failure.getMessage() + ": no such file or folder";
    if (failure instanceof FileAlreadyExistsException)
      return failure.getMessage() + ": a file is in the way";
    return Secrets.hide(
        Objects.requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName()));
  }

  /** A quota and a limit on a file's size count as a full disk. */
  public static boolean isFullDisk(IOException failure) {
    return lackOfRoomIn(describe(failure)).isPresent();
  }

  /** The system's words for a write that found no room, if a message holds them. */
  public static Optional<String> lackOfRoomIn(String message) {
    return LACK_OF_ROOM.matcher(message).results().map(MatchResult::group).findFirst();
  }
}

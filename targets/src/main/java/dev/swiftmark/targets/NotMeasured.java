package dev.swiftmark.targets;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.toolchains.base.Secrets;
import dev.swiftmark.toolchains.base.Unavailable;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;

/** Why there is no figure. It becomes a result, and never stops other cells. */
public final class NotMeasured extends RuntimeException {
  private final Status status;

  public NotMeasured(Status status, String reason) {
    // The reason quotes other programs, whose escape sequences must not reach a terminal.
    super(
        Secrets.hide(reason).replaceAll("\\e\\[[0-9;]*m|[\\p{Cc}&&[^\\n\\t]]", "").strip(),
        null,
        false,
        false);
    this.status = status;
  }

  /** What cannot be had, or goes wrong outside, concerns its own cells, and the others go on. */
  public static <T> T containing(IOSupplier<T> work) throws IOException {
    try {
      return work.get();
    } catch (UserError error) {
      throw new NotMeasured(
          error instanceof Unavailable ? Status.UNSUPPORTED : Status.FAILED, error.getMessage());
    }
  }

  /** For a caller that does not need the reason. */
  public static boolean isPossible(IORunnable attempt) throws IOException {
    try {
      attempt.run();
      return true;
    } catch (NotMeasured lacking) {
      return false;
    }
  }

  public Status status() {
    return status;
  }

  public String reason() {
    return requireNonNull(getMessage());
  }
}

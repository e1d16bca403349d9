package dev.swiftmark.targets;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.toolchains.base.Environment;
import dev.swiftmark.toolchains.base.Secrets;
import dev.swiftmark.toolchains.base.Unavailable;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;

/** Why there is no figure. It becomes a result, and never stops other cells. */
public sealed class NotMeasured extends RuntimeException {
  private final Status status;
  private final boolean blocked;

  public NotMeasured(Status status, String reason) {
    this(status, reason, false);
  }

  private NotMeasured(Status status, String reason, boolean blocked) {
    super(publishable(reason), null, false, false);
    this.status = status;
    this.blocked = blocked;
  }

  /** A reason quotes other programs. It reaches terminals, run files and the published site. */
  private static String publishable(String reason) {
    String plain = Secrets.hide(reason).replaceAll("\\e\\[[0-9;]*m|[\\p{Cc}&&[^\\n\\t]]", "");
    return Secrets.withoutHome(plain, Environment.home()).strip();
  }

  /** The program stopped at a check of Swift's, or of its own. */
  public static final class Trapped extends NotMeasured {
    private final String output;

    public Trapped(String reason, String output) {
      super(Status.FAILED, reason);
      this.output = output;
    }

    /** More of its standard error than the reason quotes. */
    public String output() {
      return output;
    }
  }

  /** For a figure that applies to the program, and that this machine or its counter cannot take. */
  public static NotMeasured blocked(String reason) {
    return new NotMeasured(Status.UNSUPPORTED, reason, true);
  }

  /** What the work finds unsupported is {@linkplain #blocked(String) blocked}. */
  public static <T> T blocking(IOSupplier<T> work) throws IOException {
    try {
      return work.get();
    } catch (NotMeasured lacking) {
      throw lacking.status == Status.UNSUPPORTED ? blocked(lacking.reason()) : lacking;
    }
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

  public boolean isBlocked() {
    return blocked;
  }

  public String reason() {
    return requireNonNull(getMessage());
  }
}

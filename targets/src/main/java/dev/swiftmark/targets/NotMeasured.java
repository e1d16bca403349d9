package dev.swiftmark.targets;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.debian.Kit;
import dev.swiftmark.toolchains.debian.Kits;
import java.io.IOException;
import org.apache.commons.io.function.IORunnable;

/** Why there is no figure. It becomes a result, and never stops other cells. */
public final class NotMeasured extends RuntimeException {
  private final Status status;

  public NotMeasured(Status status, String reason) {
    // The reason quotes other programs, whose escape sequences must not reach a terminal.
    super(reason.replaceAll("\\e\\[[0-9;]*m|[\\p{Cc}&&[^\\n\\t]]", "").strip(), null, false, false);
    this.status = status;
  }

  /** A kit that cannot be had makes its cells unsupported, and the others go on. */
  public static Kit.Found require(Kits kits, Kit kit) throws IOException {
    try {
      return kits.require(kit);
    } catch (UserError error) {
      throw new NotMeasured(Status.UNSUPPORTED, error.getMessage());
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

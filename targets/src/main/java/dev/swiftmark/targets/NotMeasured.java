package dev.swiftmark.targets;

import static java.util.Objects.requireNonNull;

/** Why there is no figure. It becomes a result, and never stops other cells. */
public final class NotMeasured extends RuntimeException {
  private final Status status;

  public NotMeasured(Status status, String reason) {
    // The reason quotes other programs, whose escape sequences must not reach a terminal.
    super(reason.replaceAll("\\e\\[[0-9;]*m|[\\p{Cc}&&[^\\n\\t]]", "").strip(), null, false, false);
    this.status = status;
  }

  public Status status() {
    return status;
  }

  public String reason() {
    return requireNonNull(getMessage());
  }
}

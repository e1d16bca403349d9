package dev.swiftmark.toolchains.download;

import dev.swiftmark.toolchains.base.UserError;

/** The server answered, and has no such file. */
public final class NotPublished extends UserError {
  NotPublished(String message) {
    super(message);
  }
}

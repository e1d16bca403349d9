package dev.swiftmark.toolchains.base;

/** Something that cannot be had here at all, as opposed to an attempt to get it that failed. */
public final class Unavailable extends UserError {
  public Unavailable(String message) {
    super(message);
  }
}

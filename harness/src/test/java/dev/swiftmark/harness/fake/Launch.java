package dev.swiftmark.harness.fake;

import org.jspecify.annotations.Nullable;

/**
 * One start of a made-up program.
 *
 * @param block the one that it counted or timed, or null if it ran to its end
 * @param operations how many of the block's it counted, and otherwise 0
 * @param number how many launches of the same program there were before it
 */
public record Launch(
    FakeProgram program,
    String toolchain,
    Purpose purpose,
    @Nullable String block,
    long operations,
    int number) {
  public enum Purpose {
    /** The counted build ran. */
    COUNT,
    /** The counted build ran a block's first call alone. */
    FIRST_CALL,
    /** A fresh copy ran, as it does for a sample. */
    FORK,
    /** The run listed the blocks, or was a trial. */
    OTHER
  }
}

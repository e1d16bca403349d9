package dev.swiftmark.targets.run;

/** What a process does with its {@code benchmark} blocks; blocks.c reads it. */
public record Task(String text) {
  /** Runs the program to its end, and reports its blocks in place of running them. */
  public static final Task LIST = new Task("l");

  /** A batch lasts at least so many nanoseconds, or on a board instructions. */
  public static Task time(int block, long batch, int batches) {
    return new Task("t " + block + " " + batch + " " + batches);
  }

  /** With 0 operations, the program chooses how many. */
  public static Task count(int block, long operations) {
    return new Task("c " + block + " " + operations);
  }
}

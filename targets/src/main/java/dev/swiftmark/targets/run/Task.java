package dev.swiftmark.targets.run;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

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

  /** As {@link #count}, and it also reports the counts after 1, 10 and 100 operations. */
  public static Task countInStages(int block, long operations) {
    return new Task(count(block, operations).text + " 1");
  }

  /** Calls the same block, for 20 ms, in a build that has no counter. */
  public Task uncounted() {
    return new Task(text.replaceFirst("^c (\\S+).*", "t $1 20000000 1"));
  }

  /** What a program with the full runtime gets. It is fixed, as it changes timings and counts. */
  public SortedMap<String, String> environment() {
    // Symbolicating a crash can take long enough to look like a hang.
    return new TreeMap<>(
        Map.of(
            "SWIFT_DETERMINISTIC_HASHING",
            "1",
            "SWIFT_BACKTRACE",
            "enable=no",
            "SWIFTMARK_TASK",
            text));
  }
}

package dev.swiftmark.targets.run;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;

/** What a process does with its {@code benchmark} blocks; blocks.c reads it. */
public record Task(String text) {
  /** Runs the program to its end, and reports its blocks in place of running them. */
  public static final Task LIST = new Task("l");

  /**
   * Lengths are in nanoseconds, or on a board instructions.
   *
   * @param batch how long a batch lasts at least
   * @param budget how long the batches may take in all to give a slow block enough calls
   */
  public static Task time(Block block, long batch, int batches, long budget) {
    return new Task("t " + block.id() + " " + batch + " " + batches + " " + budget);
  }

  /** With 0 operations, the program chooses how many. */
  public static Task count(Block block, long operations) {
    return new Task("c " + block.id() + " " + operations);
  }

  /** As {@link #count}, and it also reports the counts after 1, 10 and 100 operations. */
  public static Task countInStages(Block block, long operations) {
    return new Task(count(block, operations).text + " 1");
  }

  /** Calls the same block, for 20 ms, in a build that has no counter. */
  public Task uncounted() {
    return new Task(text.replaceFirst("^c (\\S+).*", "t $1 20000000 1"));
  }

  /** Counts the first call alone, as if the block were cold. */
  public static Task countFirstCall(Block block) {
    return new Task(count(block, 1).text + " 0 1");
  }

  /** Serves each task in a copy of one process, as far as the program can be copied. */
  public static Task sharing(Duration limitOfEach, List<Task> tasks) {
    return new Task(
        "s "
            + limitOfEach.toMillis()
            + tasks.stream().map(task -> "," + task.text).collect(joining()));
  }

  /** The ID of the block that it measures, if that is a single one. */
  public OptionalLong block() {
    return text.startsWith("t ") || text.startsWith("c ")
        ? OptionalLong.of(Long.parseLong(text.split(" ", -1)[1]))
        : OptionalLong.empty();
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

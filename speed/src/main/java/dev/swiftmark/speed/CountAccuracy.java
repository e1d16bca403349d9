package dev.swiftmark.speed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;

/** Programs whose counts vary, each against itself. Only a pass is no alarm. */
final class CountAccuracy {
  private static final int TRIALS = 100;
  private static final List<String> COUNTS =
      List.of("--metric", "allocations,mallocs,retains", "--target", "linux-static");

  /** Of all counts that vary, a coin's toss is the likeliest to look exact. */
  private static final String COIN =
      """
      final class Message {}
      nonisolated(unsafe) var last: Message?
      for _ in 0..<Int.random(in: 10...11) { last = Message() }
      print(last == nil)
      """;

  private static final String TASKS =
      """
      actor Total { var value = 0; func add() { value += 1 } }
      let total = Total()
      await withTaskGroup(of: Void.self) { group in
        for _ in 0..<100 { group.addTask { await total.add() } }
      }
      print(await total.value)
      """;

  private record Tally(String what, List<Integer> statuses, double seconds) implements Row {
    @Override
    public List<String> cells() {
      int failed = Collections.frequency(statuses, 1);
      String detail =
          "false alarms, %s (%d undecided, median %.1f s)"
              .formatted(what, Collections.frequency(statuses, 4), seconds);
      return List.of(
          detail,
          failed + " of " + statuses.size(),
          "",
          "",
          "<= 1%",
          failed * 100 <= statuses.size() ? "met" : "MISSED");
    }
  }

  private CountAccuracy() {}

  static List<Row> falseAlarms(Lab lab) throws IOException {
    Files.writeString(lab.folder().resolve("coin.swift"), COIN);
    Files.writeString(lab.folder().resolve("tasks.swift"), TASKS);
    return List.of(
        tally(
            "random counts",
            () -> compare(lab, "coin.swift", "coin.swift", "--toolchain", lab.selector(), COUNTS)),
        tally(
            "counts of tasks",
            () ->
                compare(lab, "tasks.swift", "tasks.swift", "--toolchain", lab.selector(), COUNTS)),
        tally(
            "random counts, stored",
            () -> compare(lab, stored(lab, "base.json"), stored(lab, "candidate.json"))));
  }

  private static Row tally(String what, IOSupplier<Integer> comparison) throws IOException {
    List<Integer> statuses = new ArrayList<>();
    List<Double> seconds = new ArrayList<>();
    for (int i = 0; i < TRIALS; i++) {
      long start = System.nanoTime();
      statuses.add(comparison.get());
      seconds.add((double) (System.nanoTime() - start) / 1e9);
    }
    return new Tally(what, statuses, Lab.median(seconds));
  }

  private static Path stored(Lab lab, String name) throws IOException {
    return Files.writeString(
        lab.folder().resolve(name),
        lab.output(
            lab.swiftmark("run", "coin.swift", "--toolchain", lab.selector(), "--format", "json")
                .with(COUNTS)));
  }

  private static int compare(Lab lab, Object... arguments) throws IOException {
    return Accuracy.compared(lab, lab.swiftmark("compare").with(arguments)).status();
  }
}

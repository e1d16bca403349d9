package dev.swiftmark.speed;

import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.SearchPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What a count of instructions costs, and how small a change it finds. */
final class Instructions {
  private static final int ROUNDS = 3;
  private static final int TRIALS = 100;
  private static final String FILE = "words.swift";
  private static final List<String> OPTIONS =
      List.of("--target", "linux-static", "--metric", "instructions");

  /** Each of its rounds does the same work, with strings, a dictionary and a sort. */
  private static final String PROGRAM =
      """
      var total = 0
      for _ in 0..<%d {
        var counts: [String: Int] = [:]
        for number in 0..<%d { counts["word number \\(number %% 97) of many", default: 0] += 1 }
        total &+= counts.keys.sorted().count
      }
      print(total)
      """;

  private record Tally(String what, int times, int aim) implements Row {
    @Override
    public List<String> cells() {
      return List.of(
          what, times + " of " + TRIALS, "", "", "= " + aim, times == aim ? "met" : "MISSED");
    }
  }

  private Instructions() {}

  static List<Ratio> cost(Lab lab) throws IOException {
    Path valgrind =
        SearchPath.find("valgrind")
            .orElseThrow(
                () ->
                    new UserError("This goal needs Valgrind. Run: sudo apt-get install valgrind"));
    Command bare = Command.of(lab.folder().resolve("words"));
    int rounds = 500;
    // The second build is of a size that runs for half a second on this machine.
    build(lab, rounds);
    build(lab, (int) (rounds * 0.5 / lab.seconds(bare)));
    Command peer =
        Command.of(valgrind, "--tool=callgrind", "--cache-sim=yes", bare.words())
            .withEnvironment(Map.of("SWIFT_DETERMINISTIC_HASHING", "1"));
    lab.output(lab.measure(FILE, OPTIONS));
    List<Double> ours = new ArrayList<>();
    List<Double> theirs = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      ours.add(lab.seconds(lab.measure(FILE, OPTIONS)));
      theirs.add(lab.seconds(peer));
    }
    return List.of(
        Ratio.atMost(
            0.33,
            "instructions of half a second, against callgrind",
            Lab.median(ours),
            Lab.median(theirs),
            "s"));
  }

  private static void build(Lab lab, int rounds) throws IOException {
    Files.writeString(lab.folder().resolve(FILE), PROGRAM.formatted(rounds, 2000));
    lab.output(lab.bareSwiftc(FILE, "-static-executable", "-o", "words"));
  }

  static List<Row> detection(Lab lab) throws IOException {
    Process busy = new ProcessBuilder("sh", "-c", "while :; do :; done").start();
    try {
      int found = 0;
      int alarms = 0;
      Path earlier = stored(lab, 500, "first.json");
      for (int trial = 0; trial < TRIALS; trial++) {
        Path base = stored(lab, 500, "base" + trial + ".json");
        if (status(lab, base, stored(lab, 501, "more.json")) == 1) found++;
        if (status(lab, earlier, base) != 0) alarms++;
        earlier = base;
      }
      return List.of(
          new Tally("0.2% more work found, from stored runs, beside a busy process", found, TRIALS),
          new Tally("false alarms, in the same way", alarms, 0));
    } finally {
      busy.destroyForcibly();
    }
  }

  private static Path stored(Lab lab, int rounds, String name) throws IOException {
    Files.writeString(lab.folder().resolve(FILE), PROGRAM.formatted(rounds, 20));
    return Files.writeString(
        lab.folder().resolve(name), lab.output(lab.measure(FILE, OPTIONS, "--format", "json")));
  }

  private static int status(Lab lab, Path base, Path candidate) throws IOException {
    return Accuracy.compared(
            lab, lab.swiftmark("compare", base, candidate, "--threshold", "instructions=0.1%"))
        .status();
  }
}

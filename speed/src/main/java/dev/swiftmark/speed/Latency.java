package dev.swiftmark.speed;

import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IORunnable;

/** How long a user waits, against the bare compiler on the same file. */
final class Latency {
  private static final int ROUNDS = 7;
  private static final String FILE = "dogs.swift";
  private static final List<String> ONE_TARGET = List.of(FILE, "--target", "linux-dynamic");
  private static final double NO_AIM = Double.POSITIVE_INFINITY;
  private static final String EXACT =
      "size,size-deployed,retains,releases,allocations,arc-noops,leaks,mallocs,allocated-bytes";

  /** It calls the runtime far more often than the lab's program does, so counting it costs more. */
  private static final String WITH_STRINGS =
      """
      var counts: [String: Int] = [:]
      for number in 0..<20_000 { counts["a rather long key \\(number %% 500)", default: %d] += 1 }
      print(counts.keys.sorted().joined(separator: " ").utf8.count)
      """;

  private Latency() {}

  static List<Ratio> firstResult(Lab lab) throws IOException {
    lab.newProgram("dogs");
    IORunnable emptyCaches = () -> FileUtils.deleteDirectory(lab.home().cache().root().toFile());
    return List.of(
        against(lab, 8, "first result, caches empty", emptyCaches, lab.measure(ONE_TARGET)),
        against(lab, NO_AIM, "the same on three targets", emptyCaches, lab.measure(FILE)));
  }

  static List<Ratio> afterAnEdit(Lab lab) throws IOException {
    lab.newProgram("dogs");
    Command run = lab.measure(ONE_TARGET, "--metric", "launch,size,retains,releases,allocations");
    String what = "from an edit to launch, size and counts";
    return List.of(
        against(lab, 2.5, what, () -> lab.newProgram("dogs"), run),
        against(lab, 2.5, "the same with strings", () -> newProgramWithStrings(lab), run));
  }

  static List<Ratio> nothingChanged(Lab lab) throws IOException {
    Command run = lab.measure(ONE_TARGET, "--metric", EXACT);
    Command threeTargets = lab.measure(FILE, "--metric", EXACT);
    lab.newProgram("dogs");
    Ratio plain = against(lab, 1, "exact metrics again", () -> {}, run);
    Ratio three = against(lab, NO_AIM, "the same on three targets", () -> {}, threeTargets);
    newProgramWithStrings(lab);
    return List.of(plain, three, against(lab, 1, "the same with strings", () -> {}, run));
  }

  private static void newProgramWithStrings(Lab lab) throws IOException {
    Files.writeString(
        lab.folder().resolve(FILE), WITH_STRINGS.formatted(System.nanoTime() % 1_000_000_007));
  }

  private static Ratio against(Lab lab, double most, String what, IORunnable before, Command run)
      throws IOException {
    Command bare = lab.bareSwiftc(FILE);
    lab.output(bare);
    lab.output(run);
    List<Double> ours = new ArrayList<>();
    List<Double> theirs = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      before.run();
      ours.add(lab.seconds(run));
      theirs.add(lab.seconds(bare));
    }
    return Ratio.atMost(most, what, Lab.median(ours), Lab.median(theirs), "s");
  }
}

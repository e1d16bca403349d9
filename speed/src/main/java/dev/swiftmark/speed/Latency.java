package dev.swiftmark.speed;

import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IORunnable;

/** S1 to S3: how long a user waits, against the bare compiler on the same file. */
final class Latency {
  private static final int ROUNDS = 7;
  private static final String FILE = "dogs.swift";
  private static final List<String> ONE_TARGET = List.of(FILE, "--target", "linux-dynamic");

  private Latency() {}

  static List<Ratio> firstResult(Lab lab) throws IOException {
    IORunnable emptyCaches = () -> FileUtils.deleteDirectory(lab.home().cache().root().toFile());
    return List.of(
        against(
            lab,
            12,
            "S1",
            "first result, caches empty, one target",
            emptyCaches,
            lab.measure(ONE_TARGET)),
        against(
            lab,
            Double.POSITIVE_INFINITY,
            "",
            "the same on three targets",
            emptyCaches,
            lab.measure(FILE)));
  }

  static List<Ratio> afterAnEdit(Lab lab) throws IOException {
    Command run = lab.measure(ONE_TARGET, "--metric", "launch,size,retains,releases,allocations");
    return List.of(
        against(
            lab,
            6,
            "S2",
            "from an edit to launch, size and counts",
            () -> lab.newProgram("dogs"),
            run));
  }

  static List<Ratio> nothingChanged(Lab lab) throws IOException {
    String exact =
        "size,size-deployed,retains,releases,allocations,arc-noops,leaks,mallocs,allocated-bytes";
    return List.of(
        against(
            lab,
            1.5,
            "S3",
            "exact metrics again, one target",
            () -> {},
            lab.measure(ONE_TARGET, "--metric", exact)),
        against(
            lab,
            Double.POSITIVE_INFINITY,
            "",
            "the same on three targets",
            () -> {},
            lab.measure(FILE, "--metric", exact)));
  }

  private static Ratio against(
      Lab lab, double most, String goal, String what, IORunnable before, Command run)
      throws IOException {
    lab.newProgram("dogs");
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
    return Ratio.atMost(most, goal, what, Lab.median(ours), Lab.median(theirs), "s");
  }
}

package dev.swiftmark.speed;

import dev.swiftmark.targets.run.LocalRunner;
import dev.swiftmark.targets.run.Task;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/** What the stopwatch adds, against hyperfine on the same CPU and with the same environment. */
final class Overhead {
  private static final int ROUNDS = 9;

  private Overhead() {}

  static List<Ratio> measure(Lab lab) throws IOException {
    Path hyperfine = Lab.hyperfine();
    Files.writeString(lab.folder().resolve("empty.swift"), "");
    lab.output(lab.bareSwiftc("empty.swift", "-static-executable", "-Xlinker", "-s"));
    String lastCpu =
        lab.output(Command.of("grep", "Cpus_allowed_list", "/proc/self/status"))
            .strip()
            .replaceFirst(".*\\D", "");
    List<Double> ours = new ArrayList<>();
    List<Double> theirs = new ArrayList<>();
    for (int round = 0; round < ROUNDS; round++) {
      String run =
          lab.output(
              lab.measure(
                  "empty.swift",
                  "--target",
                  "linux-static",
                  "--metric",
                  "wall",
                  "--format",
                  "json"));
      ours.add(JsonMapper.shared().readTree(run).at("/results/0/score").asDouble() / 1e6);
      Path copy = Files.copy(lab.folder().resolve("empty"), lab.folder().resolve("empty" + round));
      Command program = LocalRunner.LINUX.start(copy, Task.LIST, List.of());
      lab.output(
          Command.of(
                  "taskset",
                  "-c",
                  lastCpu,
                  hyperfine,
                  "-N",
                  "-w",
                  5,
                  "-r",
                  150,
                  "--export-json",
                  "hyperfine.json",
                  Command.quote(copy.toString()))
              .withEnvironment(program.environment())
              .inheriting("HOME", "TMPDIR"));
      theirs.add(
          JsonMapper.shared()
                  .readTree(lab.folder().resolve("hyperfine.json"))
                  .at("/results/0/mean")
                  .asDouble()
              * 1e3);
    }
    return List.of(
        Ratio.atMost(
            1.05,
            "wall of an empty static program, against hyperfine",
            Lab.median(ours),
            Lab.median(theirs),
            "ms"));
  }
}

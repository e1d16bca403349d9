package dev.swiftmark.speed;

import dev.swiftmark.harness.report.Format;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOFunction;

/** Every command and format, on an input of a usual size and on one ten times as large. */
final class Growth {
  private static final List<String> ONE_TARGET =
      List.of("--target", "linux-dynamic", "--timeout", "5m");
  private static final String COUNTS = "retains,releases,allocations,leaks";

  /** Writes the input for a size of 1 or 10, and returns the arguments that name it. */
  private interface Input extends IOFunction<Integer, List<String>> {}

  private record Figures(String what, Lab.Cost small, Lab.Cost large) implements Row {
    @Override
    public List<String> cells() {
      double time = large.seconds() / small.seconds();
      double memory = large.megabytes() / small.megabytes();
      return List.of(
          what,
          large.toString(),
          small.toString(),
          "%.1f, %.1f".formatted(time, memory),
          "<= 11",
          Math.max(time, memory) <= 11 ? "met" : "MISSED");
    }
  }

  private final Lab lab;
  private final List<Row> rows = new ArrayList<>();

  private Growth(Lab lab) {
    this.lab = lab;
  }

  static List<Row> ofPrograms(Lab lab) throws IOException {
    Growth growth = new Growth(lab);
    lab.output(lab.measure(lab.newProgram("warm"), ONE_TARGET));
    growth.programs();
    return growth.rows;
  }

  static List<Row> ofResults(Lab lab) throws IOException {
    Growth growth = new Growth(lab);
    growth.results();
    return growth.rows;
  }

  private void programs() throws IOException {
    Input lines = size -> file("lines" + size, Inputs.lines(500 * size));
    measure("5,000 lines", lines, "run");
    measure("5,000 lines", lines, "explain");
    measure(
        "5,000 lines",
        lines,
        "compare opt=O opt=Osize --metric size,retains --threshold size=off,retains=off");
    for (String options :
        List.of("--stage ast", "--stage sil", "--stage ir", "--stage asm", "--diff opt=Osize"))
      measure("5,000 lines", lines, "inspect " + options);
    measure("200 files", this::files, "run");
    measure("200 blocks", size -> file("blocks" + size, Inputs.blocks(20 * size)), "run");
    for (String command : List.of("run --metric " + COUNTS, "explain")) {
      measure(
          "10 million live objects",
          size -> file("live" + size, Inputs.liveObjects(1_000_000 * size)),
          command);
      measure(
          "a billion retains",
          size -> file("retains" + size, Inputs.retains(100_000_000 * size)),
          command);
    }
    Input bulk =
        size ->
            Command.of(
                    file("bulk", "print(1)\n"),
                    "-Xswiftc",
                    "-Xlinker",
                    "-Xswiftc",
                    Inputs.objectFile(lab, 10 * size))
                .words();
    measure("a 100 MB binary", bulk, "run");
    measure("a 100 MB binary", bulk, "explain");
  }

  private void results() throws IOException {
    for (int size : List.of(1, 10)) new MadeUpHistory(2000 * size).write(runs(size).folder(), 2);
    Input folder = size -> List.of("--results", runs(size).folder().toString());
    for (Format format : Format.values())
      measure("20,000 results", folder, "report --format " + format.id());
    for (String format : List.of("text", "markdown", "json"))
      measure(
          "20,000 results",
          size -> Command.of(runs(size).list()).words(),
          "compare --threshold size=off,retains=off,allocations=off,leaks=off --format " + format);
    measure("20,000 results", folder, "dashboard");
    Input shard =
        size -> {
          String whole = Files.readString(runs(size).latest());
          Path file = runs(size).folder().resolve("shard.json");
          return List.of(
              Files.writeString(file, whole.replace("\"shard\":null", "\"shard\":\"1/1\""))
                  .toString());
        };
    measure("20,000 results", shard, "merge");
  }

  private RunFiles runs(int size) {
    return new RunFiles(lab.folder().resolve("results" + size));
  }

  private List<String> files(int size) throws IOException {
    for (int i = 0; i < 20 * size; i++) lab.newProgram("files" + size + "/dogs" + i);
    return Command.of("files" + size, "--toolchain", lab.selector(), ONE_TARGET).words();
  }

  private List<String> file(String name, String text) throws IOException {
    Path file = Files.writeString(lab.folder().resolve(name + ".swift"), text);
    return Command.of(file, "--toolchain", lab.selector(), ONE_TARGET).words();
  }

  private void measure(String subject, Input input, String command) throws IOException {
    List<Lab.Cost> costs = new ArrayList<>();
    for (int size : List.of(1, 10)) {
      List<String> arguments = new ArrayList<>(input.apply(size));
      // It runs nothing, and so has no time limit.
      if (command.startsWith("inspect")) arguments.removeAll(ONE_TARGET);
      costs.add(lab.cost(lab.swiftmark(List.of(command.split(" ")), arguments)));
    }
    String shown = command.replaceAll(" --(metric|threshold) \\S+", "");
    Row row = new Figures(subject + ": " + shown, costs.get(0), costs.get(1));
    System.err.println(String.join("  ", row.cells()));
    rows.add(row);
  }
}

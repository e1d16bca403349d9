package dev.swiftmark.speed;

import dev.swiftmark.toolchains.base.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** The share of all cores that is busy from the start of a matrix build to its end. */
final class Utilization {
  private static final int PROGRAMS_PER_CORE = 4;

  private Utilization() {}

  static List<Ratio> measure(Lab lab) throws IOException {
    for (int i = 0; i < PROGRAMS_PER_CORE * Threads.cores(); i++) lab.newProgram("matrix/dogs" + i);
    double[] before = busyAndTotal();
    lab.output(lab.measure("matrix", "--opt", "O,Osize", "--metric", "size"));
    double[] after = busyAndTotal();
    return List.of(
        new Ratio(
            "busy core time in a matrix build, against all",
            after[0] - before[0],
            after[1] - before[1],
            "s",
            0.9,
            Double.POSITIVE_INFINITY));
  }

  /** The kernel's first line: user, nice, system, idle, iowait, irq and softirq, in hundredths. */
  private static double[] busyAndTotal() throws IOException {
    String line = Files.readAllLines(Path.of("/proc/stat")).get(0);
    double[] ticks =
        Pattern.compile("\\s+")
            .splitAsStream(line)
            .skip(1)
            .limit(7)
            .mapToDouble(Double::parseDouble)
            .toArray();
    double total = Arrays.stream(ticks).sum();
    return new double[] {(total - ticks[3] - ticks[4]) / 100, total / 100};
  }
}

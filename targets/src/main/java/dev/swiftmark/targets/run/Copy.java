package dev.swiftmark.targets.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What became of one block in a {@linkplain Task#sharing shared task}; blocks-sharing.h reports it.
 *
 * @param execution as if the block had had a process of its own; empty if it did not get to its end
 * @param wroteFiles whether it changed what later blocks could read
 */
public record Copy(Optional<Execution> execution, boolean wroteFiles) {
  /** By the IDs of their blocks. A block that the process did not serve is absent. */
  public static Map<Long, Copy> allIn(Execution whole) {
    List<Long> writers = whole.all("wrote").stream().map(report -> report.number(0)).toList();
    Map<Long, Copy> copies = new HashMap<>();
    List<Report> own = new ArrayList<>();
    for (Report report : whole.reports()) {
      if (!report.kind().equals("served")) {
        own.add(report);
        continue;
      }
      long block = report.number(0);
      copies.put(block, new Copy(part(whole, own, report.number(1)), writers.contains(block)));
      own.clear();
    }
    return copies;
  }

  private static Optional<Execution> part(Execution whole, List<Report> own, long wall) {
    return own.stream()
        .filter(report -> report.kind().equals("alone"))
        .findFirst()
        .map(
            alone ->
                new Execution(
                    whole.starts(),
                    wall,
                    whole.cpu(),
                    whole.pageFaults(),
                    whole.peakRss(),
                    alone.number(0) != 0,
                    List.copyOf(own),
                    whole.filesRead()));
  }
}

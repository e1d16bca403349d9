package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Run;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The cells of a run. A results folder can also hold runs made by hand, or of other things, and
 * this tells which runs are nights of one job.
 */
public record Coverage(Set<List<String>> cells, boolean byHand) {
  /** By program and not by block, since a program that fails has no blocks. */
  public static Coverage of(Run run) {
    return new Coverage(
        run.results().stream()
            .map(
                each ->
                    List.of(
                        run.source().programOf(each.benchmark()).orElse(each.benchmark()),
                        each.toolchain(),
                        each.target(),
                        each.optimization()))
            .collect(Collectors.toSet()),
        "run".equals(run.command()));
  }

  /** Whether an earlier run shares most of these cells. No night follows a run made by hand. */
  public boolean follows(Coverage earlier) {
    if (earlier.byHand && !byHand) return false;
    long shared = earlier.cells.stream().filter(cells::contains).count();
    return 2 * shared > Math.min(cells.size(), earlier.cells.size()) && 4 * shared > cells.size();
  }
}

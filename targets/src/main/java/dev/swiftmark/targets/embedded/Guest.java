package dev.swiftmark.targets.embedded;

import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Report;
import java.util.List;
import java.util.Optional;

/** What the support files of Wasm modules and boards say about how a program ended. */
public final class Guest {
  public static final String TRAP = "a Swift trap";

  private static final List<String> FAULTS =
      List.of(TRAP, "a hard fault", "a stack overflow", "a full heap");

  private Guest() {}

  /**
   * A board's {@code end} record, which board.c writes.
   *
   * @param launch the instructions from reset until the program could begin
   * @param instructions those from {@code main} to the end
   * @param peakHeap in bytes
   * @param peakStack in bytes
   */
  public record End(long launch, long instructions, long peakHeap, long peakStack) {
    /** Throws {@link dev.swiftmark.targets.NotMeasured} if the run has no such record. */
    public static End of(Execution run) {
      Report end = run.require("end", "It never reported its end.");
      return new End(end.number(0), end.number(1), end.number(2), end.number(3));
    }
  }

  public static Optional<String> fault(List<Report> reports) {
    return reports.stream()
        .filter(report -> report.kind().equals("fault") && !report.numbers().isEmpty())
        .map(report -> FAULTS.get(Math.floorMod(report.number(0), FAULTS.size())) + address(report))
        .findFirst();
  }

  private static String address(Report fault) {
    return fault.number(0) > 1 || fault.numbers().size() < 2
        ? ""
        : " at 0x" + Long.toHexString(fault.number(1));
  }
}

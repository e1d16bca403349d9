package dev.swiftmark.targets.embedded;

import dev.swiftmark.targets.run.Report;
import java.util.List;
import java.util.Optional;

/** What the support files of Wasm modules and boards say about how a program ended. */
public final class Guest {
  private static final List<String> FAULTS =
      List.of("a Swift trap", "a hard fault", "a stack overflow", "a full heap");

  private Guest() {}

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

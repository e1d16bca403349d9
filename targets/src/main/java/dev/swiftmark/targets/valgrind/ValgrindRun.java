package dev.swiftmark.targets.valgrind;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.run.Block;
import dev.swiftmark.targets.run.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one run under Valgrind left. Every way to read it first checks a loop of known length.
 *
 * @param folder holds Valgrind's files, on this machine
 */
public record ValgrindRun(List<Report> reports, Path folder) {
  /** Such as "glibc 2.36". */
  public String cLibrary() {
    return start().text();
  }

  /** For {@link Valgrind.Mode#PROGRAM}. */
  public Executed fromMainToExit() throws IOException {
    Report before = require("before-main");
    Executed executed =
        Executed.in(file(start().number(0), "")).minus(Executed.in(file(before.number(0), "")));
    requireSpin(executed);
    return executed;
  }

  /** For {@link Valgrind.Mode#PROGRAM_WITH_CALLS}. */
  public CostFile callsFromMainToExit() throws IOException {
    CostFile calls = file(start().number(0), "");
    requireSpin(Executed.in(calls));
    return calls;
  }

  /** For the modes of a block. It is empty if this run did not count the block to its end. */
  public Optional<CountedBlock> counted(Block block) throws IOException {
    if (about(block, "counted").isEmpty()) return Optional.empty();
    List<Report> reports = about(block, "counted-batch");
    long process = reports.get(0).number(2);
    List<CountedBlock.Batch> batches = new ArrayList<>();
    long part = 1;
    for (Report batch : reports) {
      List<CostFile.Cost> costs = new ArrayList<>();
      while (part < batch.number(3)) costs.addAll(file(process, "." + ++part).costs());
      batches.add(new CountedBlock.Batch(batch.number(1), new CostFile(costs)));
    }
    requireSpin(Executed.in(batches.get(0).costs()));
    return Optional.of(CountedBlock.withoutLoopEnds(Executed.in(file(process, ".1")), batches));
  }

  /** Whether the block's warm-up outlasted the patience that it was given. */
  public boolean gaveUp(Block block) {
    return !about(block, "too-slow").isEmpty();
  }

  private List<Report> about(Block block, String kind) {
    return all(kind).filter(each -> each.number(0) == block.id()).toList();
  }

  private Report start() {
    return require("valgrind");
  }

  private Report require(String kind) {
    return all(kind)
        .findFirst()
        .orElseThrow(() -> NotMeasured.blocked("It did not reach main under Valgrind."));
  }

  private Stream<Report> all(String kind) {
    return reports.stream().filter(report -> report.kind().equals(kind));
  }

  private CostFile file(long process, String part) throws IOException {
    Path file = folder.resolve(process + part);
    if (!Files.exists(file))
      throw NotMeasured.blocked(
          "Valgrind left no count, as when a program replaces itself with another.");
    try {
      return CostFile.read(file);
    } catch (IOException unreadable) {
      throw NotMeasured.blocked(
          "Valgrind's count cannot be read: "
              + unreadable.getMessage()
              + ". Check that its disk has room.");
    }
  }

  private void requireSpin(Executed executed) {
    long expected = start().number(1);
    if (executed.spin() != expected)
      throw NotMeasured.blocked(
          "Valgrind failed its check: for a loop of %d instructions it gave %d. Try another Valgrind."
              .formatted(expected, executed.spin()));
  }
}

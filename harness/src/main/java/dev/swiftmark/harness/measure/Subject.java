package dev.swiftmark.harness.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.run.Report;
import dev.swiftmark.targets.run.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a result is about: a whole program, or one of its {@code benchmark} blocks.
 *
 * @param block its place among the program's blocks, or -1 for the program
 */
record Subject(Cell cell, Kind kind, String name, int block) {
  /** The sampler passes on no more reports than twice this. */
  private static final int MOST_BLOCKS = 10_000;

  /** A record of support.h has room for two bytes more, so a name that it cut is over this. */
  private static final int MOST_NAME_BYTES = 460;

  enum Kind {
    PLAIN_PROGRAM,
    PROGRAM_WITH_BLOCKS,
    BLOCK
  }

  static Subject program(Cell cell, boolean hasBlocks) {
    return new Subject(
        cell,
        hasBlocks ? Kind.PROGRAM_WITH_BLOCKS : Kind.PLAIN_PROGRAM,
        cell.benchmark().name(),
        -1);
  }

  static Subject block(Cell cell, int index, String name) {
    return new Subject(cell, Kind.BLOCK, cell.benchmark().name() + "/" + name, index);
  }

  Task countingTask(long operations) {
    return kind == Kind.BLOCK ? Task.count(block, operations) : Task.LIST;
  }

  /** Runs the untouched program to its end. One that cannot get there has no run-time figures. */
  static List<Subject> allOf(Cell cell, Workbench workbench) throws IOException {
    List<Report> blocks = workbench.firstRun(cell).all("block");
    if (blocks.size() > MOST_BLOCKS) {
      throw new NotMeasured(
          Status.FAILED, "It has more than " + MOST_BLOCKS + " benchmark blocks. Split the file.");
    }
    List<Subject> subjects = new ArrayList<>(List.of(program(cell, !blocks.isEmpty())));
    Set<String> names = new HashSet<>();
    for (Report block : blocks) {
      if (block.text().getBytes(UTF_8).length > MOST_NAME_BYTES) {
        throw new NotMeasured(
            Status.FAILED,
            "The name of the block '%.40s…' is longer than %d bytes. Shorten it."
                .formatted(block.text(), MOST_NAME_BYTES));
      }
      if (!names.add(block.text())) {
        throw new NotMeasured(
            Status.FAILED,
            "Two benchmark blocks are named '" + block.text() + "'. Give each its own name.");
      }
      subjects.add(block(cell, names.size() - 1, block.text()));
    }
    return subjects;
  }
}

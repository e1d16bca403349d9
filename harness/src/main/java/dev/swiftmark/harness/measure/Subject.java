package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;

/**
 * What a result is about: a whole program, or one of its {@code benchmark} blocks.
 *
 * @param block its place among the program's blocks, or -1 for the program
 */
record Subject(Cell cell, Kind kind, String name, int block) {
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
}

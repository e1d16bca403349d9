package dev.swiftmark.targets.build;

/** One program is linked in several ways, so that no measurement disturbs another. */
public enum Variant {
  /** Nothing added: for size and time. */
  PLAIN,
  /** Reports when main begins, and ends there. */
  LAUNCH,
  /** Counts ARC operations and allocations. */
  COUNTED,
  /** Counts too, by source line. */
  TRACED,
  /** Marks what Valgrind is to count, and keeps its symbols. */
  FOR_VALGRIND,
  /** Has its system calls counted. */
  FOR_SYSCALLS,
  /** Reads its context switches, and a suite's custom metrics. */
  FOR_USAGE,
  /** The same code as the plain program's, with line tables. It is read, and never run. */
  WITH_LINES,
  /** Samples its own stacks, and keeps its symbols and line tables. */
  PROFILED,
  /** The plain program, with its symbols. */
  UNSTRIPPED;

  public boolean counts() {
    return this == COUNTED || this == TRACED;
  }

  public boolean wrapsMain() {
    return this == LAUNCH || this == FOR_VALGRIND || this == PROFILED || counts();
  }

  public boolean hasLineTables() {
    return this == WITH_LINES || this == PROFILED;
  }
}

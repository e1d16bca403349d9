package dev.swiftmark.harness.fake;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** Says how a made-up program behaves. A test can change that between two commands. */
public final class FakeProgram {
  private final Path source;
  final List<String> blocks;
  ToLongFunction<Launch> allocations = launch -> 3;
  ToLongFunction<Launch> nanoseconds = launch -> 20_000_000;
  ToLongFunction<Launch> output = launch -> 0;
  Function<Launch, Conditions> conditions = launch -> Conditions.QUIET;
  long setUpNanoseconds;
  OptionalLong firstCall = OptionalLong.empty();
  Predicate<String> canBeCopiedAt = block -> true;
  Predicate<Launch> writesFiles = launch -> false;
  long extraReleases;
  long affordableOperations = 1000;
  List<Path> filesRead = List.of();
  Predicate<Launch> crashes = launch -> false;
  Predicate<Launch> hangs = launch -> false;

  FakeProgram(Path source, List<String> blocks) {
    this.source = source;
    this.blocks = blocks;
  }

  /** What names it on the command line. */
  public String path() {
    return source.toString();
  }

  /** For a block, the figure is one operation's. It releases as many objects. */
  public FakeProgram allocating(ToLongFunction<Launch> count) {
    allocations = count;
    return this;
  }

  /** For a block, the figure is one operation's. The fake sampler adds 0.2% of noise. */
  public FakeProgram taking(ToLongFunction<Launch> time) {
    nanoseconds = time;
    return this;
  }

  /** Has each of its blocks report a first call of so many nanoseconds. */
  public FakeProgram takingAtFirst(long time) {
    firstCall = OptionalLong.of(time);
    return this;
  }

  /** Sets what the machine does while a block is timed. */
  public FakeProgram meeting(Function<Launch, Conditions> machine) {
    conditions = machine;
    return this;
  }

  /** Sets how many operations a block counts when the choice is left to it. */
  public FakeProgram affording(long operations) {
    affordableOperations = operations;
    return this;
  }

  /** Makes its counter report releases that did not happen. */
  public FakeProgram miscounting(long releases) {
    extraReleases = releases;
    return this;
  }

  /** The number stands for the hash of its output. */
  public FakeProgram printing(ToLongFunction<Launch> hash) {
    output = hash;
    return this;
  }

  /** Gives it a set-up of a second, which its blocks can share until it starts a thread. */
  public FakeProgram withSlowSetUp(Predicate<String> hasOneThreadAtBlock) {
    setUpNanoseconds = 1_000_000_000;
    canBeCopiedAt = hasOneThreadAtBlock;
    return this;
  }

  public FakeProgram writingFiles(Predicate<Launch> when) {
    writesFiles = when;
    return this;
  }

  public FakeProgram reading(Path... files) {
    filesRead = List.of(files);
    return this;
  }

  public FakeProgram crashing(Predicate<Launch> when) {
    crashes = when;
    return this;
  }

  /** Such a launch is reported as timed out, and nothing waits for it. */
  public FakeProgram hanging(Predicate<Launch> when) {
    hangs = when;
    return this;
  }

  @Override
  public String toString() {
    return source.getFileName().toString();
  }
}

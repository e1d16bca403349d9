package dev.swiftmark.harness.fake;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Prints the records that sampler.c would for a made-up program, and notes each launch. */
final class FakeSampler {
  private static final int SIGSEGV = 11;
  private static final int TIMED_OUT = 1;
  private static final double NOISE = 0.002;
  private static final double PACE_NANOSECONDS = 6000;

  final List<FakeProgram> programs = new ArrayList<>();
  final List<Launch> launches = new ArrayList<>();
  Predicate<Launch> kills = launch -> false;
  boolean counterIsRight = true;

  private boolean hashesOutput;
  private final Random noise = new Random(1);
  private final StringBuilder records = new StringBuilder();

  /** The command's words are those that {@code Sampler.run} gives. */
  synchronized String run(Command command) throws IOException {
    List<String> words = new ArrayList<>(command.words());
    hashesOutput = words.contains("-o");
    while (words.get(1).startsWith("-")) words.subList(1, 3).clear();
    FakeCompiler.Product product = FakeCompiler.Product.at(Path.of(words.get(9)));
    String text = requireNonNull(command.environment().get("SWIFTMARK_TASK"));
    String[] task = text.split(" ", -1);
    records.setLength(0);
    if (task[0].equals("s")) return share(product, text, words.contains("fresh"));
    for (int left = Integer.parseInt(words.get(3)); left > 0; left--) {
      if (product.program().isEmpty()) probe();
      else report(begin(product, task, words.contains("fresh")), task, words.contains("watch"));
    }
    return records.toString();
  }

  /** Serves the tasks as blocks-sharing.h does. Each copy counts as a launch. */
  private String share(FakeCompiler.Product product, String tasks, boolean fresh)
      throws IOException {
    FakeProgram program = programs.get(product.program().orElseThrow());
    for (String[] task :
        Stream.of(tasks.split(",", -1))
            .skip(1)
            .map(each -> each.split(" ", -1))
            .sorted(comparingInt(each -> Integer.parseInt(each[1])))
            .toList()) {
      int block = Integer.parseInt(task[1]);
      if (!program.canBeCopiedAt.test(program.blocks.get(block))) break;
      Launch launch = begin(product, task, fresh);
      measure(launch, task);
      if (!program.crashes.or(program.hangs).test(launch)) print("alone", "", 1);
      print("served", "", block, timeOf(launch));
      if (!program.writesFiles.test(launch)) continue;
      print("wrote", "", block);
      break;
    }
    exit(0, program.setUpNanoseconds);
    return records.toString();
  }

  private void probe() {
    print("block", "at exit: allocations=1", 0, 0, 0, 0);
    counts("counts", 0, counterIsRight ? 1 : 2, 0);
    exit(0, 1_000_000);
  }

  private Launch begin(FakeCompiler.Product product, String[] task, boolean fresh)
      throws IOException {
    FakeProgram program = programs.get(product.program().orElseThrow());
    long operations = task[0].equals("c") ? Long.parseLong(task[2]) : 0;
    Launch launch =
        new Launch(
            program,
            product.toolchain(),
            product.counts()
                ? (task.length > 4 ? Launch.Purpose.FIRST_CALL : Launch.Purpose.COUNT)
                : fresh ? Launch.Purpose.FORK : Launch.Purpose.OTHER,
            task.length > 1 ? program.blocks.get(Integer.parseInt(task[1])) : null,
            task[0].equals("c") && operations == 0 ? program.affordableOperations : operations,
            (int) launches.stream().filter(earlier -> earlier.program() == program).count());
    if (kills.test(launch)) throw new FakeMachine.Killed();
    launches.add(launch);
    return launch;
  }

  private void report(Launch launch, String[] task, boolean watched) {
    FakeProgram program = launch.program();
    if (launch.block() == null)
      for (String name : program.blocks)
        print("block", name, program.blocks.indexOf(name), 0, 0, program.setUpNanoseconds);
    measure(launch, task);
    if (hashesOutput) print("output", "", program.output.applyAsLong(launch));
    if (watched) {
      program.filesRead.forEach(file -> print("read", file.toUri().getRawPath()));
      print("watched", "", 1, 0, program.filesRead.size());
    }
    if (program.hangs.test(launch)) print("exit", "", TIMED_OUT, 0, 0, 0, 0, 0, 0, 0, 1, 0);
    else exit(program.crashes.test(launch) ? SIGSEGV : 0, timeOf(launch));
  }

  private void measure(Launch launch, String[] task) {
    FakeProgram program = launch.program();
    if (launch.purpose() == Launch.Purpose.COUNT || launch.purpose() == Launch.Purpose.FIRST_CALL) {
      long each = program.allocations.applyAsLong(launch);
      boolean inStages = task.length > 3;
      for (long stage = 1; inStages && stage < launch.operations() && stage <= 100; stage *= 10)
        counts("stage", stage, each * stage, 0);
      counts(
          "counts",
          launch.operations(),
          each * Math.max(1, launch.operations()),
          program.extraReleases);
    }
    if (task[0].equals("t")) {
      program.firstCall.ifPresent(time -> print("first", "", 1, time, 0));
      Conditions met = program.conditions.apply(launch);
      for (int left = Integer.parseInt(task[3]); left > 0; left--) {
        long elapsed = Math.round(met.slowness() * 1000 * (double) timeOf(launch)) + met.waited();
        long pace = Math.round(met.slowness() * PACE_NANOSECONDS);
        print("batch", "", 1000, elapsed, 0, met.waited(), met.preemptions(), met.sleeps(), pace);
      }
      print("empty", "", 1000, 1000);
    }
  }

  private long timeOf(Launch launch) {
    double time = (double) launch.program().nanoseconds.applyAsLong(launch);
    return Math.round(time * (1 + NOISE * noise.nextGaussian()));
  }

  private void counts(String kind, long operations, long allocations, long extraReleases) {
    print(
        kind,
        "",
        operations,
        allocations,
        0,
        allocations + extraReleases,
        0,
        allocations,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0);
  }

  private void exit(int signal, long wall) {
    print("main", "", wall / 2);
    print("exit", "", 0, signal, 0, 0, wall, wall, 100, 1 << 20, 1, 0);
  }

  private void print(String kind, String text, long... numbers) {
    records.append(kind);
    for (long number : numbers) records.append(' ').append(Long.toHexString(number));
    records.append('\t').append(text).append('\n');
  }
}

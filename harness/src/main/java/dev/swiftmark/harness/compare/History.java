package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Earlier runs, which show how far a series moves from one run to the next by itself. */
public final class History {
  /** The drift between two runs that is assumed without a history, as a log ratio. */
  static final double ASSUMED_DRIFT = Math.log1p(0.10);

  public static final int MOST_RUNS = 30;
  private static final int FEWEST_MOVES = 4;

  /** A lasting move of so many times the usual one is a real step, and no drift. */
  private static final double STEP = 8;

  private record Key(Series series, Machine machine) {}

  /** What was timed: the hash of the source, and the toolchain's fingerprint. */
  private record Subject(String source, String toolchain) {}

  private record Point(String run, double score, Subject subject) {}

  /** From one run to the next, as a log ratio. */
  private record Move(double size, boolean edited) {}

  private final Map<Key, List<Point>> points = new HashMap<>();

  /** The base and the runs before it in these folders. Later ones hold the change in question. */
  public static History upTo(Run base, Run candidate, List<RunFiles> folders, Console console)
      throws IOException {
    History history = new History();
    if (base.results().stream().noneMatch(Result::isTiming)) return history;
    SortedMap<String, Path> byId = new TreeMap<>();
    for (RunFiles folder : folders)
      folder.list().forEach(file -> byId.put(RunFiles.idOf(file), file));
    byId.remove(candidate.id());
    List<Path> earlier = List.copyOf(byId.headMap(base.id()).values());
    for (Path file : earlier.subList(Math.max(0, earlier.size() - MOST_RUNS), earlier.size())) {
      try {
        Run run = RunFiles.read(file);
        history.add(run, Renames.NONE.andPathsOf(run.source(), base.source()));
      } catch (UserError unreadable) {
        console.say("Left out of the history: " + unreadable.getMessage());
      }
    }
    history.add(base);
    return history;
  }

  /** For a reader of many runs, whose history moves along with it. */
  public void forgetBefore(String run) {
    points.values().forEach(series -> series.removeIf(point -> point.run().compareTo(run) < 0));
    points.values().removeIf(List::isEmpty);
  }

  /** Add runs oldest first. */
  public void add(Run run) {
    add(run, Renames.NONE);
  }

  public void add(Run run, Renames renames) {
    for (Result result : run.results()) {
      if (!result.isTiming() || result.value() <= 0) continue;
      Subject subject =
          new Subject(
              run.source().hashOf(result.series()).orElse(""),
              run.toolchain(result.toolchain()).map(Toolchain.Identity::fingerprint).orElse(""));
      Series series = result.series().of(renames.apply(result.benchmark()), null);
      points
          .computeIfAbsent(
              new Key(series.key(), run.machineOf(result).kind()), unused -> new ArrayList<>())
          .add(new Point(run.id(), result.value(), subject));
    }
  }

  /**
   * As a log ratio: how far apart two runs of an unchanged series can be. Empty without enough
   * runs.
   */
  OptionalDouble drift(Result result, Machine machine, double alpha) {
    List<Point> series =
        points.getOrDefault(new Key(result.series().key(), machine.kind()), List.of());
    List<Move> all =
        IntStream.range(1, series.size())
            .mapToObj(
                i ->
                    new Move(
                        Math.log(series.get(i).score() / series.get(i - 1).score()),
                        !series.get(i).subject().equals(series.get(i - 1).subject())))
            .toList();
    List<Move> unedited = all.stream().filter(move -> !move.edited()).toList();
    if (unedited.size() >= FEWEST_MOVES) return OptionalDouble.of(margin(unedited, alpha));
    if (all.size() < FEWEST_MOVES) return OptionalDouble.empty();
    // A source or a toolchain that changes daily has only moves that hold its changes too. They can
    // show that the machine is steadier than is assumed, and cannot show that it is less so.
    double margin = margin(all, alpha);
    return margin < ASSUMED_DRIFT ? OptionalDouble.of(margin) : OptionalDouble.empty();
  }

  private static double margin(List<Move> moves, double alpha) {
    double[] sizes = moves.stream().mapToDouble(move -> Math.abs(move.size())).toArray();
    double large = STEP * Arrays.stream(sizes).sorted().toArray()[sizes.length / 2];
    double[] squares =
        IntStream.range(0, sizes.length)
            .filter(i -> sizes[i] <= large || !(moves.get(i).edited() || lasts(sizes, i, large)))
            .mapToDouble(i -> sizes[i] * sizes[i])
            .toArray();
    // Neighbouring differences share a run, which costs a third of the degrees of freedom.
    return Estimates.t(squares.length * 2.0 / 3, alpha)
        * Math.sqrt(Arrays.stream(squares).average().orElseThrow());
  }

  /**
   * One bad night is two large moves in a row, and is drift. The last move has yet to show that it
   * lasts.
   */
  private static boolean lasts(double[] sizes, int index, double large) {
    return index + 1 < sizes.length
        && sizes[index + 1] <= large
        && (index == 0 || sizes[index - 1] <= large);
  }
}

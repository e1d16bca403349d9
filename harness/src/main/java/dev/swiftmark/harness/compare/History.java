package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Earlier runs, which show how far a series moves from one run to the next by itself. */
public final class History {
  /** What is assumed without a history. */
  static final double FLOOR = 0.10;

  public static final int MOST_RUNS = 30;
  private static final int FEWEST_MOVES = 4;

  /** A lasting move of so many times the usual one is a real step, and no drift. */
  private static final double STEP = 8;

  /** {@code subject} changes with the source and with the toolchain's exact version. */
  private record Point(String run, double score, List<String> subject) {}

  /** The usual move between two runs, as a log ratio, and its degrees of freedom. */
  record Drift(double move, double freedom) {}

  private final Map<List<Object>, List<Point>> points = new HashMap<>();

  /** The base and the runs before it in these folders. Later ones hold the change in question. */
  public static History upTo(Run base, Run candidate, List<RunFiles> folders, Console console)
      throws IOException {
    SortedMap<String, Path> byId = new TreeMap<>();
    for (RunFiles folder : folders)
      folder.list().forEach(file -> byId.put(RunFiles.idOf(file), file));
    byId.remove(candidate.id());
    List<Path> earlier = List.copyOf(byId.headMap(base.id()).values());
    History history = new History();
    for (Path file : earlier.subList(Math.max(0, earlier.size() - MOST_RUNS), earlier.size())) {
      try {
        history.add(RunFiles.read(file));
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

  /** Add them oldest first. */
  public void add(Run run) {
    Map<String, String> fingerprints = new HashMap<>();
    run.toolchains()
        .forEach(
            toolchain ->
                fingerprints.put(toolchain.selector(), String.valueOf(toolchain.fingerprint())));
    for (Result result : run.results()) {
      if (result.error() == null || result.value() <= 0) continue;
      List<String> subject =
          List.of(
              run.source().hashOf(result.benchmark()).orElse(""),
              fingerprints.getOrDefault(result.toolchain(), ""));
      points
          .computeIfAbsent(key(result), unused -> new ArrayList<>())
          .add(new Point(run.id(), result.value(), subject));
    }
  }

  /**
   * As a log ratio: how far apart two runs of an unchanged series can be. Empty without enough
   * runs.
   */
  OptionalDouble drift(Result result, double alpha) {
    return drift(result).stream()
        .mapToDouble(drift -> Estimate.t(drift.freedom(), alpha) * drift.move())
        .findFirst();
  }

  Optional<Drift> drift(Result result) {
    List<Point> series = points.getOrDefault(key(result), List.of());
    double[] moves =
        IntStream.range(1, series.size())
            .filter(i -> series.get(i).subject().equals(series.get(i - 1).subject()))
            .mapToDouble(i -> Math.log(series.get(i).score() / series.get(i - 1).score()))
            .toArray();
    if (moves.length < FEWEST_MOVES) return Optional.empty();
    double large = STEP * Arrays.stream(moves).map(Math::abs).sorted().toArray()[moves.length / 2];
    double[] squares =
        IntStream.range(0, moves.length)
            .filter(i -> !isStep(moves, i, large))
            .mapToDouble(i -> moves[i] * moves[i])
            .toArray();
    // Neighbouring differences share a run, which costs a third of the degrees of freedom.
    return Optional.of(
        new Drift(
            Math.sqrt(Arrays.stream(squares).average().orElseThrow()), squares.length * 2.0 / 3));
  }

  /**
   * One bad night is two large moves in a row, and is drift. The last move has yet to show that it
   * lasts.
   */
  private static boolean isStep(double[] moves, int index, double large) {
    return index + 1 < moves.length
        && Math.abs(moves[index]) > large
        && Math.abs(moves[index + 1]) <= large
        && (index == 0 || Math.abs(moves[index - 1]) <= large);
  }

  private static List<Object> key(Result result) {
    return List.of(Dimension.key(result, Set.of()), String.valueOf(result.machine()));
  }
}

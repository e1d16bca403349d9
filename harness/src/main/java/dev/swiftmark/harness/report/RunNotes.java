package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Result.Detail;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.ToolchainNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** Where a score may not be the figure that its author meant. */
final class RunNotes {
  private static final double SLOW_NANOSECONDS = 1e6;
  private static final int FEW_NAMES = 3;
  private static final String THE_REST = " (--format jmh has all)";

  private final List<Result> results;
  private final ToolchainNames toolchains;
  private final int most;
  private final List<String> notes = new ArrayList<>();

  private RunNotes(List<Result> results, int most) {
    this.results = results.stream().filter(Result::measured).toList();
    this.toolchains = ToolchainNames.in(results);
    this.most = most;
  }

  static String whole(List<Result> results) {
    return new RunNotes(results, Integer.MAX_VALUE)
        .all().stream().map(note -> Table.printable(note) + "\n").collect(joining());
  }

  /** Each names the first few benchmarks that it is about. */
  static List<String> brief(List<Result> results) {
    return new RunNotes(results, FEW_NAMES).all();
  }

  /** For a long report: each says only its gist, and names one benchmark. */
  static List<String> terse(List<Result> results) {
    return new RunNotes(results, 1).all();
  }

  private List<String> all() {
    note(
        has(Detail.NOTHING_RAN.key()),
        "Nothing ran but the runtime",
        Failures.NOTHING_RAN + ": ",
        result -> "");
    note(
        has("nearEmptyLoop"),
        "Perhaps optimized away",
        "About as fast as an empty loop, so the work may have been optimized away (see blackHole"
            + " and opaque): ",
        result -> "");
    note(
        has("noisy").or(result -> result.isSampled() && !result.isTiming()),
        "Counts that vary, marked ~",
        "Counts that differ from run to run, as with threads, and are "
            + (most <= FEW_NAMES ? "marked ~: " : "shown with their error: "),
        result -> most <= FEW_NAMES ? errorOf(result) : "");
    note(
        has(Detail.UNLIKE_FIRST_CALL.key()),
        "First call unlike the rest",
        "The first call is unlike the rest, and is in no score. A block that uses up its"
            + " input needs setUp:. To measure that call, use cold: true. It had: ",
        RunNotes::firstCall);
    note(
        RunNotes::isSlow,
        "Slow, and so seldom called",
        "Slow blocks, in which a cost that comes less often than their calls can be missed: ",
        result -> " (" + result.detail(Detail.CALLS).orElseThrow() + " calls a fork)");
    note(
        result -> result.detail(Detail.FORKS_OFF_PACE).isPresent(),
        "Timed while the machine was off its pace",
        "The machine was seldom at its best pace, so these times may be off by more than their"
            + " error. Run them again: ",
        result ->
            " (%d of %d forks)"
                .formatted(
                    result.detail(Detail.FORKS_OFF_PACE).orElseThrow(),
                    result.figure().values().length));
    note(
        has(Detail.ON_MAIN_ACTOR.key()),
        "On the main actor",
        "On the main actor, since they or another block of their module need it, so each await"
            + " that leaves it includes the way back: ",
        result -> "");
    List<Result> doubted = results.stream().filter(result -> result.inDoubt() > 0).toList();
    doubted.stream().limit(most).map(this::doubt).forEach(notes::add);
    if (doubted.size() > most)
      notes.add("In doubt too: " + (doubted.size() - most) + " more, marked >=" + THE_REST);
    return notes;
  }

  private static Predicate<Result> has(String detail) {
    return result -> result.details().containsKey(detail);
  }

  /** Each benchmark is named once, with what its first such result says. */
  private void note(
      Predicate<Result> applies, String gist, String text, Function<Result, String> says) {
    Map<String, String> named = new LinkedHashMap<>();
    for (Result result : results)
      if (applies.test(result))
        named.putIfAbsent(
            result.benchmark(), result.benchmark() + (most == 1 ? "" : says.apply(result)));
    if (!named.isEmpty())
      notes.add(
          (most == 1 ? gist + ": " : text)
              + Entries.some(List.copyOf(named.values()), most)
              + (named.size() > most ? THE_REST : ""));
  }

  private static boolean isSlow(Result result) {
    return result.hasFewCalls()
        || (result.detail(Detail.CALLS).isPresent()
            && result.metric() == Metric.TIME
            && result.value()
                >= SLOW_NANOSECONDS * (double) result.detail(Detail.LEGACY_FACTOR).orElse(1));
  }

  private static String errorOf(Result result) {
    Double error = result.error();
    return error == null
        ? ""
        : " (%s ± %s)".formatted(result.metric(), Scale.brief(result.unit(), error));
  }

  private static String firstCall(Result result) {
    return result.details().get(Detail.FIRST_CALL.key()) instanceof Number first
        ? " (%s %s)".formatted(result.metric(), Scale.brief(result.unit(), first.doubleValue()))
        : "";
  }

  private String doubt(Result result) {
    return "In doubt: %s:%s on %s (%s %s) may be as much as %s. The scan cannot tell whether the rest has leaked."
        .formatted(
            result.benchmark(),
            result.metric(),
            result.configuration().place(),
            toolchains.brief(result.toolchain()),
            result.optimization(),
            Scale.exactly(result.unit(), result.value() + result.inDoubt()));
  }
}

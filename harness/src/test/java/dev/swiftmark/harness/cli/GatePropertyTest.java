package dev.swiftmark.harness.cli;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.compare.History;
import dev.swiftmark.harness.compare.Judge;
import dev.swiftmark.harness.compare.Judgement;
import dev.swiftmark.harness.compare.NightGate;
import dev.swiftmark.harness.compare.Pairing;
import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.compare.StoppingRule;
import dev.swiftmark.harness.report.ComparisonReport;
import dev.swiftmark.harness.results.Figure;
import dev.swiftmark.harness.results.Json;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.harness.results.Method;
import dev.swiftmark.harness.results.Outcome;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.toolchains.base.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import org.apache.commons.io.FileUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Pairs of runs that differ in every way that runs can, and what the gate makes of them. */
class GatePropertyTest {
  private static final Set<String> PROGRAMS = Set.of("a", "b");

  /** Makes a run whose figures are near those of every other, under conditions of its own. */
  private static final class Draw {
    private final Random random;
    private final double scatter;
    private final boolean usual;
    private final String toolchain;

    Draw(Random random) {
      this.random = random;
      usual = random.nextBoolean();
      scatter = pick(0.001, 0.02, 0.3, 1.0);
      toolchain = pick("6.2", "6.3");
    }

    /** A usual run takes the first choice every time, so that some pairs pass. */
    @SafeVarargs
    private <T> T pick(T... choices) {
      return choices[usual || random.nextInt(3) > 0 ? 0 : random.nextInt(choices.length)];
    }

    /** The figure of {@code worse} is a thousand times what it would be, and a thousand more. */
    Run run(int day, List<Series> all, Series worse) {
      List<Result> results =
          all.stream()
              .filter(
                  series -> series.equals(worse) || day == 0 || pick(true, true, true, true, false))
              .map(series -> result(series, series.equals(worse)))
              .toList();
      Machine machine =
          Runs.machine(pick("cpu", "other"), pick("Ubuntu 24.04.1", "Ubuntu 24.04.2", "Debian 13"));
      Map<String, String> hashes =
          PROGRAMS.stream().collect(toMap(name -> name, name -> pick("source", "edited")));
      return Run.of(
          Instant.EPOCH.plus(Duration.ofDays(day)),
          List.of(machine),
          List.of(),
          Run.Source.of(null, null, hashes),
          results);
    }

    private Result result(Series named, boolean worse) {
      Series series =
          new Series(
              named.program(),
              null,
              Configuration.of(toolchain, "t", "local", "O"),
              named.metric());
      Metric metric = series.metric();
      double level =
          metric == Metric.LEAKS
              ? pick(5.0, 0.0, 4.0)
              : metric.kind() == Metric.Kind.COUNT ? pick(10.0, 0.0, 0.008) : 10_000;
      DoubleUnaryOperator harm = value -> worse ? 1000 * value + 1000 : value;
      boolean sampled =
          metric.isTiming() || (metric.kind() == Metric.Kind.COUNT && pick(false, true));
      Figure figure =
          sampled
              ? Runs.sampled(
                  random
                      .doubles(8)
                      .map(unused -> level * Math.exp(scatter * random.nextGaussian()))
                      .map(harm)
                      .toArray())
              : Figure.exact(harm.applyAsDouble(level));
      Map<String, Integer> details =
          metric.kind() == Metric.Kind.COUNT
              ? Map.of("operations", pick(1000, 100, 1))
              : Map.of("padding", pick(0, 4000));
      Result result =
          Result.of(
                  series,
                  metric.usualUnit(),
                  figure,
                  Runs.MACHINE.id(),
                  Method.of(pick("usual", "usual; 2.0", "other")),
                  details)
              .with(
                  pick(
                      new Result.Ran("p", "l", "d"),
                      new Result.Ran("q", "l", "d"),
                      new Result.Ran("p", "l", "e"),
                      null),
                  pick(
                      Map.of(),
                      Map.of(
                          1L,
                          List.of(harm.applyAsDouble(0)),
                          100L,
                          List.of(harm.applyAsDouble(0.01)))));
      return metric.isTiming() && pick(false, true)
          ? result.with(
              new Result.Reference("6.0", pick("6.0.3", "6.0.2"), worse ? 1000 : 1, scatter))
          : result;
    }
  }

  private record Pair(Run base, Run candidate) {
    static Pair of(long seed, boolean worse) {
      var random = new Random(seed);
      List<Series> all = new ArrayList<>();
      for (String program : new TreeSet<>(PROGRAMS))
        for (Metric metric : Metric.values())
          if (metric == Metric.ALLOCATIONS || random.nextInt(3) == 0)
            all.add(Runs.series(program, "t", metric.id()));
      List<Series> gating = all.stream().filter(series -> series.metric().gates()).toList();
      return new Pair(
          new Draw(random).run(0, all, null),
          new Draw(random).run(1, all, worse ? gating.get(random.nextInt(gating.size())) : null));
    }

    Judgement judged(Judge.Sampling sampling) {
      var pairing = Pairing.ofStored(base, candidate, Set.of(), Renames.NONE);
      return Judgement.of(
          "base",
          "candidate",
          false,
          new Judge(base, candidate, pairing, Rules.DEFAULT.thresholds(), sampling).comparisons());
    }
  }

  @Property(seed = "1", tries = 2000)
  void aCandidateThatIsMuchWorseInOneGatingFigureNeverPasses(@ForAll long seed) {
    Pair pair = Pair.of(seed, true);

    assertThat(pair.judged(new Judge.Apart(new History())).outcome()).isNotEqualTo(Outcome.PASS);
    assertThat(pair.judged(new Judge.InTurns(new StoppingRule(10))).outcome())
        .isNotEqualTo(Outcome.PASS);
  }

  @Property(seed = "2", tries = 100)
  void norDoesSuchANight(@ForAll long seed) throws IOException {
    Pair pair = Pair.of(seed, true);
    var files = new RunFiles(Files.createTempDirectory("nights"));
    try {
      files.store(pair.base());
      var gate = new NightGate(files, List.of(), Rules.DEFAULT, Console.silent());

      assertThat(
              gate.judge(pair.candidate(), gate.trials(pair.candidate()), List.of(), List.of())
                  .outcome())
          .isNotEqualTo(Outcome.PASS);
    } finally {
      FileUtils.deleteDirectory(files.folder().toFile());
    }
  }

  @Property(seed = "3", tries = 300)
  void theStatusTheJsonAndTheTextAgree(@ForAll long seed) {
    Judgement judgement = Pair.of(seed, false).judged(new Judge.Apart(new History()));
    JsonNode json = JsonMapper.shared().readTree(Json.write(judgement, 2));
    String outcome = json.path("outcome").asString();

    assertThat(ExitStatus.of(judgement, false))
        .isEqualTo(Map.of("pass", 0, "fail", 1, "undecided", 4).get(outcome));
    assertThat(json.path("passed").asBoolean()).isEqualTo(outcome.equals("pass"));
    assertThat(ComparisonReport.of(judgement).text())
        .startsWith(outcome.toUpperCase(Locale.ROOT) + ": ");
    Statistics.label("outcome")
        .collect(outcome)
        .coverage(
            seen ->
                Stream.of("pass", "fail", "undecided")
                    .forEach(each -> seen.check(each).percentage(share -> share > 3)));
  }
}

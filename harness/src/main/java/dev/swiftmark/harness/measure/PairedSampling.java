package dev.swiftmark.harness.measure;

import static java.util.stream.Collectors.toMap;

import dev.swiftmark.harness.compare.Pairing;
import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.compare.StoppingRule;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Dimension;
import dev.swiftmark.harness.series.InSeries;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.targets.NotMeasured;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;

/** Samples each subject of a comparison in turns with its counterpart. */
public final class PairedSampling {
  /**
   * What a comparison is between, and when it is settled.
   *
   * @param patience the time for one pair of subjects
   */
  public record Terms(
      Set<Dimension> compared, Renames renames, Thresholds thresholds, Duration patience) {
    public Pairing pairing(
        Collection<? extends InSeries> base, Collection<? extends InSeries> candidate) {
      return new Pairing(compared, renames, base, candidate);
    }
  }

  private final Timings timings;
  private final Recorder recorder;
  private final Terms terms;
  private final List<List<Job<Meter.Sampled>>> rounds;
  private final StoppingRule rule;
  private final Random coin = new Random();

  /** Counts that vary are taken again with the timings, until they too are decided. */
  PairedSampling(List<Job<Meter.Sampled>> jobs, CountMeter counter, Timings timings, Terms terms) {
    this.timings = timings;
    this.recorder = timings.recorder();
    this.terms = terms;
    rounds =
        new ArrayList<>(
            paired(
                jobs.stream().filter(job -> job.role() == Cell.Role.BASE).toList(),
                jobs.stream().filter(job -> job.role() != Cell.Role.BASE).toList()));
    rounds.addAll(recounts(counter));
    int figures =
        rounds.stream()
            .filter(round -> round.size() == 2)
            .mapToInt(pair -> pair.get(1).metrics().size())
            .sum();
    rule = new StoppingRule(Math.max(1, figures));
  }

  /** Each holds a base and its candidate, or a job that has no counterpart. */
  List<List<Job<Meter.Sampled>>> rounds() {
    return rounds;
  }

  /** The verdicts must be given by the rule that sampling stopped by. */
  StoppingRule rule() {
    return rule;
  }

  private <T extends InSeries> Collection<List<T>> paired(List<T> bases, List<T> candidates) {
    Pairing pairing = terms.pairing(bases, candidates);
    Map<Series, List<T>> pairs = new LinkedHashMap<>();
    for (T base : bases)
      pairs.put(pairing.keyOfBase(base.series()), new ArrayList<>(List.of(base)));
    for (T candidate : candidates)
      pairs
          .computeIfAbsent(pairing.keyOfCandidate(candidate.series()), unused -> new ArrayList<>())
          .add(candidate);
    return pairs.values();
  }

  private Collection<List<Job<Meter.Sampled>>> recounts(CountMeter counter) {
    Map<Series, List<Job<Meter.Sampled>>> bySubject = new LinkedHashMap<>();
    for (List<Recorder.Entry> pair : paired(counts(Cell.Role.BASE), counts(Cell.Role.MEASURED))) {
      if (pair.size() < 2 || pair.stream().noneMatch(each -> each.result().isSampled())) continue;
      // Both sides are counted over the operations that the slower could afford.
      long operations =
          pair.stream()
              .mapToLong(each -> each.result().detail(Result.Detail.OPERATIONS).orElse(0))
              .min()
              .orElseThrow();
      List<Job<Meter.Sampled>> jobs =
          pair.stream()
              .map(each -> new Job<>(each.subject(), counter.inTurns(operations)))
              .toList();
      bySubject.put(jobs.get(1).series(), jobs);
    }
    return bySubject.values();
  }

  private List<Recorder.Entry> counts(Cell.Role role) {
    return recorder.entries(role).stream()
        .filter(entry -> entry.result().measured() && entry.metric().kind() == Metric.Kind.COUNT)
        .toList();
  }

  void take(List<Job<Meter.Sampled>> round) throws IOException {
    if (round.size() < 2 || !takeInTurns(round)) timings.take(round);
  }

  /**
   * Returns whether the results are recorded: a side that fails at once is left to the usual path.
   */
  private boolean takeInTurns(List<Job<Meter.Sampled>> pair) throws IOException {
    long deadline = System.nanoTime() + terms.patience().toNanos();
    List<Sampling> sides = new ArrayList<>();
    try {
      for (Job<Meter.Sampled> job : pair)
        sides.add(job.meter().begin(timings.workbench(), job.subject()));
    } catch (NotMeasured failure) {
      return false;
    }
    Turns turns = new Turns(rule, Math.max(Plan.FEWEST_FORKS, timings.forksOf(pair.get(1))), coin);
    Optional<Turns.Failure> failure =
        turns.take(sides, toDecide(pair.get(1)), () -> System.nanoTime() - deadline > 0);
    if (failure.isPresent()) {
      Job<Meter.Sampled> failed = pair.get(failure.get().side());
      recorder.fail(failed.subject(), failed.metrics(), failure.get().cause());
      timings.take(List.of(pair.get(1 - failure.get().side())));
      return true;
    }
    for (int side = 0; side < 2; side++)
      recorder.measure(pair.get(side).subject(), pair.get(side).meter(), sides.get(side)::readings);
    return true;
  }

  /** A figure that is only shown does not keep the sampling going, unless it is all there is. */
  private Map<Metric, Double> toDecide(Job<Meter.Sampled> job) {
    Function<Metric, Thresholds.Threshold> threshold =
        metric -> terms.thresholds().of(job.subject().series(metric), true);
    List<Metric> gating =
        job.metrics().stream().filter(metric -> threshold.apply(metric).gates()).toList();
    return (gating.isEmpty() ? job.metrics() : gating)
        .stream().collect(toMap(metric -> metric, metric -> threshold.apply(metric).share()));
  }
}

package dev.swiftmark.harness.measure;

import static java.util.stream.Collectors.toMap;

import dev.swiftmark.harness.compare.Pairing;
import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.compare.StoppingRule;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.compare.Tolerance;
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

    /** Each holds a base and its candidate, or one that has no counterpart. */
    public <T extends InSeries> Collection<List<T>> paired(List<T> bases, List<T> candidates) {
      Pairing pairing = pairing(bases, candidates);
      Map<Series, List<T>> pairs = new LinkedHashMap<>();
      for (T base : bases)
        pairs.put(pairing.keyOfBase(base.series()), new ArrayList<>(List.of(base)));
      for (T candidate : candidates)
        pairs
            .computeIfAbsent(
                pairing.keyOfCandidate(candidate.series()), unused -> new ArrayList<>())
            .add(candidate);
      return pairs.values();
    }
  }

  /** A base and its candidate while they are sampled. */
  private record Match(List<Job<Meter.Sampled>> pair, List<Sampling> sides, Turns turns) {}

  /** What the pairs have in common whose blocks share one set-up. */
  private record Company(Cell.Id cell, int round, Metric metric) {
    static Company of(Job<?> job) {
      return new Company(job.subject().cell().id(), job.subject().round(), job.metric());
    }
  }

  private final Timings timings;
  private final Recorder recorder;
  private final Terms terms;
  private final List<List<Job<Meter.Sampled>>> rounds;
  private final StoppingRule rule;

  /** Counts that vary are taken again with the timings, until they too are decided. */
  PairedSampling(List<Job<Meter.Sampled>> jobs, CountMeter counter, Timings timings, Terms terms) {
    this.timings = timings;
    this.recorder = timings.recorder();
    this.terms = terms;
    rounds =
        new ArrayList<>(
            terms.paired(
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

  /**
   * Each holds a job that has no counterpart, or bases that are each followed by their candidate.
   * It has several of those only where their blocks share a set-up.
   */
  List<List<Job<Meter.Sampled>>> rounds() {
    List<List<Job<Meter.Sampled>>> joined = new ArrayList<>();
    Map<Company, List<Job<Meter.Sampled>>> companies = new LinkedHashMap<>();
    for (List<Job<Meter.Sampled>> pair : rounds) {
      Optional<Job<Meter.Sampled>> sharing =
          pair.stream().filter(job -> job.subject().sharesSetUp()).findFirst();
      if (pair.size() < 2 || sharing.isEmpty()) joined.add(pair);
      else
        companies
            .computeIfAbsent(Company.of(sharing.get()), unused -> new ArrayList<>())
            .addAll(pair);
    }
    joined.addAll(companies.values());
    return joined;
  }

  /** The verdicts must be given by the rule that sampling stopped by. */
  StoppingRule rule() {
    return rule;
  }

  private Collection<List<Job<Meter.Sampled>>> recounts(CountMeter counter) {
    Map<Series, List<Job<Meter.Sampled>>> bySubject = new LinkedHashMap<>();
    for (List<Recorder.Entry> pair :
        terms.paired(counts(Cell.Role.BASE), counts(Cell.Role.MEASURED))) {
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
    if (round.size() < 2) {
      timings.take(round);
      return;
    }
    long began = System.nanoTime();
    timings.runTrialsAhead(round);
    List<Match> matches = new ArrayList<>();
    for (int i = 0; i < round.size(); i += 2)
      begin(round.subList(i, i + 2)).ifPresent(matches::add);
    // Each match has its own patience, and is charged an equal share of the time.
    long spent = 0;
    while (!matches.isEmpty()) {
      timings.runForksAhead(matches.stream().flatMap(match -> match.sides().stream()).toList());
      List<Match> going = new ArrayList<>();
      for (Match match : matches) if (survivesAPair(match)) going.add(match);
      long now = System.nanoTime();
      spent += (now - began) / matches.size();
      began = now;
      matches.clear();
      for (Match match : going) {
        boolean isOutOfTime = spent > terms.patience().toNanos();
        if (match.turns().areOver(match.sides(), toDecide(match.pair().get(1)), isOutOfTime))
          record(match);
        else matches.add(match);
      }
    }
  }

  /** Where a side fails at once, both are left to the usual path. */
  private Optional<Match> begin(List<Job<Meter.Sampled>> pair) throws IOException {
    List<Sampling> sides = new ArrayList<>();
    try {
      for (Job<Meter.Sampled> job : pair)
        sides.add(job.meter().begin(timings.workbench(), job.subject()));
    } catch (NotMeasured failure) {
      timings.take(pair);
      return Optional.empty();
    }
    sides.get(0).alignWith(sides.get(1));
    int fewestPairs = Math.max(Plan.FEWEST_FORKS, timings.forksOf(pair.get(1)));
    return Optional.of(
        new Match(pair, sides, new Turns(rule, fewestPairs, timings.workbench().chance())));
  }

  private boolean survivesAPair(Match match) throws IOException {
    Optional<Turns.Failure> failure = match.turns().takePair(match.sides());
    if (failure.isEmpty()) return true;
    Job<Meter.Sampled> failed = match.pair().get(failure.get().side());
    recorder.fail(failed.subject(), failed.metrics(), failure.get().cause());
    timings.take(List.of(match.pair().get(1 - failure.get().side())));
    return false;
  }

  private void record(Match match) throws IOException {
    for (int side = 0; side < 2; side++) {
      Job<Meter.Sampled> job = match.pair().get(side);
      recorder.measure(job.subject(), job.meter(), match.sides().get(side)::readings);
    }
  }

  /** A figure that is only shown does not keep the sampling going, unless it is all there is. */
  private Map<Metric, Tolerance> toDecide(Job<Meter.Sampled> job) {
    Function<Metric, Thresholds.Threshold> threshold =
        metric ->
            terms
                .thresholds()
                .of(
                    job.subject().series(metric),
                    metric.usualUnit(),
                    true,
                    job.subject().declaredThreshold(metric));
    List<Metric> gating =
        job.metrics().stream()
            .filter(metric -> recorder.wants(job.subject(), metric))
            .filter(metric -> threshold.apply(metric).gates())
            .toList();
    return (gating.isEmpty() ? job.metrics() : gating)
        .stream().collect(toMap(metric -> metric, metric -> threshold.apply(metric).tolerance()));
  }
}

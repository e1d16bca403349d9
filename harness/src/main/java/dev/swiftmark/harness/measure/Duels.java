package dev.swiftmark.harness.measure;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.swiftmark.harness.compare.Dimension;
import dev.swiftmark.harness.compare.Looks;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.compare.Verdict;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Metric;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.results.Forks;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.toolchains.base.Console;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Times each subject against its counterpart, a pair of forks at a time in random order, until
 * every figure is decided or time runs out.
 */
public final class Duels {
  /** What the comparison is between, and when it is settled. */
  public static final class Terms {
    private final Predicate<Cell> isBase;
    private final Set<Dimension> compared;
    private final Thresholds thresholds;
    private final Duration patience;
    private Looks looks = new Looks(1);

    /** {@code patience} is the time for one pair of subjects. */
    public Terms(
        Predicate<Cell> isBase, Set<Dimension> compared, Thresholds thresholds, Duration patience) {
      this.isBase = isBase;
      this.compared = compared;
      this.thresholds = thresholds;
      this.patience = patience;
    }

    /** Known once the programs have said which blocks they have. The verdicts must use the same. */
    public Looks looks() {
      return looks;
    }
  }

  private final Workbench workbench;
  private final Recorder recorder;
  private final Plan plan;
  private final Terms terms;
  private final Random coin = new Random();

  Duels(Workbench workbench, Recorder recorder, Plan plan, Terms terms) {
    this.workbench = workbench;
    this.recorder = recorder;
    this.plan = plan;
    this.terms = terms;
  }

  void run(List<Timings.Job> jobs, Console.Progress progress) throws IOException {
    Collection<List<Timings.Job>> groups =
        jobs.stream()
            .sorted(Comparator.comparing(job -> !terms.isBase.test(job.subject().cell())))
            .collect(groupingBy(this::key, LinkedHashMap::new, toList()))
            .values();
    long timings =
        groups.stream()
            .filter(group -> group.size() == 2)
            .mapToLong(pair -> metrics(pair.get(0)).size())
            .sum();
    long noisyCounts = recorder.results().stream().filter(result -> result.error() != null).count();
    terms.looks = new Looks((int) Math.max(1, timings + noisyCounts));
    for (List<Timings.Job> group : groups) {
      if (group.size() == 2 && duel(group)) progress.advance(2);
      else new Timings(workbench, recorder, plan.forks()).run(group, progress);
    }
  }

  private List<Object> key(Timings.Job job) {
    return List.of(
        Dimension.key(job.subject().cell(), terms.compared),
        job.subject().name(),
        job.timer().metrics());
  }

  private List<Metric> metrics(Timings.Job job) {
    return job.timer().metrics().stream().filter(plan::wants).toList();
  }

  /**
   * Returns whether the results are recorded: a side that fails at once is left to the usual path.
   */
  private boolean duel(List<Timings.Job> pair) throws IOException {
    long deadline = System.nanoTime() + terms.patience.toNanos();
    List<Sampling> sides = new ArrayList<>();
    try {
      for (Timings.Job job : pair) sides.add(job.timer().begin(workbench, job.subject()));
    } catch (NotMeasured failure) {
      return false;
    }
    sides.get(0).alignWith(sides.get(1));
    int side = 0;
    try {
      do {
        int first = coin.nextInt(2);
        for (int turn = 0; turn < 2; turn++) {
          side = first ^ turn;
          sides.get(side).takeFork();
        }
      } while (!isOver(pair.get(1), sides, deadline));
    } catch (NotMeasured failure) {
      recorder.fail(pair.get(side).subject(), metrics(pair.get(side)), failure);
      new Timings(workbench, recorder, plan.forks()).run(List.of(pair.get(1 - side)), unused -> {});
      return true;
    }
    for (int i = 0; i < 2; i++)
      recorder.measure(pair.get(i).subject(), pair.get(i).timer(), sides.get(i)::readings);
    return true;
  }

  private boolean isOver(Timings.Job job, List<Sampling> sides, long deadline) {
    int pairs = sides.get(0).forksTaken();
    if (pairs < Math.max(Plan.FEWEST_FORKS, plan.forks())) return false;
    if (Looks.isLast(pairs) || System.nanoTime() - deadline > 0) return true;
    return Looks.isDue(pairs)
        && metrics(job).stream().allMatch(metric -> isDecided(job.subject(), metric, sides));
  }

  private boolean isDecided(Subject subject, Metric metric, List<Sampling> sides) {
    double threshold =
        terms
            .thresholds
            .of(subject.name(), subject.cell().target().id(), metric.id(), true)
            .share();
    return terms.looks.verdict(
            Forks.means(sides.get(0).samples(metric)),
            Forks.means(sides.get(1).samples(metric)),
            threshold)
        != Verdict.INCONCLUSIVE;
  }
}

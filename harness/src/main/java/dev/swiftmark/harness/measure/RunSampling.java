package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.results.Forks;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Launcher;
import dev.swiftmark.targets.run.Sampler;
import dev.swiftmark.targets.run.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Forks that run the program. */
final class RunSampling implements Sampling {
  static final int BATCHES = 3;

  private static final int USUAL_FORKS = 8;
  private static final int MOST_RUNS = 18;
  private static final long FORK_NANOSECONDS = 16_000_000;

  /** Past this, each fork is dear. */
  private static final long SLOW_NANOSECONDS = 100_000_000;

  private final Workbench workbench;
  private final Subject subject;
  private final Meter.Timer timer;

  private final Execution trial;
  private final List<List<Execution>> forks = new ArrayList<>();
  private Shape shape;

  /** One for each fork that has any. */
  private final List<Double> paces = new ArrayList<>();

  /** It stays 0 in a comparison, whose forks are all kept so that they stay in pairs. */
  private int fewestToKeep;

  /**
   * Runs the program once, unpinned, to learn how long it takes, whether it uses threads and what
   * it reads.
   */
  RunSampling(Workbench workbench, Subject subject, Meter.Timer timer) throws IOException {
    this.workbench = workbench;
    this.subject = subject;
    this.timer = timer;

    trial = workbench.orders().run(trial(workbench, subject, timer)).get(0);
    Launcher launcher = workbench.launcher(subject.cell());
    shape = shapeFor(trial, timer.repeatingTask(subject, false).isPresent(), launcher);
  }

  static Order trial(Workbench workbench, Subject subject, Meter.Timer timer) throws IOException {
    Task task = timer.repeatingTask(subject, true).orElse(Task.LIST);
    String occasion = "in the warm-up";
    Sampler.Batch once =
        workbench.launcher(subject.cell()).scansNewPrograms()
            ? new Sampler.Batch(1, 1, false, false, occasion)
            : workbench.trialOf(subject, occasion);
    return new Order(subject, timer.variant(), task, once);
  }

  /** How a fork is taken. */
  record Shape(int warmups, int runs, boolean pinned) {
    /** Sides that are compared must be run alike. Short forks keep the two close in time. */
    Shape sharedWith(Shape other) {
      return new Shape(
          Math.max(warmups, other.warmups),
          Math.min(BATCHES, Math.min(runs, other.runs)),
          pinned && other.pinned);
    }
  }

  private static Shape shapeFor(Execution trial, boolean repeatsItself, Launcher launcher) {
    if (repeatsItself) return new Shape(0, 1, trial.alone());
    int runs = (int) Math.max(1, Math.min(MOST_RUNS, FORK_NANOSECONDS / trial.wall()));
    // The first launch of a new copy costs a little more. A long run hides that, and a runtime is
    // not copied.
    boolean warmUp = launcher.scansNewPrograms() || (runs > 1 && launcher.engine().isEmpty());
    return new Shape(warmUp ? 1 : 0, runs < BATCHES ? runs : runs - runs % BATCHES, trial.alone());
  }

  @Override
  public void alignWith(Sampling counterpart) {
    if (!(counterpart instanceof RunSampling other)) return;
    shape = shape.sharedWith(other.shape);
    other.shape = shape;
  }

  @Override
  public int forksTaken() {
    return forks.size();
  }

  @Override
  public int forksAffordable() {
    // A slow block has more calls in a fork than in its trial.
    long wall =
        subject.kind() == Subject.Kind.BLOCK && !forks.isEmpty()
            ? forks.get(0).get(0).wall()
            : trial.wall();
    return wall > SLOW_NANOSECONDS || subject.sharesSetUp() ? Plan.FEWEST_FORKS : USUAL_FORKS;
  }

  /** Where too few forks were at the machine's best pace, up to half as many again are taken. */
  @Override
  public boolean wantsAnotherFork(int asked) {
    int usual = asked > 0 ? asked : forksAffordable();
    fewestToKeep = asked > 0 ? asked : Plan.FEWEST_FORKS;
    return forks.size() < usual || (forks.size() < usual + usual / 2 && choice().offPace() > 0);
  }

  private Pace pace() {
    return workbench.paceOf(subject.cell(), shape.pinned());
  }

  /** If any fork has no pace, choosing among the others would give that one too much weight. */
  private Pace.Choice choice() {
    return fewestToKeep > 0 && paces.size() == forks.size()
        ? pace().choose(paces, fewestToKeep)
        : new Pace.Choice(IntStream.range(0, forks.size()).boxed().toList(), 0);
  }

  /** Each fork runs a fresh copy: where a file lands in memory shifts all its timings. */
  @Override
  public Optional<Order> nextOrder() {
    Task task = timer.repeatingTask(subject, false).orElse(Task.LIST);
    Sampler.Batch batch =
        new Sampler.Batch(
            shape.warmups(), shape.runs(), shape.pinned(), true, "in fork " + (forks.size() + 1));
    return Optional.of(new Order(subject, timer.variant(), task, batch));
  }

  @Override
  public void takeFork() throws IOException {
    List<Execution> fork = workbench.orders().run(nextOrder().orElseThrow());
    forks.add(fork);
    timer
        .pace(fork.get(0))
        .ifPresent(
            nanoseconds -> {
              paces.add(nanoseconds);
              pace().add(nanoseconds);
            });
  }

  @Override
  public List<List<Double>> samples(Metric metric) {
    return choice().kept().stream().map(forks::get).map(fork -> batches(metric, fork)).toList();
  }

  @Override
  public Readings readings() throws IOException {
    Map<Metric, Reading> readings = new EnumMap<>(Metric.class);
    Pace.Choice choice = choice();
    List<Execution> kept = choice.kept().stream().map(forks::get).flatMap(List::stream).toList();
    int setAside = forks.size() - choice.kept().size();
    for (Metric metric : timer.metrics()) {
      List<List<Double>> samples = samples(metric);
      double score = Forks.statistics(samples).getMean();
      Map<String, Object> details = new TreeMap<>(timer.details(subject, metric, score, kept));
      details.putAll(
          Map.of(
              "pinned",
              shape.pinned(),
              "launchesPerFork",
              forks.get(0).size(),
              "discardedPerFork",
              shape.warmups()));
      if (setAside > 0) details.put(Result.Detail.FORKS_SET_ASIDE.key(), setAside);
      if (choice.offPace() > 0) details.put(Result.Detail.FORKS_OFF_PACE.key(), choice.offPace());
      if (paces.size() == forks.size())
        details.put(
            "pace", Math.round(Forks.mean(choice.kept().stream().map(paces::get).toList())));
      if (subject.round() > 0) details.put(Result.Detail.ROUND.key(), subject.round());
      readings.put(
          metric,
          Reading.sampled(
              samples, workbench.method(timer.method(subject), subject.cell()), details));
    }
    return new Readings(readings, workbench.filesRead(subject, trial));
  }

  private List<Double> batches(Metric metric, List<Execution> fork) {
    List<Double> values =
        fork.stream()
            .flatMap(execution -> timer.read(metric, execution).stream())
            .map(value -> value * timer.scale(subject))
            .toList();
    return Forks.batchMeans(values, Math.min(BATCHES, values.size()));
  }
}

package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.results.Figure;
import dev.swiftmark.harness.results.Method;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Block;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.LocalRunner;
import dev.swiftmark.targets.run.Sampler;
import dev.swiftmark.targets.run.Task;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Runs of the counted program. A fork is one run, and all count the same operations. */
final class CountSampling implements Sampling {
  private static final String OCCASION = "while it was counted";

  /**
   * Even a count that is a coin's toss makes two such sides differ in under 1 comparison of 250.
   */
  private static final int FEWEST_RUNS = 4;

  /** For a program that is quick, and for one whose counts vary. */
  private static final int USUAL_RUNS = 8;

  private static final Duration QUICK = Duration.ofMillis(10);

  /** A first call may make this many objects more, for lazy globals, and be like the rest. */
  private static final int LAZY_OBJECTS = 10;

  private final Workbench workbench;
  private final Subject subject;
  private final List<Execution> runs = new ArrayList<>();
  private final Optional<Counts> firstCall;
  private long operations;

  /** With 0 operations, a block's first run chooses how many. */
  CountSampling(Workbench workbench, Subject subject, long operations) throws IOException {
    this.workbench = workbench;
    this.subject = subject;
    this.operations = operations;
    Optional<Order> order = firstCallOf(subject);
    firstCall =
        order.isEmpty()
            ? Optional.empty()
            : Optional.of(Counts.of(subject, workbench.orders().run(order.get()).get(0)));
  }

  /** The warm-up hides the first call, so it takes a run of its own. A board's clock shows it. */
  static Optional<Order> firstCallOf(Subject subject) {
    if (subject.kind() != Subject.Kind.BLOCK
        || subject.has(Block.Trait.COLD)
        || subject.has(Block.Trait.TAKES_COUNT)
        || subject.has(Block.Trait.WARMS_ITSELF)
        || subject.cell().runner().isDeterministic()) return Optional.empty();
    Task task = Task.countFirstCall(subject.runnable());
    return Optional.of(new Order(subject, Variant.COUNTED, task, Sampler.Batch.once(OCCASION)));
  }

  void takeUpTo(int total) throws IOException {
    if (total > runs.size())
      take(orderOf(new Sampler.Batch(0, total - runs.size(), false, false, OCCASION)));
  }

  private Order orderOf(Sampler.Batch batch) {
    Task task =
        subject.kind() == Subject.Kind.BLOCK
            ? Task.countInStages(subject.runnable(), operations)
            : Task.LIST;
    return new Order(subject, Variant.COUNTED, task, batch);
  }

  /** The first run shows how many operations a block can afford. */
  private void take(Order order) throws IOException {
    for (Execution run : workbench.orders().run(order)) {
      operations = Counts.of(subject, run).operations();
      runs.add(run);
    }
  }

  private boolean vary() {
    return Counts.METRICS.stream()
        .filter(subject.cell()::wants)
        .anyMatch(metric -> Figure.counted(totals(metric)).isSampled());
  }

  @Override
  public int forksTaken() {
    return runs.size();
  }

  @Override
  public int forksAffordable() {
    if (subject.cell().runner().isDeterministic()) return 1;
    boolean isQuick = runs.get(0).wall() < QUICK.toNanos() && !subject.sharesSetUp();
    return isQuick || vary() ? USUAL_RUNS : FEWEST_RUNS;
  }

  @Override
  public Optional<Order> nextOrder() {
    return Optional.of(
        orderOf(
            runs.isEmpty() ? workbench.trialOf(subject, OCCASION) : Sampler.Batch.once(OCCASION)));
  }

  @Override
  public void takeFork() throws IOException {
    take(nextOrder().orElseThrow());
  }

  @Override
  public List<List<Double>> samples(Metric metric) {
    return totals(metric).stream().map(List::of).toList();
  }

  @Override
  public Readings readings() throws IOException {
    requireBalance();
    Map<Metric, Reading> readings = new EnumMap<>(Metric.class);
    for (Metric metric : Counts.METRICS) {
      Figure figure = Figure.counted(totals(metric));
      readings.put(
          metric,
          new Reading(figure, method(metric), details(metric, figure), overFewer(metric, figure)));
    }
    return new Readings(readings, workbench.filesRead(subject, runs.get(0)));
  }

  /** Stored results may have a block's growth in live objects as its leaks, by the plain name. */
  private Method method(Metric metric) throws IOException {
    String counting = workbench.builds().counting(subject.cell()).current().countingMethod();
    if (subject.has(Block.Trait.COLD)) return Method.of(BlockTimer.FIRST_CALL + ", " + counting);
    return Method.of(
        metric == Metric.LEAKS && operations > 0
            ? "unreachable objects, by " + counting
            : counting);
  }

  /**
   * A counter that is wrong in a way that its probe did not foresee is wrong in every run. On
   * macOS, Objective-C retains objects unseen.
   */
  private void requireBalance() {
    if (subject.kind() == Subject.Kind.BLOCK
        || subject.cell().runner() == LocalRunner.MACOS
        || runs.stream().anyMatch(run -> Counts.of(run).imbalance().isEmpty())) return;
    throw NotMeasured.blocked(
        "The counter cannot be trusted with this program: "
            + Counts.of(runs.get(0)).imbalance().orElseThrow()
            + " Try another --toolchain or --target.");
  }

  private List<Double> totals(Metric metric) {
    return bounds(metric).stream().map(Bounds::least).toList();
  }

  private List<Bounds> bounds(Metric metric) {
    return Bounds.settled(runs.stream().map(run -> Counts.of(run).bounds(metric)).toList());
  }

  private Map<String, Object> details(Metric metric, Figure figure) {
    Counts first = Counts.of(runs.get(0));
    Map<String, Object> details = new TreeMap<>();
    if (operations > 0) details.put(Result.Detail.OPERATIONS.key(), operations);
    firstCall
        .filter(
            call ->
                BlockDetails.areUnlike(
                    call.of(Metric.ALLOCATIONS), first.of(Metric.ALLOCATIONS), LAZY_OBJECTS))
        .filter(call -> call.of(metric) != figure.score())
        .ifPresent(
            call -> {
              details.put(Result.Detail.FIRST_CALL.key(), call.of(metric));
              details.put(Result.Detail.UNLIKE_FIRST_CALL.key(), true);
            });
    if (metric == Metric.LEAKS)
      details.putAll(
          operations > 0
              ? Map.of("growth", (double) first.live() / (double) operations)
              : Map.of("live", first.live(), "references", first.references()));
    double doubt = bounds(metric).stream().mapToDouble(Bounds::inDoubt).min().orElseThrow();
    if (doubt > 0) details.put(Result.Detail.IN_DOUBT.key(), doubt);
    details.putAll(Reading.spreadOf(totals(metric)));
    return details;
  }

  /** A block whose operations are all alike needs none of these. */
  private Map<Long, List<Double>> overFewer(Metric metric, Figure figure) {
    // The heap is scanned only after the last operation, since a large one takes long.
    if (metric == Metric.LEAKS || metric == Metric.LEAKED_BYTES) return Map.of();
    Map<Long, List<Double>> stages = new TreeMap<>();
    for (Execution run : runs)
      for (Counts stage : Counts.stagesOf(run))
        stages
            .computeIfAbsent(stage.operations(), unused -> new ArrayList<>())
            .add(stage.of(metric));
    return Reading.whereUnlike(figure, stages);
  }
}

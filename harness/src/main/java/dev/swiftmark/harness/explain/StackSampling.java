package dev.swiftmark.harness.explain;

import dev.swiftmark.harness.measure.BlockRun;
import dev.swiftmark.harness.measure.Subject;
import dev.swiftmark.harness.measure.Workbench;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.results.TimeProfile;
import dev.swiftmark.harness.results.TimeProfile.Activity;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Block;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.SampledRun;
import dev.swiftmark.targets.run.Sampler;
import dev.swiftmark.targets.run.Task;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs the profiled build of one subject until it has given enough samples. */
final class StackSampling {
  /**
   * When to stop. A short program gives few samples for the time that its launches take.
   *
   * @param samples so many are enough
   * @param soon after this, a fifth of them will do
   * @param atLast after this, any number will
   */
  record Goal(int samples, Duration soon, Duration atLast) {}

  /** It must equal FIRST_INTERVAL in profile.c. */
  private static final long NANOSECONDS_PER_SAMPLE = 125_000;

  private static final long BATCH_NANOSECONDS = 4_000_000;
  private static final int FEWEST_SAMPLES = 20;
  private static final int MOST_BATCHES = 500;
  private static final int MOST_LAUNCHES_AT_ONCE = 200;

  /** A timing still measures what the samples do if they leave out this share of it. */
  private static final double NEGLIGIBLE = 0.1;

  /** One process, and the operations that it measured: 1 for a program. */
  record Launch(SampledRun run, double operations, boolean isAllOfItsTiming) {}

  private final Workbench workbench;
  private final Subject subject;

  // What the latest launches took tells how long the next are to be. Each is 0 at first.
  private double batchLength;
  private double launchLength;
  private double samplesPerLaunch;

  StackSampling(Workbench workbench, Subject subject) {
    this.workbench = workbench;
    this.subject = subject;
  }

  List<Launch> take(Goal goal) throws IOException {
    List<Launch> launches = new ArrayList<>();
    long samples = 0;
    long spent = 0;
    while (true) {
      boolean hasAFifth = samples * 5 >= goal.samples();
      long timeLeft = (hasAFifth ? goal.soon() : goal.atLast()).toNanos() - spent;
      // A batch is planned from an earlier one, and so can fall a little short.
      if (samples >= 0.8 * goal.samples() || timeLeft <= 0) return launches;
      List<Execution> executions =
          run(goal.samples() - samples, Math.min(timeLeft, goal.soon().toNanos()));
      List<Launch> more = executions.stream().map(this::read).toList();
      long wall = executions.stream().mapToLong(Execution::wall).sum();
      long found = more.stream().mapToLong(each -> each.run().samples().size()).sum();
      launchLength = (double) wall / more.size();
      samplesPerLaunch = (double) found / more.size();
      launches.addAll(more);
      samples += found;
      spent += Math.max(1, wall);
    }
  }

  private List<Execution> run(long samples, long timeLeft) throws IOException {
    boolean isBlock = subject.kind() == Subject.Kind.BLOCK;
    boolean repeatsItself = isBlock && !subject.has(Block.Trait.COLD);
    double wanted = Math.min(samples / samplesPerLaunch, timeLeft / launchLength);
    int launches = repeatsItself || launchLength == 0 ? 1 : atMost(MOST_LAUNCHES_AT_ONCE, wanted);
    return workbench.run(
        subject.cell(),
        Variant.PROFILED,
        isBlock ? timing(samples * NANOSECONDS_PER_SAMPLE) : Task.LIST,
        new Sampler.Batch(0, launches, false, false, "while it was profiled"));
  }

  /** Short batches show how long an operation is, but only long ones spare a second set-up. */
  private Task timing(long length) {
    Block block = subject.runnable();
    if (subject.sharesSetUp()) return Task.time(block, length, 1, 0);
    int batches = batchLength == 0 ? 2 : atMost(MOST_BATCHES, length / batchLength);
    return Task.time(block, BATCH_NANOSECONDS, batches, 0);
  }

  private static int atMost(int limit, double wanted) {
    return (int) Math.max(1, Math.min(limit, Math.ceil(wanted)));
  }

  private Launch read(Execution execution) {
    SampledRun run = SampledRun.of(execution);
    boolean isBusyAlone = run.threads() <= 1 && run.waited() <= NEGLIGIBLE * run.nanoseconds();
    if (subject.kind() != Subject.Kind.BLOCK) {
      boolean isMostlyMain = run.nanoseconds() >= (1 - NEGLIGIBLE) * execution.cpu();
      return new Launch(run, 1, isBusyAlone && isMostlyMain);
    }
    BlockRun timed = BlockRun.of(execution);
    double work = timed.batches().stream().mapToLong(BlockRun.Batch::work).sum();
    // Under load a batch lasts longer than it works, and only its work gives samples.
    double length = isBusyAlone && run.nanoseconds() > 0 ? run.nanoseconds() : work;
    batchLength = Math.max(length / timed.batches().size(), BATCH_NANOSECONDS / 8.0);
    // A profile adds up to the block's time, which its legacy factor has multiplied.
    double operations = (double) timed.calls() / (double) subject.runnable().legacyFactor();
    return new Launch(run, operations, isBusyAlone);
  }

  static TimeProfile profileOf(List<Launch> launches, SampledCode code) throws IOException {
    List<SampledRun.Sample> samples =
        launches.stream().flatMap(each -> each.run().samples().stream()).toList();
    Set<SampledRun.Address> addresses = new LinkedHashSet<>();
    samples.forEach(sample -> addresses.addAll(sample.stack()));
    code.learn(addresses);
    double operations = launches.stream().mapToDouble(Launch::operations).sum();
    Map<Activity, Double> nanoseconds = new LinkedHashMap<>();
    List<Double> weights = new ArrayList<>();
    for (SampledRun.Sample sample : samples) {
      Activity activity = code.activityOf(sample.stack()).orElse(null);
      if (activity == null) continue;
      nanoseconds.merge(activity, sample.nanoseconds() / operations, Double::sum);
      weights.add((double) sample.nanoseconds());
    }
    return new TimeProfile(
        nanoseconds,
        new Explanation.Samples(weights.size(), effective(weights), launches.size()),
        !weights.isEmpty() && launches.stream().allMatch(Launch::isAllOfItsTiming));
  }

  /** This is Kish's effective sample size. */
  private static long effective(List<Double> weights) {
    double sum = weights.stream().mapToDouble(each -> each).sum();
    return Math.round(sum * sum / weights.stream().mapToDouble(each -> each * each).sum());
  }

  static TimeProfile requireSamples(TimeProfile profile) {
    if (profile.samples().count() >= FEWEST_SAMPLES) return profile;
    throw new NotMeasured(
        Status.UNSUPPORTED,
        "Too few samples found it at work (%d): it is very short, or it mostly waits. Give it more to do, or use --metric instructions."
            .formatted(profile.samples().count()));
  }
}

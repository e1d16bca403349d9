package dev.swiftmark.harness.measure;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Builds one cell, sees that it runs, and takes its exact figures. */
record CellWork(Cell cell, Plan plan, List<Meter> meters, Workbench workbench, Recorder recorder) {
  /** Returns the timings that are left to take. */
  List<Job<Meter.Sampled>> run() throws IOException {
    Subject file = Subject.program(cell, false);
    List<Meter> serving =
        meters.stream()
            .filter(meter -> meter.serves(cell) && meter.metrics().stream().anyMatch(cell::wants))
            .toList();
    explainWhatTheRunnerLacks(file);
    if (serving.isEmpty() || !begins(Variant.PLAIN, file, likelyMetrics(serving))) return List.of();

    List<Meter> wanted = serving.stream().filter(Meter::runsTheProgram).toList();
    // What can be built here and not run still has a size.
    boolean canRun =
        !wanted.isEmpty()
            && recorder
                .attempt(
                    file,
                    likelyMetrics(wanted),
                    () -> NotMeasured.blocking(() -> workbench.launcher(cell)))
                .isPresent();
    if (canRun) workbench.prepareSampler(cell);
    if (canRun && cell.benchmark().program().isASuite() && !plan.metricsNamed(cell))
      wanted = chosenByTheSuite(wanted, file);
    List<Meter> running = new ArrayList<>();
    for (Meter meter : canRun ? wanted : List.<Meter>of()) {
      if (!begins(meter.variant(), file, meter.metrics())) continue;
      meter.prepare(cell);
      running.add(meter);
    }
    List<Job<Meter.Sampled>> timings = new ArrayList<>();
    if (plan.wants(file.name()))
      apply(serving.stream().filter(meter -> !meter.runsTheProgram()).toList(), file, timings);
    if (running.isEmpty()) return timings;

    List<Subject> subjects =
        recorder.attempt(file, likelyMetrics(running), this::subjects).orElse(List.of());
    if (!subjects.isEmpty()) explainWhatDoesNotApply(running, subjects);
    List<Job<Meter.Sampled>> left = new ArrayList<>();
    for (Subject subject : subjects) if (plan.wants(subject.name())) apply(running, subject, left);
    // Counts that share a set-up are taken side by side, as timings are, but need no quiet machine.
    Map<Boolean, List<Job<Meter.Sampled>>> areCounts =
        left.stream().collect(partitioningBy(job -> job.meter().variant().counts()));
    for (List<Job<Meter.Sampled>> round : Timings.rounds(requireNonNull(areCounts.get(true))))
      new Timings(workbench, recorder, 0).take(round);
    timings.addAll(requireNonNull(areCounts.get(false)));
    return timings;
  }

  /** Only its first run says what a suite's benchmarks want, and so what is worth building. */
  private List<Meter> chosenByTheSuite(List<Meter> possible, Subject file) throws IOException {
    // Nearly every suite counts something, so the counter's probe is built meanwhile.
    for (Meter meter : possible)
      if (meter.variant().counts() && begins(meter.variant(), file, meter.metrics()))
        meter.prepare(cell);
    List<Subject> blocks =
        recorder.attempt(file, likelyMetrics(possible), this::subjects).orElse(List.of()).stream()
            .filter(each -> each.kind() == Subject.Kind.BLOCK && plan.wants(each.name()))
            .toList();
    recorder
        .suiteNotes()
        .add(
            cell,
            blocks,
            possible.stream()
                .filter(meter -> meter.appliesTo(Subject.Kind.BLOCK))
                .flatMap(meter -> meter.metrics().stream())
                .toList());
    return possible.stream()
        .filter(meter -> blocks.stream().anyMatch(block -> isWanted(meter, block)))
        .toList();
  }

  private boolean isWanted(Meter meter, Subject subject) {
    return meter.appliesTo(subject.kind())
        && meter.metrics().stream().anyMatch(metric -> subject.wants(metric, plan));
  }

  /** Starts a build, unless the target cannot make it, which is then these metrics' result. */
  private boolean begins(Variant variant, Subject file, List<Metric> metrics) throws IOException {
    try {
      workbench.builds().start(cell.requireFit(), variant);
      return true;
    } catch (NotMeasured impossible) {
      recorder.fail(file, metrics, impossible);
      return false;
    }
  }

  private List<Subject> subjects() throws IOException {
    Host host = NotMeasured.blocking(() -> workbench.hostOf(cell));
    if (!host.equals(workbench.host()))
      recorder.runsOn(cell, NotMeasured.containing(host::hardware));
    return Subject.allOf(cell, recorder.blocksOf(cell)).stream()
        .flatMap(Subject::withCustomMetrics)
        .toList();
  }

  private void apply(List<Meter> chosen, Subject subject, List<Job<Meter.Sampled>> timings)
      throws IOException {
    for (Meter meter : chosen) {
      if (!isWanted(meter, subject)) continue;
      if (meter instanceof Meter.Exact exact
          && !recorder.takesUp(List.of(new Job<>(subject, exact)))) {
        Optional<Meter.Sampled> runByRun = exact.runByRun().filter(unused -> subject.sharesSetUp());
        if (runByRun.isPresent()) timings.add(new Job<>(subject, runByRun.get()));
        else recorder.measure(subject, meter, () -> exact.measure(subject));
      }
      if (meter instanceof Meter.Sampled timer) timings.add(new Job<>(subject, timer));
    }
  }

  private void explainWhatTheRunnerLacks(Subject file) {
    if (!plan.metricsNamed(cell)) return;
    String reason =
        cell.runner().hasClock()
            ? "Instructions are counted for native Linux programs and on boards. Use --metric wall"
                + " or time."
            : "An emulator's time and memory say nothing about a board. Use --metric instructions,"
                + " and the details of size.";
    for (Metric metric : cell.metrics()) {
      if (metric.canBeMeasuredOn(cell.runner())) continue;
      String why =
          metric.kind() == Metric.Kind.USAGE
              ? "This runner cannot count that. Use a Linux target."
              : reason;
      recorder.fail(file, List.of(metric), new NotMeasured(Status.UNSUPPORTED, why));
    }
  }

  /** A metric that was asked for by name gets an answer even where it has no meaning. */
  private void explainWhatDoesNotApply(List<Meter> running, List<Subject> subjects) {
    Subject file = subjects.get(0);
    if (!plan.metricsNamed(cell) || !plan.wants(file.name())) return;
    // Blocks that were all left out for their tags need no answer.
    if (file.kind() == Subject.Kind.PROGRAM_WITH_BLOCKS && subjects.size() == 1) return;
    String reason =
        file.kind() == Subject.Kind.PLAIN_PROGRAM
            ? "It has no benchmark block. Use --metric wall, or import Swiftmark and add one."
            : "A program with benchmark blocks is measured for each block. Use --metric time.";
    List<Metric> unanswered = new ArrayList<>();
    running.forEach(meter -> unanswered.addAll(meter.metrics()));
    for (Meter meter : running)
      if (subjects.stream().anyMatch(subject -> isWanted(meter, subject)))
        unanswered.removeAll(meter.metrics());
    if (unanswered.remove(Metric.CUSTOM))
      recorder.fail(
          file,
          List.of(Metric.CUSTOM),
          new NotMeasured(Status.UNSUPPORTED, "None of its benchmarks lists a custom metric."));
    recorder.fail(file, unanswered, new NotMeasured(Status.UNSUPPORTED, reason));
  }

  /** The metrics that a failure stands in for, when the program never said which blocks it has. */
  private List<Metric> likelyMetrics(List<Meter> chosen) {
    boolean anyKind = plan.metricsNamed(cell) || cell.benchmark().program().mayHaveBlocks();
    return chosen.stream()
        .filter(meter -> anyKind || meter.appliesTo(Subject.Kind.PLAIN_PROGRAM))
        .flatMap(meter -> meter.metrics().stream())
        .toList();
  }
}

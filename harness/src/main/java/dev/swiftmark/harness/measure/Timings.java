package dev.swiftmark.harness.measure;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.swiftmark.harness.plan.Request;
import dev.swiftmark.targets.NotMeasured;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;

/**
 * Takes timings, one process at a time. The cells of one benchmark are read side by side, so their
 * forks are interleaved in shuffled order: the machine's drift then falls on all alike.
 *
 * @param forks 0 to choose by the program's speed
 */
record Timings(Workbench workbench, Recorder recorder, int forks) {
  private record Round(String program, int number) {}

  private record Running(Job<Meter.Sampled> job, Sampling sampling) {}

  /** The jobs that are timed in turns with each other. */
  static Collection<List<Job<Meter.Sampled>>> rounds(List<Job<Meter.Sampled>> jobs) {
    return jobs.stream()
        .collect(
            groupingBy(
                job -> new Round(job.series().program(), job.subject().round()),
                LinkedHashMap::new,
                toList()))
        .values();
  }

  /** A round is taken up from the journal whole or not at all, so that its forks stay in turns. */
  void take(List<Job<Meter.Sampled>> round) throws IOException {
    if (recorder.takesUp(round)) return;
    List<Running> running = new ArrayList<>();
    runTrialsAhead(round);
    for (Job<Meter.Sampled> job : round) {
      recorder
          .attempt(job.subject(), job.metrics(), () -> job.meter().begin(workbench, job.subject()))
          .ifPresent(sampling -> running.add(new Running(job, sampling)));
    }
    while (!running.isEmpty()) {
      runForksAhead(running.stream().map(Running::sampling).toList());
      Collections.shuffle(running, workbench.chance());
      for (Iterator<Running> each = running.iterator(); each.hasNext(); )
        if (!wantsMoreAfterAFork(each.next())) each.remove();
    }
  }

  /** A job that cannot even say what it will run fails when it begins. */
  void runTrialsAhead(List<Job<Meter.Sampled>> jobs) throws IOException {
    List<Order> orders = new ArrayList<>();
    for (Job<Meter.Sampled> job : jobs)
      NotMeasured.isPossible(
          () -> job.meter().trial(workbench, job.subject()).ifPresent(orders::add));
    workbench.orders().runAhead(orders);
  }

  void runForksAhead(List<Sampling> samplings) throws IOException {
    workbench
        .orders()
        .runAhead(samplings.stream().flatMap(each -> each.nextOrder().stream()).toList());
  }

  int forksOf(Job<?> job) {
    Request.Measures own = job.subject().cell().own();
    return own == null ? forks : own.forks();
  }

  private boolean wantsMoreAfterAFork(Running running) throws IOException {
    Job<Meter.Sampled> job = running.job();
    Sampling sampling = running.sampling();
    try {
      sampling.takeFork();
    } catch (NotMeasured failure) {
      recorder.fail(job.subject(), job.metrics(), failure);
      return false;
    }
    int asked = job.metric().isTiming() ? forksOf(job) : 0;
    if (sampling.wantsAnotherFork(asked)) return true;
    recorder.measure(job.subject(), job.meter(), sampling::readings);
    return false;
  }
}

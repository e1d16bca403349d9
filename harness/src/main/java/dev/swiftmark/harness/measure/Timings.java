package dev.swiftmark.harness.measure;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.toolchains.base.Console;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Takes timings, one process at a time. The cells of one benchmark are read side by side, so their
 * forks are interleaved in shuffled order: the machine's drift then falls on all alike.
 *
 * @param forks 0 to choose by the program's speed
 */
record Timings(Workbench workbench, Recorder recorder, int forks) {
  /** With all of a large file at once, nothing would be finished until the very end. */
  private static final int BLOCKS_AT_ONCE = 8;

  record Job(Subject subject, Meter.Sampled timer) {}

  private record Running(Job job, Sampling sampling) {}

  void run(List<Job> jobs, Console.Progress progress) throws IOException {
    Map<String, List<Job>> groups =
        jobs.stream()
            .collect(
                groupingBy(
                    job ->
                        job.subject().cell().benchmark().name()
                            + "\n"
                            + job.subject().block() / BLOCKS_AT_ONCE,
                    LinkedHashMap::new,
                    toList()));
    for (List<Job> group : groups.values()) interleave(group, progress);
  }

  private void interleave(List<Job> group, Console.Progress progress) throws IOException {
    List<Running> running = new ArrayList<>();
    for (Job job : group) {
      recorder
          .attempt(
              job.subject(),
              job.timer().metrics(),
              () -> job.timer().begin(workbench, job.subject()))
          .ifPresentOrElse(
              sampling -> running.add(new Running(job, sampling)), () -> progress.advance(1));
    }
    while (!running.isEmpty()) {
      Collections.shuffle(running);
      for (Iterator<Running> each = running.iterator(); each.hasNext(); ) {
        if (wantsMoreAfterAFork(each.next())) continue;
        each.remove();
        progress.advance(1);
      }
    }
  }

  private boolean wantsMoreAfterAFork(Running running) throws IOException {
    Job job = running.job();
    Sampling sampling = running.sampling();
    try {
      sampling.takeFork();
    } catch (NotMeasured failure) {
      recorder.fail(job.subject(), job.timer().metrics(), failure);
      return false;
    }
    if (sampling.forksTaken() < (forks > 0 ? forks : sampling.forksAffordable())) return true;
    recorder.measure(job.subject(), job.timer(), sampling::readings);
    return false;
  }
}

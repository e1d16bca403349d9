package dev.swiftmark.harness.explain;

import dev.swiftmark.harness.compare.Change;
import dev.swiftmark.harness.compare.ProfileChange;
import dev.swiftmark.harness.explain.StackSampling.Goal;
import dev.swiftmark.harness.explain.StackSampling.Launch;
import dev.swiftmark.harness.measure.MachineLock;
import dev.swiftmark.harness.measure.Subject;
import dev.swiftmark.harness.measure.Workbench;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.results.CallPaths;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.results.Interval;
import dev.swiftmark.harness.results.TimeProfile;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Variant;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Says where the time goes, from samples of the stack. They are taken on a quiet machine. */
final class TimeExplainer {
  /** So many samples put any share within about 2 points, 19 times in 20. */
  private static final Goal ALONE = new Goal(2400, Duration.ofMillis(400), Duration.ofMillis(1200));

  private static final Goal IN_A_ROUND =
      new Goal(800, Duration.ofMillis(150), Duration.ofMillis(300));

  /** The sides of a comparison take so many turns, whose scatter tells a change from noise. */
  private static final int ROUNDS = 8;

  /** The two sides of one timing, and what the comparison found of it. */
  record Pair(Subject base, Subject candidate, Interval timed) {}

  private final Workbench workbench;
  private final MachineLock lock;
  private final Map<Cell.Id, SampledCode> code = new HashMap<>();

  TimeExplainer(Workbench workbench, MachineLock lock) {
    this.workbench = workbench;
    this.lock = lock;
  }

  List<Explanation> explain(Plan plan) throws IOException {
    List<Explanation> explanations = new ArrayList<>();
    List<Subject> subjects = new ArrayList<>();
    try (MachineLock.Permit permit = lock.forWork()) {
      for (Cell cell : plan.cells()) if (canBeSampled(cell)) workbench.fetchWhatItNeeds(cell, true);
      for (Cell cell : plan.cells()) NotMeasured.isPossible(() -> startBuilds(cell));
      for (Cell cell : plan.cells()) {
        try {
          startBuilds(cell);
          Subject.allOf(cell, Subject.blocksOf(cell, workbench)).stream()
              .filter(each -> each.kind() != Subject.Kind.PROGRAM_WITH_BLOCKS)
              .filter(each -> plan.wants(each.name()))
              .forEach(subjects::add);
        } catch (NotMeasured failure) {
          explanations.add(blank(Subject.program(cell, false), failure));
        }
      }
      workbench.builds().cache().finish();
    }
    for (Subject subject : subjects) explanations.add(explain(subject));
    return explanations;
  }

  private Explanation explain(Subject subject) throws IOException {
    try {
      List<Launch> launches;
      try (MachineLock.Permit permit = lock.forTiming()) {
        launches = new StackSampling(workbench, subject).take(ALONE);
      }
      return StackSampling.requireSamples(profileOf(subject, launches)).addTo(blank(subject));
    } catch (NotMeasured failure) {
      return blank(subject, failure);
    }
  }

  List<Change> changes(List<Pair> pairs) throws IOException {
    try (MachineLock.Permit permit = lock.forWork()) {
      for (Pair pair : pairs)
        for (Subject side : List.of(pair.base(), pair.candidate()))
          NotMeasured.isPossible(() -> startBuilds(side.cell()));
      workbench.builds().cache().finish();
    }
    List<Change> changes = new ArrayList<>();
    for (Pair pair : pairs) {
      try {
        changes.add(change(pair));
      } catch (NotMeasured failure) {
        changes.add(new Change(blank(pair.candidate(), failure), CallPaths.NONE));
      }
    }
    return changes;
  }

  private Change change(Pair pair) throws IOException {
    List<Subject> sides = List.of(pair.base(), pair.candidate());
    for (Subject side : sides) startBuilds(side.cell());
    List<StackSampling> samplings =
        sides.stream().map(side -> new StackSampling(workbench, side)).toList();
    List<List<List<Launch>>> rounds = List.of(new ArrayList<>(), new ArrayList<>());
    try (MachineLock.Permit permit = lock.forTiming()) {
      for (int turn = 0; turn < 2 * ROUNDS; turn++) {
        // The order is ABBA, so that neither side always follows the other.
        int side = (turn + 1) / 2 % 2;
        rounds.get(side).add(samplings.get(side).take(IN_A_ROUND));
      }
    }
    return ProfileChange.between(
        profilesOf(pair.base(), rounds.get(0)),
        profilesOf(pair.candidate(), rounds.get(1)),
        pair.timed(),
        blank(pair.candidate()));
  }

  private List<TimeProfile> profilesOf(Subject subject, List<List<Launch>> rounds)
      throws IOException {
    // With all rounds looked up at once, each by itself starts no process.
    StackSampling.requireSamples(
        profileOf(subject, rounds.stream().flatMap(List::stream).toList()));
    List<TimeProfile> profiles = new ArrayList<>();
    for (List<Launch> round : rounds) profiles.add(profileOf(subject, round));
    return profiles;
  }

  private TimeProfile profileOf(Subject subject, List<Launch> launches) throws IOException {
    try (MachineLock.Permit permit = lock.forWork()) {
      SampledCode known = code.get(subject.cell().id());
      if (known == null) known = new SampledCode(subject.cell(), workbench);
      code.put(subject.cell().id(), known);
      return StackSampling.profileOf(launches, known);
    }
  }

  private static boolean canBeSampled(Cell cell) {
    return cell.runner().runsNativeCode();
  }

  private void startBuilds(Cell cell) throws IOException {
    cell.requireFit();
    if (!canBeSampled(cell))
      throw new NotMeasured(
          Status.UNSUPPORTED,
          (cell.runner().hasClock()
                  ? "Only a native program can have its own stack sampled, and this one runs in a"
                      + " runtime."
                  : "An emulated board has no real time, and QEMU can say where instructions go"
                      + " only in a log of every block of code that it runs.")
              + " Profile the same code with --target linux-static, or explain its counts here.");
    workbench.builds().start(cell, Variant.PROFILED);
    workbench.builds().start(cell, Variant.PLAIN);
    workbench.prepareSampler(cell);
  }

  private static Explanation blank(Subject subject) {
    Cell cell = subject.cell();
    return Explanation.of(cell.benchmark().name(), subject.block(), cell.configuration());
  }

  private static Explanation blank(Subject subject, NotMeasured failure) {
    return blank(subject).with(new Explanation.Gap(failure.status(), failure.reason()));
  }
}

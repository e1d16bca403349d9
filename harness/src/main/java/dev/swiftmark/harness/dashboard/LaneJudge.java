package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.compare.Gate;
import dev.swiftmark.harness.compare.History;
import dev.swiftmark.harness.compare.Judge;
import dev.swiftmark.harness.compare.NightGate;
import dev.swiftmark.harness.compare.Pairing;
import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Night;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.Console;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gets the verdicts that a lane's runs were not stored with. {@link NightGate} reads some sixty
 * files for a night, so only the latest goes to it. The others are judged as they pass, with a
 * history that moves along with them. Files that cannot be read are named elsewhere.
 */
final class LaneJudge {
  /** A run with the history that leads up to it. */
  private record Base(Night.Against against, Run run, History history) {}

  private final RunFiles files;
  private final Rules rules;
  private final Baselines baselines;
  private final NightGate gate;
  private History history = new History();
  private @Nullable Run lastRun;
  private @Nullable Run lastNight;
  private @Nullable Run firstNight;
  private @Nullable Base baseline;

  LaneJudge(RunFiles files, Rules rules, Baselines baselines) {
    this.files = files;
    this.rules = rules;
    this.baselines = baselines;
    gate = new NightGate(files, baselines.pinned(), rules, Console.silent());
  }

  /** What the nightly job would have stored with this night. */
  Night gateOf(Run night) throws IOException {
    return gate.judge(night, gate.trials(night), baselines.faults(), List.of()).abridged(List.of());
  }

  /** Sets a night against the one before and its baseline. Call it before {@link #follow}. */
  List<Night.Check> checksOf(Run night) throws IOException {
    Run previous = lastNight;
    if (previous == null) return List.of();
    // A run since then has moved the history past that night.
    boolean current = lastRun != null && lastRun.id().equals(previous.id());
    List<Base> bases = new ArrayList<>();
    bases.add(new Base(Night.Against.PREVIOUS, previous, current ? history : upTo(previous)));
    baselineOf(night.lane())
        .filter(base -> base.run().id().compareTo(previous.id()) < 0)
        .ifPresent(bases::add);

    List<NightGate.Trial> trials = new ArrayList<>();
    for (Base base : bases) {
      Pairing pairing = Pairing.ofStored(base.run(), night, Set.of(), rules.renames());
      Judge judge =
          new Judge(
              base.run(), night, pairing, rules.thresholds(), new Judge.Apart(base.history()));
      List<Comparison> comparisons = judge.comparisons();
      // A folder can also hold the nights of another job, which share nothing with this one.
      if (Gate.comparedAnything(comparisons))
        trials.add(new NightGate.Trial(base.against(), base.run(), judge, comparisons));
    }
    return gate.judge(night, trials, List.of(), List.of()).abridged(List.of()).checks();
  }

  /**
   * Moves on to this run.
   *
   * @param oldestKept the id of the oldest run that its history holds
   */
  void follow(Run run, String oldestKept) throws IOException {
    if (lastRun == null
        || Objects.equals(lastRun.source().namedByPath(), run.source().namedByPath())) {
      history.forgetBefore(oldestKept);
      history.add(run);
    } else {
      // Benchmarks are named in another way from here on.
      history = upTo(run);
    }
    lastRun = run;
    if (!run.isNight()) return;
    lastNight = run;
    if (firstNight == null) firstNight = run;
  }

  /** Call it after {@link #follow}. */
  List<ToolchainCheck> toolchainChecksOf(Run run) {
    return ToolchainCheck.within(run, rules.thresholds(), history);
  }

  private Optional<Base> baselineOf(String lane) throws IOException {
    if (baseline == null && firstNight != null && baselines.faults().isEmpty()) {
      Optional<Run> pinned =
          baselines.pinned().stream().filter(run -> run.lane().equals(lane)).findFirst();
      Run run = pinned.orElse(firstNight);
      baseline =
          new Base(pinned.isPresent() ? Night.Against.PINNED : Night.Against.FIRST, run, upTo(run));
    }
    return Optional.ofNullable(baseline);
  }

  private History upTo(Run run) throws IOException {
    return History.upTo(run, run, List.of(files), Console.silent());
  }
}

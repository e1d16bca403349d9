package dev.swiftmark.harness.plan;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.targets.run.ContainerRunner;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Pairs targets with runners.
 *
 * @param targets those that were asked for, if any
 * @param runners likewise, by id
 */
public record Placement(Targets known, List<Target> targets, List<String> runners) {
  /** The targets when none is named. */
  public enum Usual {
    FIRST_OWN,
    OWN,
    /** Also each other target that needs no download. */
    AT_HAND
  }

  public Placement {
    List<Target> likely = targets.isEmpty() ? Targets.LINUX : targets;
    for (String runner : runners) {
      if (likely.stream().anyMatch(target -> target.runner(runner).isPresent())) continue;
      String fitting =
          known.all().stream()
              .filter(target -> target.runner(runner).isPresent())
              .map(Target::id)
              .collect(joining(","));
      throw new UserError(
          "None of the targets runs on " + runner + ". Add --target " + fitting + ".");
    }
  }

  public List<Setting> on(Toolchain toolchain, Prerequisites offline, Usual usual)
      throws IOException {
    List<Target> own = Targets.ownOf(toolchain);
    List<Target> asked =
        !targets.isEmpty() ? targets : usual == Usual.FIRST_OWN ? own.subList(0, 1) : own;
    List<Setting> places = new ArrayList<>();
    for (Target target : targets.isEmpty() && usual == Usual.AT_HAND ? known.all() : asked) {
      List<Runner> named = runners.stream().flatMap(id -> target.runner(id).stream()).toList();
      List<Runner> chosen =
          named.isEmpty() ? List.of(usualRunner(target, toolchain, offline)) : named;
      if (asked.contains(target)
          || (NotMeasured.isPossible(() -> target.recipe(toolchain, chosen.get(0), offline))
              && NotMeasured.isPossible(() -> chosen.get(0).launcher(toolchain, offline)))) {
        chosen.forEach(runner -> places.add(new Setting(toolchain, target, runner)));
      }
    }
    return places;
  }

  /** What a toolchain builds in an image runs there too. */
  public static List<Runner> runnersFor(Target target, Toolchain toolchain) {
    return toolchain
        .image()
        .flatMap(image -> target.runner(new ContainerRunner(image).id()))
        .map(List::of)
        .orElse(target.runners());
  }

  private static Runner usualRunner(Target target, Toolchain toolchain, Prerequisites offline)
      throws IOException {
    List<Runner> all = runnersFor(target, toolchain);
    if (all.size() == 1) return all.get(0);
    for (Runner runner : all)
      if (NotMeasured.isPossible(() -> runner.launcher(toolchain, offline))) return runner;
    return all.stream().filter(Runner::canBeFetched).findFirst().orElse(all.get(0));
  }
}

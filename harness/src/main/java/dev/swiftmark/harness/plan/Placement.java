package dev.swiftmark.harness.plan;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.debian.Kits;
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
  public record Place(Target target, Runner runner) {}

  public Placement {
    for (String runner : runners) {
      if ((targets.isEmpty() ? Targets.HOST : targets)
          .stream().anyMatch(target -> runsOn(target, runner))) continue;
      String fitting =
          known.all().stream()
              .filter(target -> runsOn(target, runner))
              .map(Target::id)
              .collect(joining(","));
      throw new UserError(
          "None of the targets runs on " + runner + ". Add --target " + fitting + ".");
    }
  }

  private static boolean runsOn(Target target, String runner) {
    return target.runners().stream().anyMatch(each -> each.id().equals(runner));
  }

  /** The tour also visits each other target that needs no download. */
  public List<Place> on(Toolchain toolchain, Kits offline, boolean tour) throws IOException {
    List<Place> places = new ArrayList<>();
    for (Target target : targets.isEmpty() ? (tour ? known.all() : Targets.HOST) : targets) {
      List<Runner> named =
          target.runners().stream().filter(runner -> runners.contains(runner.id())).toList();
      List<Runner> chosen =
          named.isEmpty() ? List.of(usualRunner(target, toolchain, offline)) : named;
      boolean asked = !targets.isEmpty() || Targets.HOST.contains(target);
      if (asked
          || (NotMeasured.isPossible(() -> target.recipe(toolchain, offline))
              && NotMeasured.isPossible(() -> chosen.get(0).launcher(toolchain, offline)))) {
        chosen.forEach(runner -> places.add(new Place(target, runner)));
      }
    }
    return places;
  }

  private static Runner usualRunner(Target target, Toolchain toolchain, Kits offline)
      throws IOException {
    List<Runner> all = target.runners();
    if (all.size() == 1) return all.get(0);
    for (Runner runner : all)
      if (NotMeasured.isPossible(() -> runner.launcher(toolchain, offline))) return runner;
    return all.stream().filter(Runner::canBeFetched).findFirst().orElse(all.get(0));
  }
}

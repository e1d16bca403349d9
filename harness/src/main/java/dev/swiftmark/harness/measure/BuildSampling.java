package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.build.FreshBuilds;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.results.Method;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.targets.build.TimedBuild;
import dev.swiftmark.targets.run.Launcher;
import dev.swiftmark.targets.run.Sampler;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Forks that build the program. Each is the sum of its commands' times, which the sampler takes.
 */
final class BuildSampling implements Sampling {
  private static final Launcher DIRECT = (program, task, words) -> Command.of(program, words);
  private static final Completed SUCCEEDED = new Completed(0, false, "", "");

  /** The nanoseconds of one command. */
  private record Part(String product, long wall) {}

  private final Metric metric;
  private final TimedBuild build;
  private final FreshBuilds builds;
  private final Path sampler;
  private final TypeCheckProfile profile = new TypeCheckProfile();
  private final List<List<Part>> forks = new ArrayList<>();

  /** The trial warms the SDK's module cache, and alone pays for the profile. */
  BuildSampling(Metric metric, TimedBuild build, FreshBuilds builds, Path sampler)
      throws IOException {
    this.metric = metric;
    this.build = build;
    this.builds = builds;
    this.sampler = sampler;
    builds.run(
        build.steps(),
        step -> (host, command) -> profile.takeFrom(host.run(build.profiling().apply(command))));
  }

  @Override
  public int forksTaken() {
    return forks.size();
  }

  @Override
  public int forksAffordable() {
    return Plan.FEWEST_FORKS;
  }

  @Override
  public void takeFork() throws IOException {
    List<Part> parts = new ArrayList<>();
    builds.run(
        build.steps(),
        step ->
            (host, command) -> {
              parts.add(time(step, host, command));
              return SUCCEEDED;
            });
    forks.add(parts);
  }

  private Part time(Step step, Host host, Command command) throws IOException {
    // The sampler searches no PATH and shortens a program's name, by which a driver finds its
    // tools.
    Command started = command.withWords(Command.of("/usr/bin/env", command.words()).words());
    String occasion = "while building " + step.product() + " in fork " + (forks.size() + 1);
    Sampler stopwatch = new Sampler(host, host.put(sampler), DIRECT, command.limit());
    return new Part(
        step.product(), stopwatch.run(started, Sampler.Batch.once(occasion)).get(0).wall());
  }

  @Override
  public List<List<Double>> samples(Metric wanted) {
    return forks.stream()
        .map(parts -> List.of((double) parts.stream().mapToLong(Part::wall).sum()))
        .toList();
  }

  @Override
  public Readings readings() {
    Map<String, Long> steps = new LinkedHashMap<>();
    for (List<Part> parts : forks)
      parts.forEach(part -> steps.merge(part.product(), part.wall() / forks.size(), Long::sum));
    Map<String, Object> details = new LinkedHashMap<>(Map.of("steps", steps));
    details.putAll(profile.details());
    Method method = new Method(build.method(), "one command at a time, with a warm module cache");
    return Readings.of(metric, Reading.sampled(samples(metric), method, details));
  }
}

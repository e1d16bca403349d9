package dev.swiftmark.harness.baseline;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.host.Command;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * How the figures of one section of a baseline were built and run. It names the compiler by what
 * that says of itself, since a selector can be a path, or can move on to another release.
 *
 * @param host the compiler's own triple
 * @param sdk the bundle that the target was built with; empty if it needs none
 */
public record Setup(
    String target,
    String level,
    String runner,
    String compiler,
    String host,
    String sdk,
    List<String> flags,
    List<String> args) {
  static final Comparator<Setup> ORDER =
      Comparator.comparing(Setup::target)
          .thenComparing(Setup::level)
          .thenComparing(Setup::runner)
          .thenComparing(Setup::compiler)
          .thenComparing(Setup::host)
          .thenComparing(Setup::sdk)
          .thenComparing(Setup::flags, Setup::compare)
          .thenComparing(Setup::args, Setup::compare);

  public Setup {
    flags = List.copyOf(flags);
    args = List.copyOf(args);
  }

  /** The identity is the run's, which names the bundles that were used. */
  static Setup of(Cell cell, Toolchain.Identity identity) {
    Configuration built = cell.configuration();
    return new Setup(
        built.target(),
        built.level(),
        built.runner(),
        identity.version(),
        identity.triple(),
        cell.target().sdk().map(kind -> identity.packages().getOrDefault(kind.id(), "")).orElse(""),
        built.flags(),
        built.args());
  }

  private static int compare(List<String> one, List<String> other) {
    return Arrays.compare(one.toArray(String[]::new), other.toArray(String[]::new));
  }

  boolean isFor(String otherTarget, String otherLevel) {
    return target.equals(otherTarget) && level.equals(otherLevel);
  }

  boolean isBy(Toolchain.Identity identity) {
    return compiler.equals(identity.version()) && host.equals(identity.triple());
  }

  /** What it has that the other lacks, in words. */
  String unlike(Setup other) {
    List<String> parts = new ArrayList<>();
    if (!compiler.equals(other.compiler) || !host.equals(other.host))
      parts.add(compiler + " for " + host);
    if (!sdk.equals(other.sdk)) parts.add(sdk.isEmpty() ? "no SDK" : "the SDK " + sdk);
    if (!runner.equals(other.runner)) parts.add("the runner " + runner);
    if (!flags.equals(other.flags)) parts.add(listed("flags", flags));
    if (!args.equals(other.args)) parts.add(listed("arguments", args));
    return String.join(" and ", parts);
  }

  private static String listed(String name, List<String> words) {
    return words.isEmpty() ? "no " + name : "the " + name + " " + Command.of(words).whole();
  }

  @Override
  public String toString() {
    return String.join(" ", Configuration.place(target, runner), level)
        + Stream.concat(flags.stream(), args.stream()).map(word -> " " + word).collect(joining())
        + " with "
        + compiler;
  }
}

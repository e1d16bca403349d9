package dev.swiftmark.harness.compare;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which results a threshold or a budget is for. In a pattern, {@code *} stands for any text. */
public record Scope(String benchmarkGlob, String targetGlob, Pattern benchmark, Pattern target) {
  public static final Scope EVERYTHING = of("*", "*");

  /** A name also covers what is below it, as a file covers its blocks. */
  public static Scope of(String benchmark, String target) {
    return new Scope(benchmark, target, pattern(benchmark, "(/.*)?"), pattern(target, ""));
  }

  private static Pattern pattern(String glob, String suffix) {
    String regex = Arrays.stream(glob.split("\\*+", -1)).map(Pattern::quote).collect(joining(".*"));
    return Pattern.compile(regex + suffix, Pattern.CASE_INSENSITIVE);
  }

  boolean covers(String benchmarkName, String targetId) {
    return benchmark.matcher(benchmarkName).matches() && target.matcher(targetId).matches();
  }

  /** Whether it covers that name, or could cover one below it. The empty name is above all. */
  public boolean couldCoverPartOf(String name) {
    Matcher below = benchmark.matcher(name + "/");
    return name.isEmpty() || benchmark.matcher(name).matches() || below.matches() || below.hitEnd();
  }
}

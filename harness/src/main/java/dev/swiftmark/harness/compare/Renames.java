package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Run;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Benchmarks that were renamed or removed on purpose. A name also covers what is below it, as a
 * file covers its blocks.
 *
 * @param newNames by old name. The empty name stands for the project's root
 */
public record Renames(Map<String, String> newNames, List<String> removed) {
  public static final Renames NONE = new Renames(Map.of(), List.of());

  /** With more new names, which yield to those that are here. */
  public Renames and(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(more);
    all.putAll(newNames);
    return new Renames(all, removed);
  }

  /**
   * With the names that a run's programs have in a later run, where the first does not name them by
   * their paths. Such a name began at what was asked for, so "b" can be "Benchmarks/b" now, and
   * "project/b" can be "b".
   */
  public Renames andPathsOf(Run.Source earlier, Run.Source later) {
    if (earlier.namedByPath() != null || later.namedByPath() == null) return this;
    Map<String, String> found = new HashMap<>();
    for (String old : earlier.hashes().keySet()) {
      if (later.hashes().containsKey(old)) continue;
      // A second program of one name had "(WHAT)" after it, and had taken the name from no path.
      String bare = old.replaceFirst("^.* \\((.*?)(\\.swift)?\\)$", "$1");
      List<String> fitting =
          later.hashes().keySet().stream()
              .filter(name -> !earlier.hashes().containsKey(name))
              .filter(
                  name ->
                      name.equals(bare)
                          || name.endsWith("/" + bare)
                          || name.equals(bare.replaceFirst("^[^/]+/", "")))
              .toList();
      List<String> sameSource =
          fitting.stream()
              .filter(name -> Objects.equals(later.hashes().get(name), earlier.hashes().get(old)))
              .toList();
      List<String> best = fitting.size() == 1 ? fitting : sameSource;
      if (best.size() == 1) found.put(old, best.get(0));
    }
    return and(found);
  }

  /** The most particular old name decides. */
  public String apply(String benchmark) {
    if (newNames.isEmpty()) return benchmark;
    for (int end = benchmark.length();
        end >= 0;
        end = end == 0 ? -1 : Math.max(0, benchmark.lastIndexOf('/', end - 1))) {
      String renamed = newNames.get(benchmark.substring(0, end));
      if (renamed == null) continue;
      String rest = end == 0 ? "/" + benchmark : benchmark.substring(end);
      return renamed.isEmpty() ? rest.replaceFirst("^/", "") : renamed + rest;
    }
    return benchmark;
  }

  public boolean wasRemoved(String benchmark) {
    return removed.stream().anyMatch(name -> Scope.of(name, "*").covers(benchmark, ""));
  }
}

package dev.swiftmark.harness.dashboard;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Sorts benchmarks into groups by how their names begin. A folder or a family that has most of them
 * says nothing, so it is split into those below it.
 */
final class Groups {
  private static final String REST = "other";

  private final Map<String, Integer> sizes = new HashMap<>();
  private final int total;

  /** The names must lack their parameters, which can hold a dot. */
  Groups(Set<String> benchmarks) {
    total = benchmarks.size();
    for (String name : benchmarks)
      for (String prefix : prefixesOf(name)) sizes.merge(prefix, 1, Integer::sum);
  }

  String of(String benchmark) {
    String group = REST;
    for (String prefix : prefixesOf(benchmark)) {
      group = prefix;
      if (2 * sizes.getOrDefault(prefix, 0) <= total) return group;
    }
    // A program's own figures, such as its size, go with its blocks.
    return sizes.containsKey(benchmark) ? benchmark : group;
  }

  private static List<String> prefixesOf(String name) {
    return IntStream.range(1, name.length())
        .filter(end -> name.charAt(end) == '/' || name.charAt(end) == '.')
        .mapToObj(end -> name.substring(0, end))
        .toList();
  }
}

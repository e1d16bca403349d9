package dev.swiftmark.harness.dashboard;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Numbers values from 0 as they are first seen, so that the site's data holds each one once. */
final class Numbering<T> {
  private final Map<T, Integer> numbers = new LinkedHashMap<>();

  int of(T value) {
    return numbers.computeIfAbsent(value, unused -> numbers.size());
  }

  List<T> all() {
    return List.copyOf(numbers.keySet());
  }
}

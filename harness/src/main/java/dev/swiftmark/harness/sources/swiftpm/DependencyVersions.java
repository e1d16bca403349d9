package dev.swiftmark.harness.sources.swiftpm;

import java.io.IOException;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.io.function.IOSupplier;

/**
 * The versions that one command's packages have resolved so far. A package without a
 * Package.resolved takes them wherever its manifest allows, so two commits differ by their own
 * code.
 */
public final class DependencyVersions {
  private final SortedMap<String, Pin> pins = new TreeMap<>();
  private int revisions;

  /**
   * Plans all sides of a comparison. It does so a second time if a later side could not take what
   * an earlier one had resolved, since the earlier one may well allow the later one's choice.
   */
  public <T> T agreedIn(IOSupplier<T> planningAllSides) throws IOException {
    int before = revisions();
    T plans = planningAllSides.get();
    return revisions() == before ? plans : planningAllSides.get();
  }

  /** How often a version had to give way to another. A plan from before that is out of date. */
  public synchronized int revisions() {
    return revisions;
  }

  /** By the identity of each dependency. */
  synchronized SortedMap<String, Pin> preferred() {
    return new TreeMap<>(pins);
  }

  synchronized boolean agreeWith(Map<String, Pin> resolved) {
    return resolved.entrySet().stream()
        .allMatch(
            each ->
                pins.getOrDefault(each.getKey(), each.getValue())
                    .state()
                    .equals(each.getValue().state()));
  }

  synchronized void remember(Map<String, Pin> resolved) {
    if (!agreeWith(resolved)) revisions++;
    pins.putAll(resolved);
  }
}

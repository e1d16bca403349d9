package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Task;
import java.io.IOException;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.function.IOSupplier;

/** Remembers which programs and blocks have timed out, so that each is waited for only once. */
final class Hangs {
  /** The block is empty for the program as a whole. */
  private record Work(Cell.Id cell, OptionalLong block) {}

  private final Map<Work, NotMeasured> timeouts = new ConcurrentHashMap<>();
  private final Set<Work> endedInTime = ConcurrentHashMap.newKeySet();

  /** Makes a run of one program or block, or at once throws the timeout of an earlier one. */
  <T> T unlessItHung(Cell cell, Variant variant, Task task, IOSupplier<T> run) throws IOException {
    Work work = new Work(cell.id(), task.block());
    NotMeasured earlier = timeouts.get(work);
    if (earlier != null) throw earlier;
    try {
      T result = run.get();
      if (variant == Variant.PLAIN) endedInTime.add(work);
      return result;
    } catch (NotMeasured failure) {
      // What ends in time as it ships may only have been slowed by a counter, and can be timed.
      boolean mayBeTheCounters = variant != Variant.PLAIN && endedInTime.contains(work);
      if (failure.status() == Status.TIMEOUT && !mayBeTheCounters) timeouts.put(work, failure);
      throw failure;
    }
  }

  boolean hasHung(Cell cell, Task task) {
    return timeouts.containsKey(new Work(cell.id(), task.block()));
  }
}

package dev.swiftmark.harness.plan;

import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Finds the benchmarks for which swiftmark.toml has settings of their own. */
@FunctionalInterface
public interface OwnSettings {
  OwnSettings NONE = (names, note) -> List.of();

  /** Programs with the same settings, and the request as it is with those. */
  record Group(List<String> names, Request request) {}

  /**
   * A program that has no settings of its own is in no group.
   *
   * @param note is told of settings that seem to be under a wrong name
   */
  List<Group> among(Collection<String> names, Consumer<String> note);

  /** What changes a request, as a side does, wins over a benchmark's settings. */
  default OwnSettings then(UnaryOperator<Request> change) {
    return (names, note) ->
        among(names, note).stream()
            .map(group -> new Group(group.names(), change.apply(group.request())))
            .toList();
  }
}

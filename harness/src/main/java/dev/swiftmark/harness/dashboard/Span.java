package dev.swiftmark.harness.dashboard;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The two runs between which something went wrong.
 *
 * @param from null if the site has no run in which it was still right
 */
record Span(@Nullable Heading from, Heading to) {
  /** The compiler that the first run had in that place, if it was another. */
  Optional<ShownCompiler> replaced(String selector) {
    ShownCompiler now = to.compiler(selector);
    if (from == null || now == null) return Optional.empty();
    boolean oneEach = from.toolchains().size() == 1 && to.toolchains().size() == 1;
    return Optional.ofNullable(oneEach ? from.toolchains().get(0) : from.compiler(selector))
        .filter(before -> !before.build().equals(now.build()));
  }

  /** Lanes that measured the same commits have the same text. */
  String commits() {
    return (from == null ? "" : commitOrId(from)) + ".." + commitOrId(to);
  }

  private static String commitOrId(Heading run) {
    return Objects.requireNonNullElse(run.commit(), run.id());
  }
}

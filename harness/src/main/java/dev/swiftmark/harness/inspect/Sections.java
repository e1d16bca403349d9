package dev.swiftmark.harness.inspect;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers lines into sections, as a reader meets them. */
final class Sections {
  private final List<Section> finished = new ArrayList<>();
  private final List<Line> lines = new ArrayList<>();
  private @Nullable String function;

  boolean inFunction() {
    return function != null;
  }

  void begin(String symbol) {
    end();
    function = symbol;
  }

  /** Dropping debug information leaves runs of blank lines, of which one is kept. */
  void add(Line line) {
    if (!line.text().isBlank() || (!lines.isEmpty() && !endsBlank())) lines.add(line);
  }

  void end() {
    if (!lines.isEmpty() && endsBlank()) lines.remove(lines.size() - 1);
    if (!lines.isEmpty()) finished.add(new Section(function, List.copyOf(lines)));
    lines.clear();
    function = null;
  }

  boolean lastLineStartsWith(String prefix) {
    return !lines.isEmpty() && lines.get(lines.size() - 1).text().startsWith(prefix);
  }

  /** For what began like a function. */
  void endAsNoFunction() {
    function = null;
    end();
  }

  List<Section> all() {
    end();
    return finished;
  }

  private boolean endsBlank() {
    return lines.get(lines.size() - 1).text().isBlank();
  }
}

package dev.swiftmark.harness.compare;

import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The lines and symbols that account for the difference between two explanations. */
public record Change(
    String benchmark,
    String target,
    List<Explanation.Line> lines,
    List<Explanation.Leak> leaks,
    List<Explanation.Bytes> symbols,
    List<Explanation.Gap> gaps) {
  private static final int MOST_SYMBOLS = 50;

  /** Lines are matched by their text, since an edit moves the ones below it. */
  public static Change between(Explanation base, Explanation candidate, Host host)
      throws IOException {
    Map<String, Explanation.Line> lines = new LinkedHashMap<>();
    Map<List<String>, Explanation.Leak> leaks = new LinkedHashMap<>();
    Map<String, Long> symbols = new HashMap<>();
    for (int sign : List.of(1, -1)) {
      Explanation side = sign > 0 ? candidate : base;
      // What the candidate lacks can only be found in the base.
      String where = sign > 0 ? "" : " (base)";
      for (Explanation.Line line : side.lines()) {
        lines.merge(
            line.source(),
            new Explanation.Line(
                line.location() + where,
                line.source(),
                sign * line.retains(),
                sign * line.releases(),
                sign * line.allocations()),
            (a, b) ->
                new Explanation.Line(
                    a.location(),
                    a.source(),
                    a.retains() + b.retains(),
                    a.releases() + b.releases(),
                    a.allocations() + b.allocations()));
      }
      for (Explanation.Leak leak : side.leaks()) {
        leaks.merge(
            List.of(leak.type(), leak.source()),
            new Explanation.Leak(
                leak.type(), leak.location() + where, leak.source(), sign * leak.count()),
            (a, b) ->
                new Explanation.Leak(a.type(), a.location(), a.source(), a.count() + b.count()));
      }
      side.allSymbols().forEach((symbol, bytes) -> symbols.merge(symbol, sign * bytes, Long::sum));
    }
    symbols.values().removeIf(bytes -> bytes == 0);
    List<Explanation.Gap> gaps =
        Stream.concat(base.gaps().stream(), candidate.gaps().stream()).distinct().toList();
    // A part that one side lacks would pass for a change.
    if (!gaps.isEmpty())
      return new Change(
          candidate.benchmark(), candidate.target(), List.of(), List.of(), List.of(), gaps);
    return new Change(
        candidate.benchmark(),
        candidate.target(),
        lines.values().stream()
            .filter(line -> line.weight() > 1e-9)
            .sorted(Comparator.comparingDouble(Explanation.Line::weight).reversed())
            .toList(),
        leaks.values().stream().filter(leak -> Math.abs(leak.count()) > 1e-9).toList(),
        Explanation.Bytes.demangled(
            Explanation.Bytes.largest(symbols, MOST_SYMBOLS), candidate.cell(), host),
        gaps);
  }

  public boolean showsNothing() {
    return lines.isEmpty() && leaks.isEmpty() && symbols.isEmpty() && gaps.isEmpty();
  }
}

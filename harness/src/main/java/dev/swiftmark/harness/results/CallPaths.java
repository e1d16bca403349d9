package dev.swiftmark.harness.results;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.swiftmark.harness.results.Breakdown.Kind;
import dev.swiftmark.harness.results.Breakdown.Label;
import dev.swiftmark.harness.results.Breakdown.Row;
import dev.swiftmark.harness.series.Metric;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The figures of a program or a block, by the chain of calls in which they arose. It knows nothing
 * of what found them, so counts and profiles can share one.
 *
 * @param paths each chain once. For each metric, their figures add up to its total.
 */
public record CallPaths(@JsonValue List<CallPath> paths) {
  public static final CallPaths NONE = new CallPaths(List.of());

  /** What stands for the line of a path that has none of the user's. */
  public static final String NO_LINE = "(no line of yours: the runtime, or another thread's start)";

  /**
   * A function, and the line of it that was being executed.
   *
   * @param function a readable name, or a remark in brackets
   * @param file the user's, by its path within the program; empty for any other code
   * @param line 0 where there is no file
   * @param source the text of that line
   */
  public record Frame(String function, String file, int line, String source) {
    /** For code that is not the user's. */
    public static Frame of(String function) {
      return new Frame(function, "", 0, "");
    }

    public boolean hasLine() {
      return !file.isEmpty();
    }

    public String location() {
      return hasLine() ? file + ":" + line : "";
    }
  }

  /**
   * One chain of calls.
   *
   * @param frames outermost first; none for what no known function did
   * @param figures what arose in the innermost frame itself. A metric that is absent is 0.
   */
  public record CallPath(List<Frame> frames, Figures figures) {
    public CallPath {
      frames = List.copyOf(frames);
    }

    /** The user's line that is charged for it. */
    public Optional<Frame> innermostLine() {
      return frames.stream().filter(Frame::hasLine).reduce((outer, inner) -> inner);
    }
  }

  /** Paths of the same frames are summed, and those without a figure are dropped. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public CallPaths {
    Map<List<Frame>, Figures> sums = new LinkedHashMap<>();
    paths.forEach(path -> sums.merge(path.frames(), path.figures(), Figures::plus));
    paths =
        sums.entrySet().stream()
            .map(each -> new CallPath(each.getKey(), each.getValue().withoutZeroes()))
            .filter(path -> !path.figures().metrics().isEmpty())
            .toList();
  }

  public CallPaths plus(CallPaths others) {
    return new CallPaths(Stream.concat(paths.stream(), others.paths.stream()).toList());
  }

  public Figures total() {
    return paths.stream().map(CallPath::figures).reduce(Figures.NONE, Figures::plus);
  }

  /** A path without frames takes what the others leave of the totals, so that they add up. */
  public CallPaths addingUpTo(Figures totals) {
    Figures rest = totals.plus(total().only(totals.metrics()).negated());
    return plus(new CallPaths(List.of(new CallPath(List.of(), rest))));
  }

  public CallPaths dearestFirst(List<Metric> leading) {
    List<CallPath> sorted = new ArrayList<>(paths);
    sorted.sort(Comparator.comparing(CallPath::figures, Figures.dearestFirst(leading)));
    return new CallPaths(sorted);
  }

  /** Charges each path to its innermost line of the user's. */
  public Breakdown byLine(Collection<Metric> metrics) {
    Map<Map<Label, String>, Figures> lines = new LinkedHashMap<>();
    Figures rest = Figures.NONE.only(metrics);
    for (CallPath path : paths) {
      Figures figures = path.figures().only(metrics);
      Optional<Frame> line = path.innermostLine();
      if (line.isEmpty()) rest = rest.plus(figures);
      else lines.merge(labels(line.get().location(), line.get().source()), figures, Figures::plus);
    }
    List<Row> rows = new ArrayList<>();
    lines.forEach((labels, figures) -> rows.add(new Row(labels, figures)));
    return new Breakdown(Kind.LINES, rows, new Row(labels(NO_LINE, ""), rest)).withoutZeroes();
  }

  /**
   * What arose in a function itself, and in it or anything that it called.
   *
   * @param hasLines whether any of the user's lines is in it
   */
  public record FunctionCost(
      String name, double own, double inclusive, @JsonIgnore boolean hasLines) {
    private FunctionCost plus(FunctionCost more) {
      return new FunctionCost(
          name, own + more.own, inclusive + more.inclusive, hasLines || more.hasLines);
    }

    private FunctionCost rounded() {
      return new FunctionCost(name, tidy(own), tidy(inclusive), hasLines);
    }

    /** A sum of quotients has digits that only rounding has left. */
    private static double tidy(double sum) {
      return Math.rint(sum * 1e6) / 1e6;
    }
  }

  /** The dearest by its own figure comes first. A recursive function includes itself once. */
  public List<FunctionCost> byFunction(Metric metric) {
    Map<String, FunctionCost> functions = new TreeMap<>();
    for (CallPath path : paths) {
      double figure = path.figures().get(metric);
      if (figure == 0) continue;
      List<Frame> frames = path.frames().isEmpty() ? List.of(Frame.of(NO_LINE)) : path.frames();
      Set<String> seen = new HashSet<>();
      for (int i = 0; i < frames.size(); i++) {
        String name = frames.get(i).function();
        functions.merge(
            name,
            new FunctionCost(
                name,
                i == frames.size() - 1 ? figure : 0,
                seen.add(name) ? figure : 0,
                frames.get(i).hasLine()),
            FunctionCost::plus);
      }
    }
    return functions.values().stream()
        .map(FunctionCost::rounded)
        .filter(each -> each.own() != 0 || each.inclusive() != 0)
        .sorted(Comparator.comparingDouble(each -> -Math.abs(each.own())))
        .toList();
  }

  private static Map<Label, String> labels(String location, String source) {
    return new TreeMap<>(Map.of(Label.LOCATION, location, Label.SOURCE, source));
  }
}

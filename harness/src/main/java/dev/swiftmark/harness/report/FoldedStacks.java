package dev.swiftmark.harness.report;

import dev.swiftmark.harness.results.CallPaths;
import dev.swiftmark.harness.results.CallPaths.CallPath;
import dev.swiftmark.harness.results.CallPaths.Frame;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.series.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Call paths as flame graph viewers read them: a line for each, with its frames and one figure. */
public final class FoldedStacks {
  private FoldedStacks() {}

  /** The benchmark is the outermost frame, with its configuration where there are several. */
  public static String render(List<Explanation> explanations, Metric metric) {
    boolean several = explanations.stream().map(Explanation::configuration).distinct().count() > 1;
    StringBuilder text = new StringBuilder();
    for (Explanation each : explanations) {
      String root = each.benchmark() + (several ? " on " + each.configuration().label() : "");
      for (CallPath path : each.pathsOf(metric).paths()) {
        // A flame has no negative width, which only the remainder of a count that varies can have.
        double figure = path.figures().get(metric);
        if (figure > 0) text.append(stack(root, path) + " " + Scale.exactly(figure) + "\n");
      }
    }
    return text.toString();
  }

  private static String stack(String root, CallPath path) {
    List<String> names = new ArrayList<>(List.of(root));
    for (Frame frame : path.frames())
      names.add(frame.function() + (frame.hasLine() ? " (" + frame.location() + ")" : ""));
    if (path.frames().isEmpty()) names.add(CallPaths.NO_LINE);
    StringJoiner stack = new StringJoiner(";");
    names.forEach(name -> stack.add(Table.printable(name).replace(';', ',')));
    return stack.toString();
  }
}

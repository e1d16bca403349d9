package dev.swiftmark.harness.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.harness.compare.Change;
import dev.swiftmark.harness.results.CallPaths;
import dev.swiftmark.harness.results.CallPaths.CallPath;
import dev.swiftmark.harness.results.CallPaths.Frame;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.results.Json;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Unit;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Flame graphs in one file that needs no network. FlameGraphPage.jte holds them, and flame-graph.js
 * draws them with D3.
 *
 * @param data all that comes from the user, as JSON
 * @param remark what stands above the graphs, such as a comparison's outcome
 */
public record FlameGraphPage(String data, String remark, List<String> scripts, String style) {
  private static final String D3 = "/META-INF/resources/webjars/";
  private static final String OWN = "/dev/swiftmark/harness/";
  private static final List<String> SCRIPTS =
      List.of(
          D3 + "d3-selection/3.0.0/dist/d3-selection.min.js",
          D3 + "d3-hierarchy/3.1.2/dist/d3-hierarchy.min.js",
          OWN + "dashboard/format.js",
          OWN + "report/flame-graph.js");

  /** A chain of calls. Its frames are indices, since a long name recurs in thousands of chains. */
  record Stack(List<Integer> frames, double amount) {}

  /**
   * One metric of one program or block.
   *
   * @param rises in a comparison, the candidate's amounts less the base's
   */
  record Graph(
      String subject,
      Metric metric,
      String unit,
      List<Stack> stacks,
      @Nullable List<Stack> rises) {}

  public static String of(List<Explanation> explanations) throws IOException {
    Graphs graphs = new Graphs();
    explanations.forEach(each -> graphs.add(each, each.totals().keySet(), null));
    return graphs.render("");
  }

  /** The remark is the comparison as text. */
  public static String ofChanges(List<Change> changes, String remark) throws IOException {
    Graphs graphs = new Graphs();
    changes.forEach(
        each ->
            graphs.add(
                each.difference(), each.difference().paths().total().metrics(), each.candidate()));
    return graphs.render(remark);
  }

  private static final class Graphs {
    private final Map<Frame, Integer> frames = new LinkedHashMap<>();
    private final List<Graph> graphs = new ArrayList<>();
    private final List<String> gaps = new ArrayList<>();

    /**
     * Adds a graph for each metric that has something to draw, those that were named first.
     *
     * @param candidate where the explanation is a difference, the paths of its candidate
     */
    void add(Explanation explanation, Set<Metric> present, @Nullable CallPaths candidate) {
      String subject = explanation.benchmark() + " on " + explanation.configuration().label();
      explanation.gaps().forEach(gap -> gaps.add(subject + ": " + gap.reason()));
      Set<Metric> metrics = new LinkedHashSet<>(explanation.asked());
      metrics.addAll(present);
      metrics.retainAll(present);
      for (Metric metric : metrics) {
        List<Stack> stacks = stacks(explanation.pathsOf(metric), metric);
        if (stacks.isEmpty()) continue;
        Unit whole = metric.usualUnit();
        String unit = (explanation.block() == null ? whole : whole.perOperation()).toString();
        graphs.add(
            candidate == null
                ? new Graph(subject, metric, unit, stacks, null)
                : new Graph(subject, metric, unit, stacks(candidate, metric), stacks));
      }
    }

    private List<Stack> stacks(CallPaths paths, Metric metric) {
      List<Stack> stacks = new ArrayList<>();
      for (CallPath path : paths.paths()) {
        double amount = path.figures().get(metric);
        if (amount != 0)
          stacks.add(new Stack(path.frames().stream().map(this::indexOf).toList(), amount));
      }
      return stacks;
    }

    private int indexOf(Frame frame) {
      return frames.computeIfAbsent(frame, unused -> frames.size());
    }

    String render(String remark) throws IOException {
      List<String> scripts = new ArrayList<>();
      for (String script : SCRIPTS) scripts.add(IOUtils.resourceToString(script, UTF_8));
      String data =
          Json.write(Map.of("frames", frames.keySet(), "graphs", graphs, "gaps", gaps), 0);
      String style = IOUtils.resourceToString(OWN + "report/flame-graph.css", UTF_8);
      StringOutput page = new StringOutput();
      TemplateEngine.createPrecompiled(ContentType.Html)
          .render("FlameGraphPage.jte", new FlameGraphPage(data, remark, scripts, style), page);
      return page.toString();
    }
  }
}

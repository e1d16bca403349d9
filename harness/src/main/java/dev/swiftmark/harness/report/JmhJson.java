package dev.swiftmark.harness.report;

import dev.swiftmark.harness.results.Forks;
import dev.swiftmark.harness.results.Json;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.toolchains.Toolchain;
import java.util.List;
import java.util.Objects;
import org.openjdk.jmh.util.Statistics;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * JMH's JSON. JMH's own writer does not escape names, and ours come from users' code.
 *
 * <p>Tools that read it ignore secondary metrics and often parameters, so each measured result is
 * an entry with a name of its own.
 */
final class JmhJson {
  private static final List<Double> PERCENTILES =
      List.of(0.0, 50.0, 90.0, 95.0, 99.0, 99.9, 99.99, 99.999, 99.9999, 100.0);
  private static final char LIKE_A_DOT = '\u2024';

  private JmhJson() {}

  static String render(Run run) {
    ArrayNode entries = JsonMapper.shared().createArrayNode();
    run.results().stream()
        .filter(Result::measured)
        .forEach(result -> describe(result, run, entries.addObject()));
    return Json.write(entries, 2);
  }

  static String mode(Result result) {
    return result.unit().isPerOperation() ? "avgt" : "ss";
  }

  private static void describe(Result result, Run run, ObjectNode entry) {
    String version = run.toolchain(result.toolchain()).map(Toolchain.Identity::version).orElse("");
    entry
        .put("jmhVersion", "1.37")
        .put("benchmark", name(result))
        .put("mode", mode(result))
        .put("threads", 1)
        .put("forks", Math.max(1, result.samples().size()))
        .put("jvm", "swiftc");
    result.configuration().flags().forEach(entry.putArray("jvmArgs")::add);
    entry.put("jdkVersion", version).put("vmName", "Swift").put("vmVersion", version);
    entry.put("warmupIterations", 0).put("warmupTime", "single-shot").put("warmupBatchSize", 1);
    entry
        .put("measurementIterations", 1)
        .put("measurementTime", "single-shot")
        .put("measurementBatchSize", 1);
    // The cell is no parameter, since JMH Visualizer would give each a row for every other's.
    ObjectNode parameters = entry.putObject("params");
    if (result.series().parameter() != null)
      parameters.put("parameter", result.series().parameter());
    describeScore(result, entry.putObject("primaryMetric"));
    entry.putObject("secondaryMetrics");
  }

  /**
   * A class and a method. JMH Visualizer draws a class on one axis, under the part of its name that
   * follows the last dot, and ends a method's name at a space.
   */
  private static String name(Result result) {
    String chart = result.benchmark() + ":" + result.metric() + " (" + unit(result) + ")";
    String cell =
        String.join(
            "/", result.toolchain(), result.target(), result.runner(), result.optimization());
    return chart.replace('.', LIKE_A_DOT) + "." + cell.replace('.', LIKE_A_DOT).replace(' ', '_');
  }

  private static String unit(Result result) {
    return (result.unit() == Unit.NANOSECONDS ? result.unit().perOperation() : result.unit())
        .toString();
  }

  /** JMH pools its raw data, so one mean for each fork makes its formula give our error. */
  private static void describeScore(Result result, ObjectNode metric) {
    List<List<Double>> samples =
        result.samples().isEmpty() ? List.of(List.of(result.value())) : result.samples();
    double error = Objects.requireNonNullElse(result.error(), 0.0);
    metric.put("score", result.value()).put("scoreError", error);
    metric.putArray("scoreConfidence").add(result.value() - error).add(result.value() + error);
    Statistics statistics = Forks.statistics(samples);
    ObjectNode percentiles = metric.putObject("scorePercentiles");
    PERCENTILES.forEach(rank -> percentiles.put(rank.toString(), statistics.getPercentile(rank)));
    metric.put("scoreUnit", unit(result));
    ArrayNode raw = metric.putArray("rawData");
    for (double mean : Forks.means(samples)) raw.addArray().add(mean);
  }
}

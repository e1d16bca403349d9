package dev.swiftmark.harness.baseline;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.toml.TomlFile;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Writes a baseline as TOML, with a line for each figure and nothing that changes by itself. */
final class BaselineText {
  static final int FORMAT = 1;

  private BaselineText() {}

  static String of(Baseline baseline) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "# `swiftmark baseline update` writes this file, and `swiftmark baseline check` reads it.");
    lines.add("format = " + FORMAT);
    lines.add("benchmarks = " + list(baseline.benchmarks()));
    Entry last = null;
    for (Entry entry : baseline.entries()) {
      if (last == null || !last.setup().equals(entry.setup())) {
        addSetup(entry.setup(), lines);
        last = null;
      }
      if (last == null || !heading(last).equals(heading(entry)))
        lines.addAll(List.of("", heading(entry)));
      lines.add(line(entry));
      last = entry;
    }
    // Without a last line of its own, a file that was cut short would pass for a smaller one.
    lines.addAll(List.of("", "[end]", ""));
    return String.join("\n", lines);
  }

  private static void addSetup(Setup setup, List<String> lines) {
    lines.addAll(List.of("", "[[setup]]"));
    lines.add("target = " + TomlFile.quoted(setup.target()));
    lines.add("opt = " + TomlFile.quoted(setup.level()));
    lines.add("runner = " + TomlFile.quoted(setup.runner()));
    lines.add("compiler = " + TomlFile.quoted(setup.compiler()));
    lines.add("host = " + TomlFile.quoted(setup.host()));
    if (!setup.sdk().isEmpty()) lines.add("sdk = " + TomlFile.quoted(setup.sdk()));
    if (!setup.flags().isEmpty()) lines.add("flags = " + list(setup.flags()));
    if (!setup.args().isEmpty()) lines.add("args = " + list(setup.args()));
  }

  private static String heading(Entry entry) {
    return "[setup.%s.%s]"
        .formatted(entry.isOfABlock() ? "blocks" : "programs", TomlFile.quoted(entry.method()));
  }

  private static String line(Entry entry) {
    String block = entry.block();
    return TomlFile.quoted(entry.program())
        + (block == null ? "" : "." + TomlFile.quoted(block))
        + "."
        + entry.metric().id()
        + " = "
        + figure(entry.figure(), block == null ? 0 : Recorded.USUAL_OPERATIONS);
  }

  private static String figure(Recorded figure, long usualOperations) {
    List<String> more = new ArrayList<>();
    if (figure.operations() != usualOperations) more.add("operations = " + figure.operations());
    if (!figure.overFewer().isEmpty())
      more.add(
          figure.overFewer().entrySet().stream()
              .map(each -> each.getKey() + " = " + runs(each.getValue()))
              .collect(joining(", ", "first = { ", " }")));
    if (figure.padding() > 0) more.add("padding = " + figure.padding());
    if (figure.inDoubt() > 0) more.add("in-doubt = " + number(figure.inDoubt()));
    return more.isEmpty()
        ? runs(figure.runs())
        : "{ score = " + runs(figure.runs()) + ", " + String.join(", ", more) + " }";
  }

  private static String runs(List<Double> runs) {
    return runs.size() == 1
        ? number(runs.get(0))
        : runs.stream().map(BaselineText::number).collect(joining(", ", "[", "]"));
  }

  private static String number(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }

  private static String list(List<String> texts) {
    return texts.stream().map(TomlFile::quoted).collect(joining(", ", "[", "]"));
  }
}

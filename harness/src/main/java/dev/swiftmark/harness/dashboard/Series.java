package dev.swiftmark.harness.dashboard;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.swiftmark.harness.results.Result;
import java.util.List;

/** One line of a chart. Lanes have the same names for theirs, and a line has one unit. */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
record Series(
    String lane,
    String benchmark,
    String metric,
    String toolchain,
    String target,
    String runner,
    String optimization,
    List<String> flags,
    List<String> args,
    String unit) {
  static Series of(String lane, Result result) {
    return new Series(
        lane,
        result.benchmark(),
        result.metric(),
        result.toolchain(),
        result.target(),
        result.runner(),
        result.optimization(),
        result.flags(),
        result.args(),
        result.unit());
  }
}

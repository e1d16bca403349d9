package dev.swiftmark.harness.dashboard;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.swiftmark.harness.results.Result;
import java.util.List;

/** One line of a chart. Lanes have the same names for theirs, and a line has one unit. */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
record Track(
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
  static Track of(String lane, Result result) {
    return new Track(
        lane,
        result.benchmark(),
        result.metric().id(),
        result.toolchain(),
        result.target(),
        result.runner(),
        result.optimization(),
        result.configuration().flags(),
        result.configuration().args(),
        result.unit().toString());
  }
}

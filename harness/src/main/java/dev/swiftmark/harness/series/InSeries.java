package dev.swiftmark.harness.series;

/** A result or a verdict, which has the names of its series. */
public interface InSeries {
  Series series();

  default String benchmark() {
    return series().benchmark();
  }

  default Metric metric() {
    return series().metric();
  }

  default Configuration configuration() {
    return series().configuration();
  }

  default String toolchain() {
    return configuration().toolchain();
  }

  default String target() {
    return configuration().target();
  }

  default String runner() {
    return configuration().runner();
  }

  default String optimization() {
    return configuration().optimization();
  }
}

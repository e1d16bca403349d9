package dev.swiftmark.harness.series;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a figure is a figure of: one metric of a program or of one of its blocks, in one
 * configuration. A run has at most one result for each series.
 *
 * @param block null for the program as a whole
 * @param parameter the block's element of {@code over:}, if it has one
 */
@JsonPropertyOrder({
  "benchmark",
  "parameter",
  "toolchain",
  "target",
  "runner",
  "optimization",
  "level",
  "metric",
  "flags",
  "args"
})
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Series(
    @JsonIgnore String program,
    @JsonIgnore @Nullable String block,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String parameter,
    @JsonIgnore Configuration configuration,
    Metric metric) {
  public Series(
      String program, @Nullable String block, Configuration configuration, Metric metric) {
    this(program, block, null, configuration, metric);
  }

  /** Files hold a series as flat names, and {@code level} only where it differs. */
  @JsonCreator
  public static Series read(
      @JsonProperty("benchmark") @Nullable String benchmark,
      @JsonProperty("parameter") @Nullable String parameter,
      @JsonProperty("toolchain") @Nullable String toolchain,
      @JsonProperty("target") @Nullable String target,
      @JsonProperty("runner") @Nullable String runner,
      @JsonProperty("optimization") @Nullable String optimization,
      @JsonProperty("level") @Nullable String level,
      @JsonProperty("metric") @Nullable Metric metric,
      @JsonProperty("flags") @Nullable List<String> flags,
      @JsonProperty("args") @Nullable List<String> args) {
    if (benchmark == null
        || toolchain == null
        || target == null
        || runner == null
        || optimization == null
        || metric == null) throw new IllegalArgumentException("a result lacks a name");
    if (parameter != null && !benchmark.endsWith("/" + parameter))
      throw new IllegalArgumentException("a benchmark's name does not end with its parameter");
    return new Series(
        parameter == null
            ? benchmark
            : benchmark.substring(0, benchmark.length() - parameter.length() - 1),
        null,
        parameter,
        new Configuration(
            toolchain,
            target,
            runner,
            requireNonNullElse(level, optimization),
            optimization,
            requireNonNullElse(flags, List.of()),
            requireNonNullElse(args, List.of())),
        metric);
  }

  /** PROGRAM, PROGRAM/BLOCK or PROGRAM/BLOCK/PARAMETER. */
  @JsonProperty
  public String benchmark() {
    return benchmark(benchmark(program, block), parameter);
  }

  public static String benchmark(String program, @Nullable String block) {
    return block == null ? program : program + "/" + block;
  }

  /** The key is equal for the series that are set against each other when these are compared. */
  public Series key(Set<Dimension> compared) {
    return new Series(benchmark(), null, configuration.without(compared), metric);
  }

  /** The key is equal for this series in every run. */
  public Series key() {
    return key(Set.of());
  }

  public Series with(Metric other) {
    return new Series(program, block, parameter, configuration, other);
  }

  /** The same configuration and metric of another benchmark. */
  public Series of(String otherProgram, @Nullable String otherBlock) {
    return new Series(otherProgram, otherBlock, configuration, metric);
  }

  public Series at(@Nullable String otherParameter) {
    return new Series(program, block, otherParameter, configuration, metric);
  }

  @JsonProperty
  String toolchain() {
    return configuration.toolchain();
  }

  @JsonProperty
  String target() {
    return configuration.target();
  }

  @JsonProperty
  String runner() {
    return configuration.runner();
  }

  @JsonProperty
  String optimization() {
    return configuration.optimization();
  }

  @JsonProperty
  List<String> flags() {
    return configuration.flags();
  }

  @JsonProperty
  List<String> args() {
    return configuration.args();
  }

  @JsonProperty
  @Nullable String level() {
    return configuration.level().equals(optimization()) ? null : configuration.level();
  }
}

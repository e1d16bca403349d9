package dev.swiftmark.harness.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.targets.Status;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is said about one metric of some variants, and what a run found.
 *
 * @param within the share by which two figures can differ and count as the same, if it was chosen
 * @param findings one for each setting in which its programs were measured
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Claim(
    String group,
    String says,
    Metric metric,
    List<Variant> variants,
    @Nullable Double within,
    List<Finding> findings) {
  /** A program or one of its blocks. It can pin the target and the level that it is taken at. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Variant(
      String program,
      @Nullable String block,
      @Nullable String target,
      @Nullable String optimization,
      String expect) {
    public Variant {
      requirePresent(program, expect);
    }

    /** As results name it. */
    public String benchmark() {
      return Series.benchmark(program, block);
    }
  }

  /**
   * The verdict in one setting. What every variant pins is absent from it.
   *
   * @param figures one for each variant
   * @param reason why it was not measured
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Finding(
      String toolchain,
      @Nullable String target,
      @Nullable String runner,
      @Nullable String optimization,
      Standing verdict,
      List<Score> figures,
      @Nullable String reason) {
    public Finding {
      requirePresent(toolchain, verdict, figures);
      figures = List.copyOf(figures);
    }
  }

  /**
   * A variant's result. It is empty where the run has none.
   *
   * @param metric the claim's, or on a board what stands for it
   * @param ratio to the variant before it
   * @param interval for the ratio of sampled figures
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Score(
      @Nullable Status status,
      @Nullable Metric metric,
      @Nullable Double score,
      @Nullable Unit unit,
      @Nullable Double ratio,
      @Nullable List<Double> interval) {
    public static final Score ABSENT = new Score(null, null, null, null, null, null);
  }

  /** Of several verdicts on the parts of a claim, the first in this order is that on the whole. */
  public enum Standing {
    @JsonProperty("did-not-hold")
    DID_NOT_HOLD,
    @JsonProperty("not-measured")
    NOT_MEASURED,
    @JsonProperty("undecided")
    UNDECIDED,
    @JsonProperty("held")
    HELD;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  public Claim {
    requirePresent(group, says, metric, variants, findings);
    variants = List.copyOf(variants);
    findings = List.copyOf(findings);
    for (Finding finding : findings) {
      if (finding.figures().size() != variants.size())
        throw new IllegalArgumentException("a claim's figures do not match its variants");
    }
  }

  public boolean names(String program) {
    return variants.stream().anyMatch(variant -> variant.program().equals(program));
  }

  public Claim with(List<Finding> otherFindings) {
    return new Claim(group, says, metric, variants, within, otherFindings);
  }

  private static void requirePresent(Object... parts) {
    if (Stream.of(parts).anyMatch(Objects::isNull))
      throw new IllegalArgumentException("a part of a claim is missing");
  }
}

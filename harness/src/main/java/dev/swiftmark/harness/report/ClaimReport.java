package dev.swiftmark.harness.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.results.Claim;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Unit;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each claim, with its variants side by side and the verdict in each setting. */
final class ClaimReport {
  private static final Map<String, String> SIGNS = Map.of("more", "< ", "same", "= ", "less", "> ");

  private ClaimReport() {}

  static String render(List<Claim> claims) {
    if (claims.isEmpty()) return "";
    StringBuilder text = new StringBuilder("Claims. Each ratio is to the variant on its left.\n");
    String previous = "";
    for (Claim claim : claims) {
      // A sentence about several metrics is said once.
      String title = Table.printable(claim.group() + ": " + claim.says());
      if (!title.equals(previous)) text.append('\n').append(title).append('\n');
      text.append(findings(claim).indent(2));
      previous = title;
    }
    return text + tally(claims);
  }

  private static String findings(Claim claim) {
    List<Claim.Finding> findings = claim.findings();
    if (findings.stream().allMatch(ClaimReport::hasNoFigure)) {
      String reason =
          findings.isEmpty() ? "The run lacks one of its programs." : findings.get(0).reason();
      return Table.printable(claim.metric() + ": not measured. " + reason);
    }
    List<String> heading = new ArrayList<>(List.of(claim.metric() + margin(claim.within())));
    for (Claim.Variant variant : claim.variants())
      heading.add(expectation(claim, variant, heading.size() == 1));
    Table table = new Table(heading.size() + 1).add(heading);
    for (Claim.Finding finding : findings) {
      List<String> row = new ArrayList<>(List.of(setting(finding)));
      finding.figures().forEach(figure -> row.add(figure(figure, claim)));
      // A status in the row already says why.
      boolean unexplained =
          finding.reason() != null
              && finding.figures().stream()
                  .allMatch(figure -> figure.status() == null || figure.score() != null);
      row.add(finding.verdict() + (unexplained ? ". " + finding.reason() : ""));
      table.add(row);
    }
    return table.toString();
  }

  private static boolean hasNoFigure(Claim.Finding finding) {
    return finding.verdict() == Claim.Standing.NOT_MEASURED
        && finding.figures().stream().allMatch(figure -> figure.score() == null);
  }

  private static String margin(@Nullable Double within) {
    return within == null ? "" : " (the same within " + Scale.exactly(100 * within) + "%)";
  }

  /** The headings together read as the claim: {@code direct < vtable}, or {@code cycle > 0}. */
  private static String expectation(Claim claim, Claim.Variant variant, boolean first) {
    String group = claim.group() + "/";
    String name = variant.benchmark();
    String label =
        words(
            name.startsWith(group) ? name.substring(group.length()) : name,
            variant.target(),
            variant.optimization());
    String sign = SIGNS.get(variant.expect());
    if (sign == null) return label + " (" + variant.expect() + ")";
    return first ? label : sign + label;
  }

  private static String setting(Claim.Finding finding) {
    String target = finding.target();
    String place =
        target == null
            ? null
            : Configuration.place(target, requireNonNullElse(finding.runner(), ""));
    return words(finding.toolchain(), place, finding.optimization());
  }

  private static String words(@Nullable String... words) {
    return Stream.of(words).filter(Objects::nonNull).collect(joining(" "));
  }

  private static String figure(Claim.Score figure, Claim claim) {
    Double score = figure.score();
    if (score == null) return figure.status() == null ? "-" : figure.status().toString();
    String amount = Scale.brief(requireNonNullElse(figure.unit(), Unit.COUNT), score);
    if (claim.metric() != figure.metric()) amount += " instr.";
    Double ratio = figure.ratio();
    if (ratio == null) return amount;
    return amount + " (" + new BigDecimal(ratio, new MathContext(3)).toPlainString() + "x)";
  }

  private static String tally(List<Claim> claims) {
    Map<Claim.Standing, Long> counts = new TreeMap<>(Comparator.reverseOrder());
    counts.putAll(
        claims.stream()
            .flatMap(
                claim ->
                    claim.findings().isEmpty()
                        ? Stream.of(Claim.Standing.NOT_MEASURED)
                        : claim.findings().stream().map(Claim.Finding::verdict))
            .collect(groupingBy(verdict -> verdict, counting())));
    return counts.entrySet().stream()
        .map(each -> each.getValue() + " " + each.getKey())
        .collect(joining(", ", "\nVerdicts: ", ".\n"));
  }
}

package dev.swiftmark.harness.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.report.Column.Entry;
import dev.swiftmark.harness.report.Column.Role;
import dev.swiftmark.harness.report.Paint.Style;
import dev.swiftmark.harness.results.Claim;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.toolchains.base.Folding;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each claim, with its variants side by side and the verdict in each setting. */
final class ClaimReport {
  private static final Map<String, String> SIGNS = Map.of("more", "< ", "same", "= ", "less", "> ");

  private static final int INDENT = 2;

  private ClaimReport() {}

  static String render(List<Claim> claims, Paint paint) {
    if (claims.isEmpty()) return "";
    StringBuilder text = new StringBuilder("Claims. Each ratio is to the variant on its left.\n");
    List<Function<Claim.Finding, @Nullable String>> varying = varying(claims);
    String previous = "";
    for (Claim claim : claims) {
      // A sentence about several metrics is said once.
      String title = claim.group() + ": " + claim.says();
      if (!title.equals(previous)) text.append('\n').append(paint.line(Style.CYAN, title));
      text.append(findings(claim, varying, paint).indent(INDENT));
      previous = title;
    }
    return Folding.fit(text + tally(claims));
  }

  /** The parts of a setting that are not the same in every finding. */
  private static List<Function<Claim.Finding, @Nullable String>> varying(List<Claim> claims) {
    return Stream.<Function<Claim.Finding, @Nullable String>>of(
            Claim.Finding::toolchain, ClaimReport::place, Claim.Finding::optimization)
        .filter(
            part ->
                claims.stream()
                        .flatMap(claim -> claim.findings().stream())
                        .map(part)
                        .filter(Objects::nonNull)
                        .distinct()
                        .count()
                    > 1)
        .toList();
  }

  private static String findings(
      Claim claim, List<Function<Claim.Finding, @Nullable String>> varying, Paint paint) {
    List<Claim.Finding> findings = claim.findings();
    if (findings.stream().allMatch(ClaimReport::hasNoFigure)) {
      String reason =
          findings.isEmpty() ? "The run lacks one of its programs." : findings.get(0).reason();
      return Table.printable(claim.metric() + ": not measured. " + reason);
    }
    List<Column> columns = new ArrayList<>();
    columns.add(
        Column.of(
            Role.NAME,
            claim.metric() + margin(claim.within()),
            findings.stream()
                .map(
                    each ->
                        words(
                            varying.stream().map(part -> part.apply(each)).toArray(String[]::new)))
                .toList()));
    for (int at = 0; at < claim.variants().size(); at++) {
      int variant = at;
      columns.add(
          Column.of(
              Role.WORD,
              expectation(claim, claim.variants().get(variant), variant == 0),
              findings.stream().map(each -> figure(each, variant, claim)).toList()));
    }
    columns.add(
        new Column(Role.PROSE, "", "", findings.stream().map(ClaimReport::verdict).toList()));
    return new Grid(columns, "").text(paint, Folding.WIDTH - INDENT);
  }

  private static Entry verdict(Claim.Finding finding) {
    // A status in the row already says why.
    boolean unexplained =
        finding.reason() != null
            && finding.figures().stream()
                .allMatch(figure -> figure.status() == null || figure.score() != null);
    return Entry.of(
        finding.verdict() + (unexplained ? ". " + finding.reason() : ""),
        switch (finding.verdict()) {
          case HELD -> Style.GREEN;
          case DID_NOT_HOLD -> Style.RED;
          case NOT_MEASURED, UNDECIDED -> Style.YELLOW;
        });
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

  private static @Nullable String place(Claim.Finding finding) {
    String target = finding.target();
    return target == null
        ? null
        : Configuration.place(target, requireNonNullElse(finding.runner(), ""));
  }

  private static String words(@Nullable String... words) {
    return Stream.of(words).filter(Objects::nonNull).collect(joining(" "));
  }

  private static String figure(Claim.Finding finding, int variant, Claim claim) {
    Claim.Score figure = finding.figures().get(variant);
    Double score = figure.score();
    if (score == null) return figure.status() == null ? "-" : figure.status().toString();
    Unit unit = requireNonNullElse(figure.unit(), Unit.COUNT);
    String amount = Scale.brief(unit, score);
    if (!claim.metric().isTiming()) {
      Digits digits =
          Digits.ofExact(
              unit,
              finding.figures().stream().map(Claim.Score::score).filter(Objects::nonNull).toList());
      amount = digits.exact(score) + digits.suffix();
    }
    if (claim.metric() != figure.metric()) amount += " instr.";
    Double ratio = figure.ratio();
    if (ratio == null || ratio == 0) return amount;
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

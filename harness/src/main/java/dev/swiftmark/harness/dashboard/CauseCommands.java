package dev.swiftmark.harness.dashboard;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.compare.ReproducingCommands;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.series.Series;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Chooses the commands that take a reader from a finding to its cause. */
final class CauseCommands {
  private CauseCommands() {}

  /** They are for the first of the findings, with all the metrics that it shares with others. */
  static List<String> of(List<Finding> findings, Run run) {
    Finding lead = findings.get(0);
    if (lead.kind() == Cause.Kind.UNDECIDED)
      return findings.stream()
          .flatMap(each -> Stream.ofNullable(requireNonNull(each.judged()).check().decideWith()))
          .distinct()
          .toList();
    if (lead.kind() == Cause.Kind.MISSING) return List.of();

    Series first = lead.measured().series();
    List<Series> alike =
        findings.stream()
            .map(each -> each.measured().series())
            .filter(each -> each.with(first.metric()).equals(first))
            // An exact figure is found sooner without the timings.
            .filter(each -> each.metric().isTiming() == first.metric().isTiming())
            .toList();
    ReproducingCommands commands = new ReproducingCommands(alike, run.source().givenTo(first));
    Span span = lead.span();
    ShownCompiler compiler = span.to().compiler(lead.measured().toolchain());
    String toolchain = compiler == null ? lead.measured().toolchain() : compiler.exactSelector();
    if (lead.judged() == null) return List.of(commands.run(toolchain));

    List<String> lines = new ArrayList<>();
    Heading from = span.from();
    String good = from == null ? null : from.commit();
    String bad = span.to().dirty() ? null : span.to().commit();
    if (good != null && !good.equals(bad) && lead.kind() != Cause.Kind.COMPILER) {
      lines.add(commands.compareCommits(good, bad, toolchain));
      if (!good.equals(span.to().commit())) lines.add(commands.bisectCommits(good, bad, toolchain));
    }
    if (compiler != null)
      lead.replacedCompiler()
          .ifPresent(before -> lines.addAll(between(before, compiler, commands)));
    if (lines.isEmpty()) {
      String base = from == null ? requireNonNull(lead.judged()).check().base() : from.id();
      lines.add(commands.compareWithStored(base, toolchain));
    }
    return lines;
  }

  /** A selector such as debian:sid can no longer name the compiler that it has moved on from. */
  static List<String> between(
      ShownCompiler before, ShownCompiler after, ReproducingCommands commands) {
    String good = before.exactSelector();
    String bad = after.exactSelector();
    if (good.equals(bad)) return List.of();
    return before.comesFromSwiftOrg() && after.comesFromSwiftOrg()
        ? List.of(commands.compareToolchains(good, bad), commands.bisectToolchains(good, bad))
        : List.of(commands.compareToolchains(good, bad));
  }
}

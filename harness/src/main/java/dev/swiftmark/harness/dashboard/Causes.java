package dev.swiftmark.harness.dashboard;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.dashboard.Cause.Kind;
import dev.swiftmark.harness.results.Account;
import dev.swiftmark.harness.series.Series;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Groups a run's findings, so that one cause is one entry of the overview. */
final class Causes {
  /** Where more programs regress at once, they are taken to share a cause. */
  private static final int MOST_SEPARATE_PROGRAMS = 5;

  /** The one whose commands are shown leads: one that an edit alone explains, and an exact one. */
  private static final Comparator<Finding> LEAD_FIRST =
      Comparator.comparing((Finding each) -> each.breach() != null)
          .thenComparing(each -> each.replacedCompiler().isPresent())
          .thenComparing(each -> each.result() == null || each.measured().metric().isTiming())
          .thenComparingDouble(each -> each.judged() == null ? 0 : -each.verdict().magnitude());

  private record Key(Kind kind, String shared) {}

  private final ShownRun shown;
  private final List<Finding> findings;
  private final Map<Integer, Account> accounts = new HashMap<>();
  private final Map<String, String> firstReasons = new HashMap<>();
  private final Map<String, String> leadingLines = new HashMap<>();
  private final Map<Key, Set<String>> programs = new HashMap<>();

  private Causes(ShownRun shown, List<Finding> findings) {
    this.shown = shown;
    this.findings = findings.stream().sorted(LEAD_FIRST).toList();
    Map<Series, Account> stored = new HashMap<>();
    for (Account each : shown.run().accounts()) stored.putIfAbsent(each.series().key(), each);
    for (Finding each : this.findings) {
      programs.computeIfAbsent(spanOf(each), unused -> new HashSet<>()).add(each.program());
      if (each.kind() == Kind.FAILING)
        firstReasons.putIfAbsent(each.program(), String.valueOf(each.measured().reason()));
      Account account = each.judged() == null ? null : stored.get(each.verdict().series().key());
      if (account == null) continue;
      accounts.put(each.series(), account);
      account.rows().stream()
          .filter(row -> row.change() > 0 && row.source() != null && !row.source().isEmpty())
          .findFirst()
          .ifPresent(row -> leadingLines.putIfAbsent(each.program(), row.name() + row.source()));
    }
  }

  static List<Cause> of(ShownRun shown, List<Finding> findings) {
    return findings.isEmpty() ? List.of() : new Causes(shown, findings).all();
  }

  private List<Cause> all() {
    Map<Key, List<Finding>> groups = new LinkedHashMap<>();
    Map<Integer, Key> regressions = new HashMap<>();
    for (Finding each : findings) {
      // Budgets come last, and one that a regression broke joins it.
      Key key =
          each.breach() == null
              ? keyOf(each)
              : regressions.getOrDefault(each.series(), keyOf(each));
      if (each.kind() != Kind.UNDECIDED) regressions.putIfAbsent(each.series(), key);
      groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(each);
    }
    return groups.entrySet().stream()
        .map(group -> causeOf(group.getKey(), group.getValue()))
        .sorted(Comparator.comparing(Cause::kind))
        .toList();
  }

  private Key keyOf(Finding each) {
    String shared =
        switch (each.kind()) {
          case FAILING -> requireNonNull(firstReasons.get(each.program()));
          case SOURCE, UNEXPLAINED -> each.span().commits() + " " + placeOfTheChange(each);
          case COMPILER ->
              each.replacedCompiler().orElseThrow().label() + ".." + compilerOf(each).label();
          case MISSING -> String.valueOf(each.verdict().reason());
          // The same commands decide all of them.
          case UNDECIDED -> "";
          case BUDGET -> each.program();
        };
    return new Key(each.kind(), shared);
  }

  /** Programs that an edit to shared code has hurt have the same line at the top of the account. */
  private String placeOfTheChange(Finding each) {
    if (requireNonNull(programs.get(spanOf(each))).size() > MOST_SEPARATE_PROGRAMS) return "";
    return leadingLines.getOrDefault(each.program(), each.program());
  }

  private static Key spanOf(Finding each) {
    return new Key(each.kind(), each.span().commits());
  }

  private static ShownCompiler compilerOf(Finding each) {
    return requireNonNull(each.span().to().compiler(each.measured().toolchain()));
  }

  private Cause causeOf(Key key, List<Finding> own) {
    Finding lead = own.get(0);
    List<Cause.RowReference> rows = new ArrayList<>();
    List<Cause.Failure> failures = new ArrayList<>();
    List<Integer> breaches = new ArrayList<>();
    List<Cause.ShownAccount> explained = new ArrayList<>();
    for (Finding each : own) {
      Finding.Judged judged = each.judged();
      Account account = accounts.get(each.series());
      if (judged != null) rows.add(judged.place());
      else if (each.breach() != null) breaches.add(each.breach());
      else failures.add(new Cause.Failure(each.series(), each.span().to().number()));
      if (judged != null && account != null)
        explained.add(new Cause.ShownAccount(each.series(), account.rows(), account.reason()));
    }
    Heading from = lead.span().from();
    return new Cause(
        key.kind() + " " + key.shared(),
        key.kind(),
        from == null ? null : from.number(),
        lead.span().to().number(),
        lead.replacedCompiler().isPresent() ? List.of(lead.measured().toolchain()) : List.of(),
        rows,
        failures,
        breaches,
        explained,
        CauseCommands.of(own, shown.run()));
  }
}

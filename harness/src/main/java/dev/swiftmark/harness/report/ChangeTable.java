package dev.swiftmark.harness.report;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.report.Column.Entry;
import dev.swiftmark.harness.report.Column.Role;
import dev.swiftmark.harness.report.Paint.Style;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.toolchains.base.Characters;
import dev.swiftmark.toolchains.base.Folding;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The figures that changed, and the first few that may have. */
final class ChangeTable {
  static final int MOST_INCONCLUSIVE = 10;

  private static final Set<Verdict> CHANGED = Set.of(Verdict.REGRESSED, Verdict.IMPROVED);

  /** What a row says, which is the same for cells that changed alike. */
  private record Shown(
      Entry verdict,
      String name,
      String metric,
      Figures figures,
      String interval,
      String threshold) {}

  private record Figures(String base, String candidate, String change) {}

  private final Axes axes;
  private final List<Axes.Row<Shown>> rows;
  private final List<Shown> shown;

  ChangeTable(List<Comparison> comparisons) {
    axes = Axes.of(comparisons);
    rows =
        axes.merged(
            Stream.concat(
                    comparisons.stream().filter(each -> CHANGED.contains(each.verdict())),
                    comparisons.stream()
                        .filter(each -> each.verdict() == Verdict.INCONCLUSIVE)
                        .limit(MOST_INCONCLUSIVE))
                .map(each -> Axes.row(each.configuration(), shown(each)))
                .toList(),
            each -> each);
    shown = rows.stream().map(Axes.Row::first).toList();
  }

  /** Where many rows would break at one place or another, all break after their subject. */
  String text(Paint paint, int width) {
    Grid plain = plain();
    if (shown.isEmpty() || plain.cost(width) <= shown.size() * 3 / 2 + 1)
      return plain.text(paint, width);
    List<Entry> subjects = rows.stream().map(this::subject).toList();
    return after(List.of(new Column(Role.NAME, "", "Verdict and subject", subjects)))
        .text(paint, width);
  }

  /** All that a row is about, as one text that can take a line of its own. */
  private Entry subject(Axes.Row<Shown> row) {
    Shown each = row.first();
    String text =
        String.join("  ", each.verdict().text(), each.name(), each.metric(), axes.label(row));
    return Entry.of(text.strip(), each.verdict().style());
  }

  String markdown() {
    return plain().markdown();
  }

  /** For Markdown that is also read as it is. A row of its tables cannot be folded. */
  String narrowMarkdown() {
    String table = markdown();
    return table.lines().allMatch(line -> Characters.width(line) <= Folding.WIDTH)
        ? table
        : Markdown.block(text(Paint.NONE, Folding.WIDTH - Markdown.BLOCK_INDENT.length()));
  }

  private Grid plain() {
    List<Column> subject = new ArrayList<>();
    subject.add(new Column(Role.LABEL, "", "Verdict", shown.stream().map(Shown::verdict).toList()));
    subject.add(Column.of(Role.NAME, "Benchmark", shown.stream().map(Shown::name).toList()));
    subject.add(Column.of(Role.LABEL, "Metric", shown.stream().map(Shown::metric).toList()));
    subject.addAll(axes.columns(rows));
    return after(subject);
  }

  private Grid after(List<Column> subject) {
    List<Column> columns = new ArrayList<>(subject);
    columns.add(column("Base", shown, each -> each.figures().base()));
    columns.add(column("Candidate", shown, each -> each.figures().candidate()));
    columns.add(
        new Column(
            Role.COMMON,
            "",
            "Change",
            shown.stream()
                .map(each -> Entry.of(each.figures().change(), each.verdict().style()))
                .toList()));
    if (shown.stream().anyMatch(each -> !each.interval().isEmpty()))
      columns.add(column("Interval", shown, Shown::interval));
    Column thresholds = column("Threshold", shown, Shown::threshold);
    boolean oneThreshold = !shown.isEmpty() && thresholds.isConstant();
    if (!oneThreshold) columns.add(thresholds);
    return new Grid(
        columns,
        Entries.sentences(
            axes.shared(),
            axes.scope(rows, axes),
            oneThreshold ? "The threshold is " + shown.get(0).threshold() + "." : ""));
  }

  private static Column column(String title, List<Shown> rows, Function<Shown, String> text) {
    return Column.of(Role.COMMON, title, rows.stream().map(text).toList());
  }

  private static Shown shown(Comparison each) {
    boolean exact = each.basis() == Comparison.Basis.EXACT;
    return new Shown(
        verdict(each),
        each.benchmark() + SourceChanges.mark(each),
        each.metric().id(),
        exact && each.unit().whole() != Unit.NANOSECONDS ? exact(each) : sampled(each),
        exact || each.ratio() == null || each.interval().isEmpty()
            ? ""
            : percent(each.interval().get(0)) + " to " + percent(each.interval().get(1)),
        threshold(each));
  }

  private static Entry verdict(Comparison each) {
    if (each.undecided()) return Entry.of(each.verdict() + " (undecided)", Style.YELLOW);
    return switch (each.verdict()) {
      case REGRESSED ->
          each.gates()
              ? Entry.of("regressed", Style.RED)
              : Entry.of("regressed (no gate)", Style.YELLOW);
      case IMPROVED -> Entry.of("improved", Style.GREEN);
      default -> Entry.of(each.verdict().toString());
    };
  }

  /** The two figures never look the same, and their difference has a unit of its own. */
  private static Figures exact(Comparison each) {
    double base = requireNonNull(each.base());
    double candidate = requireNonNull(each.candidate());
    Digits both = Digits.ofExact(each.unit(), List.of(base, candidate));
    double difference =
        BigDecimal.valueOf(candidate).subtract(BigDecimal.valueOf(base)).doubleValue();
    Digits own = Digits.ofExact(each.unit().whole(), List.of(difference));
    Double ratio = each.ratio();
    return new Figures(
        both.exact(base) + both.suffix(),
        both.exact(candidate) + both.suffix(),
        (difference > 0 ? "+" : "")
            + own.exact(difference)
            + own.suffix()
            + (ratio == null ? "" : " (" + percent(ratio) + ")"));
  }

  private static Figures sampled(Comparison each) {
    double base = requireNonNull(each.base());
    double candidate = requireNonNull(each.candidate());
    Digits both =
        Digits.ofSampled(each.unit(), Math.min(base, candidate), Math.max(base, candidate));
    if (CHANGED.contains(each.verdict())) both = both.tellingApart(base, candidate);
    Double ratio = each.ratio();
    return new Figures(
        both.number(base) + both.suffix(),
        both.number(candidate) + both.suffix(),
        ratio == null
            ? (candidate > base ? "+" : "") + both.number(candidate - base) + both.suffix()
            : percent(ratio));
  }

  /** A small change keeps its first digit, and so is never 0.0%. */
  static String percent(double ratio) {
    if (ratio >= 10) return new BigDecimal(ratio, new MathContext(3)).toPlainString() + "x";
    double change = 100 * (ratio - 1);
    if (change == 0 || Math.abs(change) >= 0.05) return "%+.1f%%".formatted(change);
    return (change > 0 ? "+" : "")
        + new BigDecimal(change, new MathContext(1)).toPlainString()
        + "%";
  }

  static String threshold(Comparison each) {
    Double amount = each.tolerance();
    if (amount == null || each.unit() == Unit.TIMES_REFERENCE)
      return Scale.exactly(100 * each.threshold()) + "%";
    return each.unit().whole() == Unit.NANOSECONDS
        ? Scale.brief(each.unit(), amount)
        : Scale.exactly(each.unit(), amount);
  }
}

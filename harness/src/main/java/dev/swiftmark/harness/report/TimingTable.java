package dev.swiftmark.harness.report;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.report.Column.Entry;
import dev.swiftmark.harness.report.Column.Role;
import dev.swiftmark.harness.report.Paint.Style;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Metric;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.IdentityHashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The timings of a run in JMH's columns. In a long table, its cells stand side by side. */
final class TimingTable {
  /** Each list has one benchmark's results for one metric, of which one or more were measured. */
  private final List<List<Result>> series;

  private final List<Result> results;
  private final Axes axes;
  private final Axes whole;
  private final IdentityHashMap<Result, Digits> digits = new IdentityHashMap<>();

  private TimingTable(List<Result> all, Axes whole) {
    this.whole = whole;
    series =
        Entries.grouped(all, each -> List.of(each.benchmark(), each.metric(), each.unit())).stream()
            .filter(each -> each.stream().anyMatch(Result::measured))
            .toList();
    results = series.stream().flatMap(List::stream).toList();
    axes = Axes.of(results);
    for (List<Result> ofAMetric :
        Entries.grouped(results, each -> List.of(each.metric(), each.unit()))) {
      DoubleSummaryStatistics range = range(ofAMetric);
      if (Digits.shareAUnit(ofAMetric.get(0).unit(), range.getMin(), range.getMax()))
        chooseDigits(ofAMetric);
      else Entries.grouped(ofAMetric, Result::benchmark).forEach(this::chooseDigits);
    }
  }

  static Grid of(List<Result> timings, Axes whole, int fewRows) {
    TimingTable table = new TimingTable(timings, whole);
    Grid tall = table.aRowForEach();
    if (tall.rows() <= fewRows || tall.rows() == table.series.size()) return tall;
    Grid wide = table.sideBySide();
    return wide.cost() < tall.cost() ? wide : tall;
  }

  private static DoubleSummaryStatistics range(List<Result> some) {
    return some.stream().filter(Result::measured).mapToDouble(Result::value).summaryStatistics();
  }

  private void chooseDigits(List<Result> some) {
    DoubleSummaryStatistics range = range(some);
    Digits chosen = Digits.ofSampled(some.get(0).unit(), range.getMin(), range.getMax());
    some.forEach(result -> digits.put(result, chosen));
  }

  private Grid aRowForEach() {
    List<Axes.Row<Result>> rows =
        results.stream().map(result -> Axes.row(result.configuration(), result)).toList();
    List<Column> columns = new ArrayList<>(axes.columns(rows));
    columns.addAll(figures(results.stream().map(Optional::of).toList()));
    return framed(results.stream().map(List::of).toList(), columns, axes.scope(rows, whole));
  }

  private Grid sideBySide() {
    List<String> labels = results.stream().map(this::labelOf).distinct().toList();
    int shared = Axes.sharedStart(labels);
    List<Column> columns = new ArrayList<>();
    for (String label : labels) {
      List<Column> apart =
          figures(
              series.stream()
                  .map(row -> row.stream().filter(each -> labelOf(each).equals(label)).findFirst())
                  .toList());
      columns.add(
          new Column(
              Role.FIGURE,
              label.substring(shared),
              "Score ± Error",
              IntStream.range(0, series.size())
                  .mapToObj(
                      row ->
                          together(
                              apart.get(0).entries().get(row), apart.get(1).entries().get(row)))
                  .toList()));
    }
    Result any = results.get(0);
    return framed(series, columns, axes.scope(List.of(Axes.row(any.configuration(), any)), whole));
  }

  private String labelOf(Result result) {
    return axes.label(result.configuration());
  }

  private static Entry together(Entry score, Entry error) {
    return Entry.of((score.text() + " " + error.text()).strip(), score.style());
  }

  /** Puts the name first, the mode and the count before the figures, and the units last. */
  private Grid framed(List<List<Result>> rows, List<Column> inner, String footing) {
    List<Column> columns = new ArrayList<>();
    columns.add(
        new Column(Role.NAME, "", "Benchmark", rows.stream().map(TimingTable::name).toList()));
    inner.stream().filter(each -> each.role() == Role.LABEL).forEach(columns::add);
    columns.add(common("Mode", rows, row -> JmhJson.mode(row.get(0))));
    columns.add(common("Cnt", rows, TimingTable::forks));
    inner.stream().filter(each -> each.role() != Role.LABEL).forEach(columns::add);
    columns.add(common("Units", rows, row -> digitsOf(row.get(0)).scale().unit()));
    return new Grid(columns, footing);
  }

  private static Column common(
      String title, List<List<Result>> rows, Function<List<Result>, String> text) {
    return Column.of(Role.COMMON, title, rows.stream().map(text).toList());
  }

  /** As in JMH, the time of an operation goes by the bare name, and other figures add theirs. */
  private static Entry name(List<Result> row) {
    Result first = row.get(0);
    return Entries.name(first.series(), first.metric() == Metric.TIME ? "" : ":" + first.metric());
  }

  private static String forks(List<Result> row) {
    IntSummaryStatistics forks =
        row.stream()
            .filter(Result::measured)
            .mapToInt(each -> each.samples().size())
            .summaryStatistics();
    if (forks.getCount() == 0) return "";
    return forks.getMin() + (forks.getMax() > forks.getMin() ? "-" + forks.getMax() : "");
  }

  private List<Column> figures(List<Optional<Result>> rows) {
    List<Entry> scores =
        rows.stream().map(row -> row.map(this::score).orElse(Entry.ABSENT)).toList();
    List<String> errors =
        rows.stream()
            .map(
                row ->
                    row.filter(Result::measured)
                        .map(each -> digitsOf(each).error(requireNonNull(each.error())))
                        .orElse(""))
            .toList();
    int widest = errors.stream().mapToInt(String::length).max().orElse(0);
    return List.of(
        new Column(Role.COMMON, "", "Score", scores),
        new Column(
            Role.COMMON,
            "",
            "Error",
            errors.stream()
                .map(
                    error ->
                        error.isEmpty()
                            ? Entry.BLANK
                            : Entry.of(
                                "± " + " ".repeat(widest - error.length()) + error, Style.FAINT))
                .toList()));
  }

  private Entry score(Result result) {
    return result.measured()
        ? Entry.of(digitsOf(result).number(result.value()))
        : Entries.status(result);
  }

  private Digits digitsOf(Result result) {
    return requireNonNull(digits.get(result));
  }
}

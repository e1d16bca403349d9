package dev.swiftmark.harness.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.compare.ClaimJudge;
import dev.swiftmark.harness.results.Claim;
import dev.swiftmark.harness.results.Figure;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.series.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextReportTest {
  private static final List<String> LINUX =
      List.of("linux-dynamic", "linux-static-stdlib", "linux-static");

  private static String text(List<Result> results) {
    return Format.TEXT.render(Runs.of(results.toArray(Result[]::new)));
  }

  private static Result exact(String benchmark, String target, Metric metric, double value) {
    return Runs.result(
        Runs.series(benchmark, target, metric.id()),
        metric.usualUnit(),
        Figure.exact(value),
        Map.of());
  }

  @Test
  void whatIsTheSameOnEveryRowIsSaidOnce() {
    List<Result> results = new ArrayList<>();
    for (String target : List.of("one", "two")) {
      results.add(Runs.timing("a", target, 2e6, 2.1e6, 1.9e6, 2e6, 2e6));
      for (String name : List.of("a", "b")) {
        results.add(exact(name, target, Metric.SIZE, name.equals("a") ? 56257528 : 6e6));
        results.add(exact(name, target, Metric.RETAINS, name.equals("a") ? 1234567 : 3));
        results.add(exact(name, target, Metric.LEAKS, 0));
      }
    }

    assertThat(text(results))
        .contains("# Built at -O for one, two\n")
        .endsWith(
            """
            Benchmark  (target)  Mode  Cnt  Score   Error  Units
            a:launch   one         ss    5   2.00  ± 0.28     ms
            a:launch   two         ss    5   2.00  ± 0.28     ms

            Program       size    retains
            a        53.65 MiB  1,234,567
            b         5.72 MiB          3
            The same on each target. In every row: leaks 0.
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          COUNT | 999999999 | 1000000000 | 999,999,999   | 1,000,000,000
          COUNT | 0.0001    | 2.0002     | 0.0001        | 2.0002
          COUNT | 1.5       | 2          | 1.5           | 2
          BYTES | 48        | 8064       | 48 B          | 8064 B
          BYTES | 0         | 6029312    | 0 MiB         | 5.75 MiB
          BYTES | 8064      | 6029312    | 7.88 KiB      | 5,888.00 KiB
          BYTES | 6029312   | 6029328    | 5,888.00 KiB   | 5,888.02 KiB
          BYTES | 6029312   | 6029313    | 5,888.000 KiB  | 5,888.001 KiB
          """)
  void aColumnHasOneUnitAndItsRoundingHidesNoDifference(
      Unit unit, double one, double other, String first, String second) {
    Digits digits = Digits.ofExact(unit, List.of(one, other));

    assertThat(digits.exact(one) + digits.suffix()).isEqualTo(first);
    assertThat(digits.exact(other) + digits.suffix()).isEqualTo(second);
  }

  @Test
  void aCountThatVariesIsMarkedAndItsErrorIsTold() {
    Result varying =
        Runs.result(
            Runs.series("a", "t", "retains"),
            Unit.COUNT,
            Runs.sampled(400, 403, 406, 401, 402),
            Map.of());

    assertThat(text(List.of(varying, Runs.count("b", "retains", 2))))
        .containsPattern("\na +~402\nb +2\n")
        .contains("marked ~: a (retains ± 8.86)");
  }

  @Test
  void aSmallChangeIsNeverZeroPercent() {
    assertThat(ChangeTable.percent(6029313.0 / 6029312)).isEqualTo("+0.00002%");
  }

  @Test
  void aFigureThatWasNotMeasuredIsAStatusWithAReason() {
    assertThat(
            text(
                List.of(
                    Runs.count("a", "retains", 1),
                    Runs.count("a", "leaks", 0),
                    Runs.count("b", "retains", 2),
                    Runs.failed("b", "leaks"))))
        .containsPattern("\nb +2 +failed\n")
        .contains("b: failed on t (6.2 O)\n    It crashed.\n    Not measured: leaks");
  }

  @ParameterizedTest
  @CsvSource({"100, 1, 55, 220", "100, 3, 30, 220", "1000, 3, 30, 2020"})
  void aSuiteTakesTwoLinesForEachBlock(int blocks, int targets, int nameLength, int most) {
    List<String> names =
        IntStream.range(0, blocks)
            .mapToObj(at -> "x".repeat(nameLength - 4) + (1000 + at))
            .toList();
    List<Result> results = new ArrayList<>();
    for (int place = 0; place < targets; place++) {
      String target = LINUX.get(place);
      results.add(Runs.timing("Benchmarks/fields", target, 2e6, 2.1e6, 1.9e6, 2e6, 2e6));
      results.add(exact("Benchmarks/fields", target, Metric.SIZE, 9000 + 3e6 * place));
      for (int at = 0; at < blocks; at++)
        for (Map.Entry<Metric, Integer> figure : figuresOf(at % 100, place).entrySet()) {
          Series series =
              Runs.series("", target, figure.getKey().id()).of("Benchmarks/fields", names.get(at));
          results.add(
              MadeUpRuns.measured(
                  series, figure.getKey().usualUnit().perOperation(), figure.getValue()));
        }
    }

    for (int at = results.size() - 50; at < results.size(); at++)
      results.set(at, results.get(at).withDetail(Result.Detail.UNLIKE_FIRST_CALL, true));

    String text = text(results);

    // A real run also names its toolchain.
    assertThat(text.lines()).hasSizeLessThan(most).allMatch(line -> line.length() <= 120);
    assertThat(text).contains(names.get(0), names.get(blocks - 1), "First call unlike the rest");
  }

  private static Map<Metric, Integer> figuresOf(int block, int place) {
    return Map.of(
        Metric.TIME,
        3 + 40 * block * block + place,
        Metric.INSTRUCTIONS,
        20 + 90 * block * block + place,
        Metric.RETAINS,
        20 * block,
        Metric.RELEASES,
        21 * block,
        Metric.ALLOCATIONS,
        block,
        Metric.ARC_NOOPS,
        2 * block,
        Metric.LEAKS,
        0,
        Metric.MALLOCS,
        block,
        Metric.ALLOCATED_BYTES,
        96 * block,
        Metric.PEAK_HEAP,
        48 * block);
  }

  @Test
  void theTourSaysOnlyWhatItMeasured() {
    var run =
        Runs.of(
            Runs.count("arc/borrowed", "retains", 1000),
            Runs.count("arc/consuming", "retains", 7),
            Runs.failed("arc/cycle", "leaks"));

    assertThat(Tour.ending(run, Paint.NONE))
        .containsSubsequence(
            "1000 retains if the parameter is borrowed, and 7 if", "What to try next")
        .doesNotContain("Hello world", "hold each other");
    assertThat(Tour.shown(run).results()).anyMatch(Result::failed);
  }

  @Test
  void aBreakInMarkdownLeavesUsersTextAsText() {
    for (int length = 110; length < 122; length++) {
      String start = "x".repeat(length);
      assertThat(Markdown.folded(Markdown.escape(start + "<b>" + start)))
          .doesNotContainPattern("(?<!\\\\)[<>]");
      assertThat(Markdown.folded(start + " - " + start)).doesNotContain("\n- ");
    }
  }

  @Test
  void theHeadingSaysHowManyForksCntLeavesOut() {
    Result all = Runs.timing("a", "one", 1, 2, 3, 4, 5);

    assertThat(text(List.of(all))).doesNotContain("leave out");
    assertThat(text(List.of(all.withDetail(Result.Detail.FORKS_SET_ASIDE, 3))))
        .contains("# Cnt and the scores leave out 3 forks that ran while the machine was off");
  }

  @Test
  void aClaimsFigureOfZeroHasNoRatio() {
    List<Claim.Variant> variants =
        List.of(
            new Claim.Variant("a", null, null, null, "> 0"),
            new Claim.Variant("b", null, null, null, "less"));
    Claim claim = new Claim("g", "So they say.", Metric.RETAINS, variants, null, List.of());
    List<Result> results = List.of(Runs.count("a", "retains", 4), Runs.count("b", "retains", 0));

    assertThat(ClaimReport.render(List.of(ClaimJudge.judge(claim, results)), Paint.NONE))
        .containsPattern("4 +0 +held");
  }
}

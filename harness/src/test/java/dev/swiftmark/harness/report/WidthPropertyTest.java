package dev.swiftmark.harness.report;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.compare.History;
import dev.swiftmark.harness.compare.Judge;
import dev.swiftmark.harness.compare.Judgement;
import dev.swiftmark.harness.compare.Pairing;
import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.toolchains.base.Characters;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Whatever a run holds, its text fits a terminal and leaves nothing out. */
class WidthPropertyTest {
  @Property(seed = "18", tries = 40, shrinking = ShrinkingMode.OFF)
  void aRunFitsAndEveryResultIsAccountedFor(@ForAll long seed) {
    Run run = new MadeUpRuns(seed).run();
    String text = Format.TEXT.render(run);

    assertFits(text);
    assertThat(Format.TEXT.render(run, new Paint(true)).replaceAll("\u001b\\[\\d+m", ""))
        .isEqualTo(text);
    for (String shown : List.of(text, Format.MARKDOWN.render(run))) {
      String bare = bare(shown);
      Set<String> numbers =
          Set.copyOf(List.of(shown.replace(",", "").split("[^\\d.]+|\\.(?!\\d)", -1)));
      for (Result result : run.results()) {
        if (result.measured() || result.failed()) assertContains(bare, markOf(result.benchmark()));
        if (!result.measured()) assertContains(bare, markOf(requireNonNull(result.reason())));
        else if (!result.isSampled() && result.unit().whole() == Unit.COUNT)
          assertThat(numbers.contains(String.valueOf((long) result.value())))
              .as("%s in%n%s", result, shown)
              .isTrue();
      }
    }
  }

  /** A figure that is merged with others, or said once for all, must not hide behind them. */
  @Property(seed = "18", tries = 40, shrinking = ShrinkingMode.OFF)
  void noResultCanChangeUnseen(@ForAll long seed) {
    Run run = new MadeUpRuns(seed).run();
    List<Result> results = new ArrayList<>(run.results());
    if (results.isEmpty()) return;
    int at = Math.floorMod(seed, results.size());
    Result old = results.get(at);
    double value =
        !old.measured()
            ? 1
            : old.unit().whole() == Unit.COUNT && !old.isSampled()
                ? old.value() + 1
                : 2 * old.value() + 1;
    results.set(at, MadeUpRuns.measured(old.series(), old.unit(), value));

    assertThat(Format.TEXT.render(run.withResults(results))).isNotEqualTo(Format.TEXT.render(run));
  }

  @Property(seed = "18", tries = 25, shrinking = ShrinkingMode.OFF)
  void aComparisonFitsAndNamesAllThatRegressed(@ForAll long seed) {
    MadeUpRuns runs = new MadeUpRuns(seed);
    Run base = runs.run();
    Run candidate = runs.changed(base);
    List<Comparison> comparisons =
        new Judge(
                base,
                candidate,
                Pairing.ofStored(base, candidate, Set.of(), Renames.NONE),
                Rules.DEFAULT.thresholds(),
                new Judge.Apart(new History()))
            .comparisons();
    ComparisonReport report =
        ComparisonReport.of(Judgement.of("a", "b".repeat(130), false, comparisons));
    String text = report.text();

    assertFits(text);
    assertFits(Markdown.folded(report.markdown(ChangeTable::narrowMarkdown)));
    String bare = bare(text);
    for (Comparison each : comparisons)
      if (each.verdict() == Verdict.REGRESSED) assertContains(bare, markOf(each.benchmark()));
  }

  private static void assertFits(String text) {
    assertThat(text.lines().filter(line -> Characters.width(line) > 120)).isEmpty();
    assertThat(text).doesNotContain("\u001b", "\u202e");
  }

  private static void assertContains(String text, String part) {
    assertThat(text.contains(part)).as("%s in %s", part, text).isTrue();
  }

  /** Without what folding and escaping add. */
  private static String bare(String text) {
    return text.replaceAll("[\\s\\\\]", "");
  }

  private static String markOf(String name) {
    return name.substring(name.lastIndexOf('#'));
  }
}

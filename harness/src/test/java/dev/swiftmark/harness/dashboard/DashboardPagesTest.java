package dev.swiftmark.harness.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.swiftmark.harness.dashboard.Story.MARKUP;
import static dev.swiftmark.harness.dashboard.Story.ODD_NAMES;
import static dev.swiftmark.harness.dashboard.Story.RULES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import dev.swiftmark.harness.TestBrowser;
import dev.swiftmark.harness.compare.NightGate;
import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.results.Account;
import dev.swiftmark.harness.results.Night;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Folders;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What the pages say, in Chromium. */
class DashboardPagesTest extends PagesInAnyBrowser {
  @Override
  TestBrowser startBrowser() {
    return TestBrowser.chromium();
  }

  private String publish(String name, List<Run> runs) throws IOException {
    return Story.publish(folder, name, runs);
  }

  @Test
  void theOverviewSaysWhatFailsAndSinceWhenWithoutLoadingTheHistory() {
    open(story, "overview");

    assertThat(at(".lane h2"))
        .containsText(new String[] {"arm64passno earlier night", "x86_64fail"});
    assertThat(at(".lane .notice")).containsText("2020-02-11 03:00 is incomplete");
    assertThat(at(".failing tbody tr"))
        .hasText(
            new Pattern[] {
              Pattern.compile("-O2020-02-09.*Compiling failed: x.swift:1: error: SIGILL"),
              Pattern.compile("-O2020-02-07.*failed" + MARKUP)
            });
    assertThat(at(".matrix td.number"))
        .hasText(new String[] {"failed", "8.79 KiB", "1.95 KiB", "+25.0% 2.44 KiB"});
    assertThat(at(".groups tbody tr").first()).containsText("All groups2+11.8%+25.0% json");
    assertThat(requests)
        .filteredOn(url -> url.matches(".*/data/(runs|charts)/.*"))
        .map(url -> url.replaceFirst(".*/data/", ""))
        .containsExactlyInAnyOrder("runs/39.js", "runs/40.js");
  }

  @Test
  void aSearchFindsStatusesLevelsAndProgramsAndSaysWhatItHides() {
    open(story, "overview?q=json");
    assertThat(at(".causes .hidden-note")).containsText("hide 2 failing");

    for (String word : List.of("SIGILL", "failed", "-O+failed")) {
      go("history?q=" + word);
      assertThat(at("td.name")).hasText("fragile");
    }
    go("history?q=sort");
    at("#view-claims").click();
    assertThat(at(".claim summary")).hasText("orderPinned.1 held");
    go("claims?target=wasm");
    assertThat(at(".claim summary")).containsText("did not hold");
    go("history?benchmark=json&metric=launch&target=linux-static");
    assertThat(at(".card:has-text('Steps and failures')"))
        .containsText("filtered out have 1 event");
    go("history?benchmark=json&metric=launch&show=score");
    assertThat(at(".card:has-text('Steps and failures')")).containsText("could not be searched");
  }

  @Test
  void anOldPassIsDatedAndNotGreen() throws IOException {
    MadeUpRun night = new MadeUpRun(0).exact("a", "size", "B", 1);
    String site = publish("old", List.of(night.run()));
    page.clock().setFixedTime("2020-01-01T09:00:00Z");
    open(site, "overview");
    assertThat(at("h1")).hasText("Last night");
    assertThat(at(".outcome.pass")).hasCount(1);
    go("compare");
    assertThat(at(".notice")).containsText("needs two runs");

    page.clock().setFixedTime("2020-01-06T09:00:00Z");
    go("overview");
    assertThat(at("h1")).hasText("The night of 2020-01-01");
    assertThat(at(".outcome.stale")).containsText("5 days ago");
    assertThat(at(".pass")).hasCount(0);
  }

  @Test
  void aProgramShowsItsBlocksAndHowTheyGrow() {
    open(story, "history?benchmark=sort&metric=retains");

    assertThat(at("canvas")).hasCount(4);
    assertThat(at(".growth tbody tr")).containsText("100/op10,000/op1,000,000/opn^2.00n^2.00");
  }

  @Test
  void aLineThatEndedIsDatedAndZeroHasItsPlaceOnALogScale() {
    open(story, "history?benchmark=json&metric=retains&scale=log");

    assertThat(at(".figure")).hasText(new String[] {"700", "0 on 2020-01-30 03:00"});
    assertThat(at(".key")).containsText("Gaps are nights without a figure");
    assertThat(
            page.evaluate(
                "const { plot } = document.querySelector('.chart'); plot.valToPos(0, 'y') >"
                    + " plot.valToPos(700, 'y') && plot.scales.y.distr"))
        .isEqualTo(4);
    at("text=Zoom in").click();
    assertThat(at("#select-days")).hasValue("zoom");
    at("text=Earlier").click();
    assertThat(at(".caption")).containsText("2020-01-30");
  }

  @Test
  void aLinkKeepsItsRunsAndEachViewCanShowAnother() throws IOException {
    List<Path> files = new RunFiles(folder.resolve("story-runs")).list();
    String before = RunFiles.idOf(files.get(38));
    open(story, "compare");
    assertThat(page.url()).contains("base=" + before, "candidate=" + RunFiles.idOf(files.get(39)));

    go("size?target=wasm");
    assertThat(at("tbody tr").first()).containsText("failedCompiling failed");
    assertThat(at("tbody a").last())
        .hasAttribute("href", Pattern.compile("toolchain=main&optimization=O"));
    at("#select-run").selectOption(before);
    assertThat(at("td.number b")).hasText("1.95 KiB");
    at("#select-bytes").selectOption("exact");
    assertThat(at("td.number b")).hasText("2,000 B");
  }

  @Test
  void aFingerReadsAndZoomsAChart() {
    page.close();
    page =
        browser
            .browser()
            .newPage(new Browser.NewPageOptions().setHasTouch(true).setViewportSize(390, 800));
    open(story, "history?benchmark=json&metric=size");

    at(".u-over").tap(new Locator.TapOptions().setPosition(1, 50));
    assertThat(at(".caption")).containsText("2020-01-01");
    at("text=Zoom in").tap();
    assertThat(at("#select-days")).hasValue("zoom");
  }

  @Test
  void aDamagedFeatureTableIsCalledSo() throws IOException {
    new RunFiles(folder.resolve("damaged-runs")).replace("features.json", "{");
    open(publish("damaged", List.of()), "features");

    assertThat(at(".notice")).containsText("features.json is damaged");
  }

  @Test
  void whereMachinesVaryTheChartShowsTheRatioAndItsStep() {
    open(story, "history?benchmark=json&metric=launch");

    assertThat(at("#select-show")).hasValue("ratio");
    assertThat(at("h2").first()).containsText("as a ratio to pinned (6.0)");
    assertThat(at("canvas")).hasCount(1);
    assertThat(at(".legend label")).hasCount(2);
    assertThat(at(".events tr:has-text('step')"))
        .hasText(
            Pattern.compile("2020-01-21 03:00wasmstep \\+(29|30).*toolchain changed.*6.2 → 6.3"));

    at("#select-show").selectOption("score");
    assertThat(at(".key")).containsText("machine changed");
    assertThat(at(".key")).not().containsText("step");
  }

  @Test
  void aFailureIsAGapWithItsReason() {
    open(story, "history?benchmark=fragile&metric=retains");

    assertThat(page.evaluate("document.querySelector('.chart').plot.data[1].slice(9, 14).join()"))
        .isEqualTo("5,,,,5");
    assertThat(at(".events tbody tr"))
        .containsText(new String[] {"2020-02-07", "runs again", MARKUP, "toolchain changed"});
  }

  @Test
  void aProgramThatFailsLeavesAGapInItsBlocks() throws IOException {
    RunFiles runs = new RunFiles(folder.resolve("results"));
    for (int number = 0; number < 3; number++) {
      MadeUpRun night = new MadeUpRun(number);
      night.sources = Map.of("file", "same");
      runs.store(
          (number == 1
                  ? night.stopped("file", "retains", "count", Status.FAILED, "No build.")
                  : night.exact("file/block", "retains", "count/op", 5))
              .run());
    }
    page.navigate(
        new Dashboard(runs, Rules.DEFAULT, List::of, Console.silent())
                .build(folder.resolve("site"))
                .toUri()
            + "#/history?benchmark=file/block");

    assertThat(at(".events tbody")).containsText("No build.");
    assertThat(page.evaluate("document.querySelector('.chart').plot.data[1].join()"))
        .isEqualTo("5,,5");
  }

  @Test
  void aLinkToAnyNameOpensItsChartAndSurvivesAReload() {
    open(story, "history");
    for (String name : ODD_NAMES) {
      at("#view-history").click();
      page.getByText(name, new Page.GetByTextOptions().setExact(true)).and(at("td a")).click();
      assertThat(at("h1")).hasText(name);
      page.reload();
      assertThat(at(".figure")).hasText(String.valueOf(100 + ODD_NAMES.indexOf(name)));
    }
  }

  @Test
  void zoomAndHiddenLinesAreInTheLink() {
    open(story, "history?benchmark=json&metric=launch");
    var box = at(".u-over").boundingBox();
    page.mouse().move(box.x + 100, box.y + 50);
    page.mouse().down();
    page.mouse().move(box.x + 400, box.y + 50);
    page.mouse().up();
    assertThat(at("#select-days")).hasValue("zoom");
    at(".legend input").first().click();
    page.waitForURL(Pattern.compile("hide="));
    page.reload();

    assertThat(at("#select-days")).hasValue("zoom");
    assertThat(at(".legend input:checked")).hasCount(1);
    assertThat(page.url()).contains(URLEncoder.encode("x86_64|main|linux-static|local|O", UTF_8));
  }

  @Test
  void sizesClaimsAndFeaturesAreShownUnderASubPathWithNothingFromElsewhere() throws IOException {
    try (Preview server = new Preview(folder)) {
      String site = server.address() + "story/";
      open(site, "size?target=wasm");
      assertThat(at("td.number")).hasText(new String[] {"2.44 KiB", "1.46 KiB", "1,000 B"});
      at("#view-claims").click();
      assertThat(at(".claim summary").first()).containsText(MARKUP + "1 did not hold");
      at("#view-features").click();
      at(".answer").click();
      assertThat(at(".matrix tbody")).hasText("weakdoes not buildwasm: " + MARKUP);
      at("#view-compare").click();
      assertThat(at(".judged tbody tr:has-text('size')").first()).containsText("code +500 B");

      assertThat(requests).allMatch(url -> url.startsWith(site));
    }
  }

  @Test
  void theThemeIsTheSystemsUntilOneIsChosen() {
    page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
    open(story, "features");
    assertThat(at("html")).hasCSS("color-scheme", "dark");
    at("#theme").click();
    page.reload();
    assertThat(at("html")).hasCSS("color-scheme", "light");
  }

  @Test
  void anEmptyFolderSaysHowToStart() throws IOException {
    open(publish("empty", List.of()), "overview");

    assertThat(at("main")).containsText("swiftmark run");
  }

  @Test
  void missingDataIsAnErrorAndNeverAPass() throws IOException {
    String site = publish("robbed", List.of(Story.night(0), Story.night(1)));
    Files.delete(Folders.list(folder.resolve("robbed")).get(1).resolve("data/verdicts/1.js"));
    open(site, "overview");

    assertThat(at("main")).hasText(Pattern.compile("^The file data/verdicts/1.js is missing"));
  }

  @Test
  void theOverviewShowsEachStoredOutcomeWithItsGroundsAndCompareAgrees() throws IOException {
    open(siteAfter("passing", "cpu", 100), "overview");
    assertThat(at("[data-outcome]")).hasAttribute("data-outcome", "pass");
    assertThat(at(".lane")).containsText("aaaaaaaa → bbbbbbbb + uncommitted edits");
    assertThat(at(".grounds")).containsText("A note.");

    open(siteAfter("open", "another cpu", 100), "overview");
    assertThat(at("[data-outcome]")).hasAttribute("data-outcome", "undecided");
    assertThat(at(".cause pre")).containsText("swiftmark compare git=aaaaaaaa");
    assertThat(at(".judged tbody tr")).containsText("The machines differ");
    at(".grounds a").click();
    assertThat(at(".check .pill")).hasText("undecided");

    open(siteAfter("failing", "cpu", 200), "overview");
    assertThat(at("[data-outcome]")).hasAttribute("data-outcome", "fail");
    assertThat(at(".cause")).hasCount(1);
    assertThat(at(".budgets tbody tr")).containsText("150 B200 B+50 B");
    assertThat(at(".account tbody tr")).hasText(MARKUP + "+100 B");
    assertThat(at(".remarks")).containsText("print different output");
    at(".grounds a").click();
    assertThat(at(".check .pill")).hasText("fail");
  }

  /** A site whose second night has this machine and this size, and was stored with its gate. */
  private String siteAfter(String name, String cpu, double size) throws IOException {
    MadeUpRun first = new MadeUpRun(0);
    first.commit = "a".repeat(40);
    MadeUpRun second = new MadeUpRun(1);
    second.commit = "b".repeat(40);
    second.dirty = true;
    second.cpu = cpu;
    first.details = Map.of("output", "one");
    second.details = Map.of("output", "another");
    first.sources = Map.of("big", "first");
    second.sources = Map.of("big", size == 100 ? "first" : "second");
    first.exact("big", "size", "B", 100).sampled("big", "wall", "ns", 100, 101, 100, 99, 100);
    second.exact("big", "size", "B", size).sampled("big", "wall", "ns", 100, 101, 100, 99, 100);

    RunFiles files = new RunFiles(folder.resolve(name + "-runs"));
    files.store(first.run());
    Run night = second.run();
    NightGate gate = new NightGate(files, List.of(), RULES, Console.silent());
    Night judged = gate.judge(night, gate.trials(night), List.of(), List.of("A note."));
    var symbol = new Account.Row(Account.Kind.SYMBOL, MARKUP, null, size - 100);
    var account = new Account(night.results().get(0).series(), "base", List.of(symbol), null);
    return publish(
        name, List.of(night.withAccounts(List.of(account)).judged(judged.abridged(List.of()))));
  }

  @Test
  void anyOtherPairHasPlainRatiosAndTheCommandThatJudgesThem() throws IOException {
    List<Path> files = new RunFiles(folder.resolve("story-runs")).list();
    String base = RunFiles.idOf(files.get(5));
    String candidate = RunFiles.idOf(files.get(39));
    open(story, "compare?metric=size&base=" + base + "&candidate=" + candidate);

    assertThat(at(".unjudged")).containsText("not judged");
    assertThat(at(".unjudged pre"))
        .hasText(
            Pattern.compile(
                "^swiftmark compare \\S*%s.json \\S*%s.json$".formatted(base, candidate)));
    assertThat(at(".ratios tbody tr").first()).containsText("+25.0%");
    assertThat(at(".pill, .tile")).hasCount(0);
  }
}

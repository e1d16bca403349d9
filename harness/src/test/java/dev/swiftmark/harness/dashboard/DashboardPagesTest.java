package dev.swiftmark.harness.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.ColorScheme;
import dev.swiftmark.harness.Chromium;
import dev.swiftmark.harness.compare.Budgets;
import dev.swiftmark.harness.compare.NightGate;
import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.compare.Scope;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.results.Claim;
import dev.swiftmark.harness.results.FeatureSupport;
import dev.swiftmark.harness.results.Json;
import dev.swiftmark.harness.results.Night;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Folders;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The site in a real browser. */
class DashboardPagesTest {
  private static final String MARKUP = "</script><img id=injected src=x>";
  private static final List<String> ODD_NAMES =
      List.of("β", "a b", "a#b", "50%", "a&b=c+d", "../up", "__proto__", MARKUP, "long".repeat(75));
  private static final Rules RULES =
      new Rules(
          new Thresholds(List.of()),
          new Budgets(List.of(Budgets.Budget.parse(Scope.of("big", "*"), Metric.SIZE, "150 B"))),
          Renames.NONE);

  @TempDir private static Path folder;
  private static Chromium chromium;
  private static String story;

  private final List<String> errors = new ArrayList<>();
  private final List<String> requests = new ArrayList<>();
  private Page page;

  @BeforeAll
  static void start() throws IOException {
    chromium = Chromium.start();
    PlaywrightAssertions.setDefaultAssertionTimeout(15_000);
    List<Run> runs = new ArrayList<>();
    for (int number = 0; number < 40; number++) runs.add(nightOfTheStory(number));
    MadeUpRun unfinished = new MadeUpRun(41).exact("json", "size", "B", 1);
    unfinished.lane = "x86_64";
    unfinished.complete = false;
    runs.add(unfinished.run());
    MadeUpRun otherLane = new MadeUpRun(39).exact("json", "size", "B", 9000);
    otherLane.lane = "arm64";
    otherLane.delay = Duration.ofMinutes(1);
    runs.add(otherLane.run());
    var weak =
        new FeatureSupport(
            "weak", "wasm", "main", "node", FeatureSupport.Reach.DOES_NOT_BUILD, MARKUP);
    new RunFiles(folder.resolve("story-runs"))
        .replace("features-x86_64.json", Json.write(Map.of("features", List.of(weak)), 2));
    story = publish("story", runs);
  }

  /**
   * Machines alternate. On night 20 a toolchain slows json down, and on the last its source grows.
   * One program fails on nights 10 to 12, and from night 37 on.
   */
  private static Run nightOfTheStory(int number) {
    Random random = new Random(number * 7919L);
    MadeUpRun night = new MadeUpRun(number);
    night.lane = "x86_64";
    night.cpu = number % 2 == 0 ? "quick" : "slow";
    night.version = number < 20 ? "6.2" : "6.3";
    night.sources = Map.of("json", number < 39 ? "first" : "second");
    for (String target : List.of("linux-static", "wasm")) {
      night.target = target;
      double ratio = (number >= 20 && target.equals("wasm") ? 1.3 : 1) + random.nextDouble() / 100;
      double time = ratio * (number % 2 == 0 ? 1e6 : 2e6);
      night.reference = new Result.Reference("pinned", "6.0", ratio, 0.02);
      night.sampled("json", "launch", "ns", random.doubles(8, time, time * 1.05).toArray());
      int code = number == 39 && target.equals("wasm") ? 1500 : 1000;
      night.details = Map.of("code", code, "other", 1000, "gzip", 77);
      night.exact("json", "size", "B", code + 1000);
    }
    if (number >= 37 || (number >= 10 && number <= 12))
      night.stopped("fragile", "retains", "count", Status.FAILED, MARKUP);
    else night.exact("fragile", "retains", "count", 5);
    for (String name : ODD_NAMES)
      night.exact(name, "leaks", "count", ODD_NAMES.indexOf(name) + 100);

    var figure = new Claim.Score(Status.OK, Metric.SIZE, 2500.0, Unit.BYTES, null, null);
    var finding =
        new Claim.Finding(
            "main", "wasm", "node", "O", Claim.Standing.DID_NOT_HOLD, List.of(figure), null);
    var variant = new Claim.Variant("json", null, null, null, "0");
    return night
        .run()
        .withClaims(
            List.of(
                new Claim("json", MARKUP, Metric.SIZE, List.of(variant), null, List.of(finding))));
  }

  private static String publish(String name, List<Run> runs) throws IOException {
    RunFiles files = new RunFiles(folder.resolve(name + "-runs"));
    for (Run run : runs) files.store(run);
    return new Dashboard(files, RULES, List::of, Console.silent())
        .build(folder.resolve(name))
        .toUri()
        .toString();
  }

  @AfterAll
  static void stop() {
    if (chromium != null) chromium.close();
  }

  @BeforeEach
  void newPage() {
    page = chromium.browser().newPage();
    page.onPageError(errors::add);
    page.onRequest(request -> requests.add(request.url()));
  }

  @AfterEach
  void nothingWentWrongInThePage() {
    int injected = page.locator("#injected").count();
    page.close();
    assertThat(errors).isEmpty();
    assertThat(injected).isZero();
  }

  private void open(String site, String view) {
    page.navigate("about:blank");
    page.navigate(site + "#/" + view);
    page.waitForSelector("main[aria-busy=false]");
  }

  private Locator at(String selector) {
    return page.locator(selector);
  }

  @Test
  void theOverviewSaysWhatChangedAndWhatFailsWithoutLoadingTheHistory() {
    open(story, "overview");

    assertThat(at(".lane h2"))
        .containsText(new String[] {"arm64passno earlier night", "x86_64fail"});
    assertThat(at(".lane .notice")).containsText("2020-02-11 03:00 is incomplete");
    assertThat(at(".card:has-text('What changed') tbody tr"))
        .hasText(Pattern.compile("jsonsize.*wasm.*\\+25.0%.*regressed.*source changed"));
    assertThat(at(".failing tbody tr")).containsText("2020-02-07failed" + MARKUP);
    assertThat(at(".matrix td.number"))
        .hasText(new String[] {"8.79 KiB", "1.95 KiB", "+25.0% 2.44 KiB"});
    assertThat(
            requests.stream()
                .filter(url -> url.contains("/data/"))
                .map(url -> url.replaceFirst(".*/data/", "")))
        .containsExactlyInAnyOrder(
            "index.js", "runs/39.js", "runs/40.js", "verdicts/39.js", "verdicts/40.js");
  }

  @Test
  void whereMachinesVaryTheChartShowsTheRatioAndItsStep() {
    open(story, "history?benchmark=json&metric=launch");

    assertThat(at("#select-show")).hasValue("ratio");
    assertThat(at("canvas")).hasCount(1);
    assertThat(at(".legend label")).hasCount(2);
    assertThat(at(".events tr:has-text('step')"))
        .hasText(Pattern.compile("2020-01-21 03:00wasmstep \\+(29|30).*toolchain changed"));

    at("#select-show").selectOption("score");
    assertThat(at(".key")).containsText("machine changed");
    assertThat(at(".key")).not().containsText("step");
  }

  @Test
  void aFailureIsAGapWithItsReason() {
    open(story, "history?benchmark=fragile");

    assertThat(page.evaluate("document.querySelector('.chart').plot.data[1].slice(9, 14).join()"))
        .isEqualTo("5,,,,5");
    assertThat(at(".events tbody tr"))
        .containsText(new String[] {"2020-02-07", "runs again", MARKUP, "toolchain changed"});
  }

  @Test
  void aProgramThatFailsLeavesAGapInItsBlocks(@TempDir Path folder) throws IOException {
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
  void theKeyboardSearchesAndReadsAChart() {
    open(story, "history");
    page.keyboard().type("/fragil");
    assertThat(at("tbody tr")).hasCount(1);
    assertThat(page.url()).endsWith("?q=fragil");

    at("tbody a").first().press("Enter");
    at(".chart").press("Home");
    page.keyboard().press("ArrowRight");
    assertThat(at(".caption")).containsText("2020-01-02 03:00");
    assertThat(at(".figure")).hasText("5");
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
  }

  @Test
  void sizesClaimsAndFeaturesAreShownUnderASubPathWithNothingFromElsewhere() throws IOException {
    try (Preview server = new Preview(folder)) {
      String site = server.address() + "story/";
      open(site, "size?target=wasm");
      assertThat(at("td.number")).hasText(new String[] {"2.44 KiB", "1.46 KiB", "1,000 B"});
      at("#view-claims").click();
      assertThat(at(".claim summary")).containsText(MARKUP + "1 did not hold");
      at("#view-features").click();
      assertThat(at(".matrix tbody tr")).hasText("weakdoes not build" + MARKUP);
      at("#view-compare").click();
      assertThat(at(".judged tbody tr").first()).containsText("code +500 B");

      assertThat(requests).allMatch(url -> url.startsWith(site));
    }
  }

  @Test
  void everyViewFitsAPhone() {
    page.setViewportSize(360, 700);
    String longest = "history?benchmark=" + URLEncoder.encode(ODD_NAMES.get(8), UTF_8);
    for (String view :
        List.of("overview", "history", longest, "compare", "size", "claims", "features")) {
      open(story, view);
      assertThat(at("[role=alert]")).hasCount(0);
      assertThat(page.evaluate("document.documentElement.scrollWidth")).as(view).isEqualTo(360);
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
    String site = publish("robbed", List.of(nightOfTheStory(0), nightOfTheStory(1)));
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
    assertThat(at(".grounds pre")).containsText("swiftmark compare git=aaaaaaaa");
    assertThat(at(".judged tbody tr")).containsText("The machines differ");
    at(".grounds a").click();
    assertThat(at(".check .pill")).hasText("undecided");

    open(siteAfter("failing", "cpu", 200), "overview");
    assertThat(at("[data-outcome]")).hasAttribute("data-outcome", "fail");
    assertThat(at(".budgets tbody tr")).containsText("150 B200 B+50 B");
    at(".grounds a").click();
    assertThat(at(".check .pill")).hasText("fail");
  }

  /** A site whose second night has this machine and this size, and was stored with its gate. */
  private static String siteAfter(String name, String cpu, double size) throws IOException {
    MadeUpRun first = new MadeUpRun(0);
    first.commit = "a".repeat(40);
    MadeUpRun second = new MadeUpRun(1);
    second.commit = "b".repeat(40);
    second.dirty = true;
    second.cpu = cpu;
    first.exact("big", "size", "B", 100).sampled("big", "wall", "ns", 100, 101, 100, 99, 100);
    second.exact("big", "size", "B", size).sampled("big", "wall", "ns", 100, 101, 100, 99, 100);

    RunFiles files = new RunFiles(folder.resolve(name + "-runs"));
    files.store(first.run());
    Run night = second.run();
    NightGate gate = new NightGate(files, List.of(), RULES, Console.silent());
    Night judged = gate.judge(night, gate.trials(night), List.of(), List.of("A note."));
    return publish(name, List.of(night.judged(judged.abridged(List.of()))));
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

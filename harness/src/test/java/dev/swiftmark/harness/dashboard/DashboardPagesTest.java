package dev.swiftmark.harness.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.ColorScheme;
import dev.swiftmark.harness.compare.Budgets;
import dev.swiftmark.harness.compare.History;
import dev.swiftmark.harness.compare.Judge;
import dev.swiftmark.harness.compare.Pairing;
import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.compare.Scope;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.results.Claim;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.FeatureSupport;
import dev.swiftmark.harness.results.Json;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Folders;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The site in a real browser. */
class DashboardPagesTest {
  private static final String MARKUP = "</script><img id=injected src=x>";
  private static final List<String> ODD_NAMES =
      List.of("β", "a b", "a#b", "50%", "a&b=c+d", "../up", "__proto__", MARKUP, "long".repeat(75));
  private static final Thresholds RULES =
      new Thresholds(
          List.of(
              Thresholds.Rule.parse(Scope.of("c", "*"), Metric.TIME, "15%"),
              Thresholds.Rule.parse(Scope.of("c", "*"), Metric.SIZE, "off"),
              Thresholds.Rule.parse(Scope.of("b", "*"), Metric.RETAINS, "0")));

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
    Night unfinished = new Night(41).exact("json", "size", "B", 1);
    unfinished.lane = "x86_64";
    unfinished.complete = false;
    runs.add(unfinished.run());
    Night otherLane = new Night(40).exact("json", "size", "B", 9000);
    otherLane.lane = "arm64";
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
    Night night = new Night(number);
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
    return Dashboard.build(
            files,
            new Rules(RULES, new Budgets(List.of()), Renames.NONE),
            List.of(),
            folder.resolve(name),
            Console.silent())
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
        .containsText(new String[] {"arm64no earlier run", "x86_64fails the gate"});
    assertThat(at(".lane .notice")).containsText("2020-02-11 03:00 is incomplete");
    assertThat(at(".comparisons tbody tr"))
        .hasText(Pattern.compile("jsonsize.*wasm.*\\+25.0%.*regressed.*source changed"));
    assertThat(at(".failing tbody tr")).containsText("2020-02-07failed" + MARKUP);
    assertThat(at(".matrix td.number"))
        .hasText(new String[] {"8.79 KiB", "1.95 KiB", "+25.0% 2.44 KiB"});
    assertThat(
            requests.stream()
                .filter(url -> url.contains("/data/"))
                .map(url -> url.replaceFirst(".*/data/", "")))
        .containsExactlyInAnyOrder(
            "index.js", "runs/39.js", "runs/40.js", "nights/39.js", "nights/40.js");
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
      Night night = new Night(number);
      night.sources = Map.of("file", "same");
      runs.store(
          (number == 1
                  ? night.stopped("file", "retains", "count", Status.FAILED, "No build.")
                  : night.exact("file/block", "retains", "count/op", 5))
              .run());
    }
    page.navigate(
        Dashboard.build(runs, Rules.DEFAULT, List.of(), folder.resolve("site"), Console.silent())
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
      assertThat(at(".comparisons tbody tr")).containsText("code +500 B");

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
    Files.delete(Folders.list(folder.resolve("robbed")).get(1).resolve("data/nights/1.js"));
    open(site, "overview");

    assertThat(at("main")).hasText(Pattern.compile("^The file data/nights/1.js is missing"));
  }

  @Test
  void anyTwoRunsOrToolchainsGetTheVerdictsOfJudge() throws IOException {
    List<Run> runs = new RandomRuns(7).take(45);
    open(publish("random", runs), "compare");
    RunFiles files = new RunFiles(folder.resolve("random-runs"));
    Random random = new Random(7);
    List<Comparison> all = new ArrayList<>();
    for (int trial = 0; trial < 60; trial++) {
      int first = random.nextInt(runs.size());
      int second = first + random.nextInt(runs.size() - first);
      List<String> toolchains = trial % 3 == 0 ? List.of("6.2", "main") : List.of("", "");
      Run base = only(toolchains.get(0), runs.get(first));
      Run candidate = only(toolchains.get(1), runs.get(second));
      if (base.results().isEmpty() || candidate.results().isEmpty()) continue;
      History history = History.upTo(base, candidate, List.of(files), Console.silent());
      List<Comparison> expected =
          new Judge(
                  base,
                  candidate,
                  Pairing.ofStored(base, candidate, Set.of(), Renames.NONE),
                  RULES,
                  new Judge.Apart(history))
              .comparisons();
      assertSame(expected, judgedInThePage(base, candidate, toolchains));
      all.addAll(expected);
    }

    assertThat(all).extracting(Comparison::verdict).containsAll(EnumSet.allOf(Verdict.class));
    assertThat(all.stream().map(Comparison::reason).distinct().toList().toString())
        .contains(
            "from the history", "Without a history", "reference toolchain", "machines differ: ")
        .contains("methods differ", "units differ", "operations differ", "Leaks fell", "Fixed.");
  }

  private static Run only(String toolchain, Run run) {
    Set<String> wanted = toolchain.isEmpty() ? Set.of("6.2", "main") : Set.of(toolchain);
    return run.withResults(
        run.results().stream().filter(each -> wanted.contains(each.toolchain())).toList());
  }

  /** What the compare view gives to its tiles and tables when it is opened at that link. */
  private JsonNode judgedInThePage(Run base, Run candidate, List<String> toolchains) {
    String link =
        "#/compare?base=%s&candidate=%s&baseToolchain=%s&candidateToolchain=%s"
            .formatted(base.id(), candidate.id(), toolchains.get(0), toolchains.get(1));
    String script =
        """
        async (link) => {
          let shown;
          verdicts = (comparisons) => void (shown = comparisons);
          history.replaceState(null, "", link);
          await render();
          return JSON.stringify(shown.map(({ before, after, ...rest }) => rest));
        }
        """;
    return JsonMapper.shared().readTree((String) page.evaluate(script, link));
  }

  private static void assertSame(List<Comparison> expected, JsonNode shown) {
    Map<List<String>, JsonNode> byName = new HashMap<>();
    for (JsonNode each : shown)
      byName.put(texts(each.get("series"), "benchmark", "metric", "toolchain"), each);
    assertThat(shown.size()).isEqualTo(expected.size());
    for (Comparison comparison : expected) {
      JsonNode java = JsonMapper.shared().valueToTree(comparison);
      JsonNode script = byName.get(texts(java, "benchmark", "metric", "toolchain"));
      String[] words = {"verdict", "gates", "reason", "unit", "sourceChanged"};
      assertThat(texts(script, words)).as("%s", java).isEqualTo(texts(java, words));
      for (String figure : List.of("/base", "/candidate", "/ratio", "/interval/0", "/interval/1")) {
        assertThat(number(script.at(figure)))
            .as("%s of %s", figure, java)
            .isCloseTo(number(java.at(figure)), within(1e-6));
      }
    }
  }

  private static double number(JsonNode node) {
    return node.isNumber() ? node.doubleValue() : Double.NaN;
  }

  private static List<String> texts(JsonNode node, String... fields) {
    return List.of(fields).stream().map(field -> node.path(field).asString("")).toList();
  }
}

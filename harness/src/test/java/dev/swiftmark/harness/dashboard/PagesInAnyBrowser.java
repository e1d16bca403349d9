package dev.swiftmark.harness.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.swiftmark.harness.dashboard.Story.ODD_NAMES;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.swiftmark.harness.TestBrowser;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What depends on the browser: layout, the keyboard, and the way back. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class PagesInAnyBrowser {
  /** Lists each element whose content is cut off, or that reaches past the window. */
  private static final String CLIPPED =
      """
      [...document.querySelectorAll("header *, main *")]
        .filter((each) => each.checkVisibility() && !each.closest(".chart, select"))
        .filter((each) => {
          const { left, right } = each.getBoundingClientRect();
          const overflows = each.clientWidth > 0 && each.scrollWidth > each.clientWidth + 1;
          return overflows || left < 0 || right > document.documentElement.clientWidth + 1;
        })
        .map((each) => each.outerHTML.slice(0, 80))
        .join("\\n")
      """;

  final List<String> requests = new ArrayList<>();
  TestBrowser browser;
  Path folder;
  String story;
  Page page;

  private final List<String> errors = new ArrayList<>();

  abstract TestBrowser startBrowser();

  @BeforeAll
  void start(@TempDir Path temporary) throws IOException {
    browser = startBrowser();
    PlaywrightAssertions.setDefaultAssertionTimeout(30_000);
    folder = temporary;
    story = Story.publishIn(folder);
  }

  @AfterAll
  void stop() {
    if (browser != null) browser.close();
  }

  @BeforeEach
  void newPage() {
    errors.clear();
    requests.clear();
    page = browser.browser().newPage();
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

  void open(String site, String view) {
    page.navigate("about:blank");
    page.navigate(site + "#/" + view);
    page.waitForSelector("main[aria-busy=false]");
  }

  /** Goes to another view of the open site, and waits until that is shown. */
  void go(String view) {
    page.evaluate("view => { main.ariaBusy = 'true'; location.hash = '#/' + view; }", view);
    page.waitForSelector("main[aria-busy=false]");
  }

  Locator at(String selector) {
    return page.locator(selector);
  }

  @Test
  void nothingIsClippedAtAnyWidth() {
    String longest = "history?benchmark=" + URLEncoder.encode(ODD_NAMES.get(8), UTF_8);
    List<String> views =
        List.of(
            "overview",
            "history",
            longest,
            "history?benchmark=sort",
            "compare",
            "size",
            "claims",
            "features");
    open(story, "size");
    for (int width : List.of(1280, 390, 320)) {
      page.setViewportSize(width, 700);
      for (String view : views) {
        go(view);
        page.evaluate(
            """
            const closed = () => document.querySelector("details:not([open]) > summary, main [aria-expanded=false]");
            while (closed()) closed().click();
            fitTables();
            """);
        assertThat(at("[role=alert]").count()).as(view).isZero();
        assertThat(page.evaluate(CLIPPED)).as("%s at %d px", view, width).isEqualTo("");
      }
    }
  }

  @Test
  void theKeyboardSearchesReadsAndZoomsAChart() {
    open(story, "history");
    page.keyboard().type("/fragil");
    assertThat(at("tbody tr")).hasCount(1);
    assertThat(page.url()).endsWith("?q=fragil");

    at("tbody a:text-is('retains')").press("Enter");
    at(".chart").press("Home");
    page.keyboard().press("ArrowRight");
    assertThat(at(".caption")).containsText("2020-01-02 03:00");
    assertThat(at(".figure")).hasText("5");

    page.keyboard().press("=");
    assertThat(at("#select-days")).hasValue("zoom");
    assertThat(at(".caption")).containsText("2020-01-20 03:00");
    page.keyboard().press("0");
    assertThat(at("#select-days")).hasValue("");
  }

  @Test
  void backATabAndTheThemeKeepThePositionAndWhatIsOpen() {
    page.setViewportSize(390, 500);
    open(story, "overview");
    Locator error = at(".failing pre");
    at(".failing summary").click();
    at("#tab-glance-leaks").click();
    assertThat(at("#tab-glance-leaks")).hasAttribute("aria-current", "true");
    assertThat(page.evaluate("scrollY > 500")).isEqualTo(true);

    page.evaluate("scrollTo(0, 700)");
    go("size");
    assertThat(page.evaluate("scrollY")).isEqualTo(0);
    page.evaluate("history.back()");
    page.waitForFunction("document.querySelector('.causes') && Math.round(scrollY) === 700");
    assertThat(error).isVisible();

    page.evaluate("document.getElementById('theme').click()");
    page.waitForSelector("main[aria-busy=false]");
    assertThat(error).isVisible();
    assertThat(page.evaluate("Math.round(scrollY)")).isEqualTo(700);
  }

  @Test
  void aRegressionLeadsToItsCommitsAndItsCommands() {
    open(story, "overview");

    Locator cause = at(".source-cause");
    assertThat(cause).containsText(Pattern.compile("json regressed.*size.*wasm.*2,500 B\\+25.0%"));
    assertThat(cause.locator("dl a[rel]"))
        .hasAttribute(
            "href",
            "https://git.example/team/app/compare/%s...%s"
                .formatted("00000038".repeat(5), "00000039".repeat(5)));
    assertThat(cause.locator("pre"))
        .containsText(new String[] {"swiftmark compare git=", "swiftmark bisect git="});
    cause.locator(".command button").first().click();
    assertThat(cause.locator(".command button").first()).hasText("Copied");
  }
}

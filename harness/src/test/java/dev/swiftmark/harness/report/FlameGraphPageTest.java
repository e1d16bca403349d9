package dev.swiftmark.harness.report;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.swiftmark.harness.TestBrowser;
import dev.swiftmark.harness.compare.Change;
import dev.swiftmark.harness.results.CallPaths;
import dev.swiftmark.harness.results.CallPaths.CallPath;
import dev.swiftmark.harness.results.CallPaths.Frame;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.results.Figures;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Metric;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The page in a real browser. */
class FlameGraphPageTest {
  private static final String MARKUP = "</pre></script><img id=injected src=x>";
  private static final Frame MAIN = new Frame("main", "main.swift", 9, "parse(text)");
  private static final Frame PARSE = new Frame("parse", "main.swift", 3, "words.append(word)");
  private static final Frame GROW = Frame.of("Array.grow");
  private static final Frame ODD = new Frame(MARKUP, MARKUP, 1, MARKUP);

  @AutoClose private static TestBrowser chromium;

  private final List<String> errors = new ArrayList<>();
  private Page page;

  @BeforeAll
  static void start() {
    chromium = TestBrowser.chromium();
  }

  @AfterEach
  void nothingWentWrongOrWasFetched() {
    assertThat(errors).isEmpty();
    assertThat(page.locator("#injected")).hasCount(0);
    page.close();
  }

  private void open(String html) {
    page = chromium.browser().newPage();
    page.onPageError(errors::add);
    page.onRequest(request -> errors.add(request.url()));
    page.setContent(html);
  }

  private static CallPath path(double mallocs, Frame... frames) {
    return new CallPath(List.of(frames), Figures.of(Metric.MALLOCS, mallocs));
  }

  private static Explanation explanation(CallPath... paths) {
    return Explanation.of(MARKUP, null, Configuration.of("6.3", "linux-static", "local", "O"))
        .with(new CallPaths(List.of(paths)))
        .withTotal(Metric.MALLOCS, new CallPaths(List.of(paths)).total().get(Metric.MALLOCS));
  }

  private Locator box(String name) {
    return page.getByRole(
        AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  private void assertShare(String name, double share) {
    assertThat(box(name).boundingBox().width / box("all").boundingBox().width)
        .isCloseTo(share, within(0.005));
  }

  @Test
  void widthsAreSharesAndABoxShowsItsLinesAndZooms() throws IOException {
    open(
        FlameGraphPage.of(
            List.of(
                explanation(
                    path(30, MAIN, PARSE, GROW), path(10, MAIN, PARSE), path(60, MAIN, ODD)))));
    assertShare("parse", 0.4);
    assertShare(MARKUP, 0.6);

    box("parse").click();

    assertShare("Array.grow", 0.75);
    assertThat(box(MARKUP)).hasCount(0);
    assertThat(page.locator("#detail p"))
        .hasText("40 (40.0%) with what it calls, and 10 (10.0%) by itself");
    assertThat(page.locator("#detail td"))
        .hasText(new String[] {"40 (40.0%)", "main.swift:3", "words.append(word)"});

    box("all").press("Enter");
    box(MARKUP).hover();
    assertThat(page.locator("#detail h2")).hasText(MARKUP);
  }

  @Test
  void aSearchCountsARecursiveFunctionOnce() throws IOException {
    open(FlameGraphPage.of(List.of(explanation(path(1, MAIN, PARSE, PARSE), path(3, MAIN)))));

    page.fill("#search", "WORDS.app");

    assertThat(page.locator("#found")).hasText("Matches: 1 (25.0%)");
  }

  @Test
  void aComparisonStillShowsWhatHasGone() throws IOException {
    Explanation difference = explanation(path(20, MAIN, PARSE), path(-10, MAIN, GROW));
    CallPaths candidate = new CallPaths(List.of(path(30, MAIN, PARSE)));
    open(FlameGraphPage.ofChanges(List.of(new Change(difference, candidate)), "FAIL\ntable\n"));

    assertShare("Array.grow", 0.25);
    box("Array.grow").hover();
    assertThat(page.locator("#detail p")).containsText("0 (−10) with what it calls");
    assertThat(box("Array.grow").getAttribute("style")).contains("--fall");
    assertThat(box("parse").getAttribute("style")).contains("--rise");
    assertThat(page.locator("summary")).hasText("FAIL");
  }
}

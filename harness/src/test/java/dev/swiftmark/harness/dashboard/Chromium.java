package dev.swiftmark.harness.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import dev.swiftmark.toolchains.host.SearchPath;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The chromium on PATH. Nothing is downloaded. */
record Chromium(Playwright playwright, Browser browser) implements AutoCloseable {
  static Chromium start() {
    Path chromium = require("chromium");
    Map<String, String> environment =
        Map.of(
            "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD",
            "1",
            "PLAYWRIGHT_NODEJS_PATH",
            require("node").toString());
    Playwright playwright = Playwright.create(new Playwright.CreateOptions().setEnv(environment));
    return new Chromium(
        playwright,
        playwright.chromium().launch(new BrowserType.LaunchOptions().setExecutablePath(chromium)));
  }

  private static Path require(String program) {
    Optional<Path> found = SearchPath.find(program);
    String lack = "The pages are tested with " + program + ", which is not on PATH.";
    if ("true".equals(System.getenv("CI"))) assertThat(found).as(lack).isPresent();
    assumeTrue(found.isPresent(), lack);
    return found.get();
  }

  @Override
  public void close() {
    playwright.close();
  }
}

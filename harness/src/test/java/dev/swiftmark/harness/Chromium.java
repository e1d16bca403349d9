package dev.swiftmark.harness;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import dev.swiftmark.testing.Needs;
import java.nio.file.Path;
import java.util.Map;

/** The chromium on PATH. Nothing is downloaded. */
public record Chromium(Playwright playwright, Browser browser) implements AutoCloseable {
  public static Chromium start() {
    Path chromium = Needs.program("chromium");
    Map<String, String> environment =
        Map.of(
            "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD",
            "1",
            "PLAYWRIGHT_NODEJS_PATH",
            Needs.program("node").toString());
    Playwright playwright = Playwright.create(new Playwright.CreateOptions().setEnv(environment));
    return new Chromium(
        playwright,
        playwright.chromium().launch(new BrowserType.LaunchOptions().setExecutablePath(chromium)));
  }

  @Override
  public void close() {
    playwright.close();
  }
}

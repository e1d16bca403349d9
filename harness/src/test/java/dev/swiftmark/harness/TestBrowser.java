package dev.swiftmark.harness;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import dev.swiftmark.testing.Needs;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A browser from PATH, which reaches only files and loopback. Nothing is downloaded. */
public record TestBrowser(Playwright playwright, Browser browser) implements AutoCloseable {
  public static TestBrowser chromium() {
    return start(
        Playwright::chromium,
        new BrowserType.LaunchOptions()
            .setExecutablePath(Needs.program("chromium"))
            .setArgs(
                List.of(
                    "--no-proxy-server",
                    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")));
  }

  /**
   * With this channel, Playwright drives an unpatched Firefox. It turns off updates and telemetry.
   */
  public static TestBrowser firefox() {
    Path program = Needs.program("firefox-esr");
    Map<String, Object> preferences = new HashMap<>();
    preferences.put("network.proxy.type", 0);
    preferences.put("network.dns.disabled", true);
    preferences.put("network.trr.mode", 5);
    preferences.put("services.settings.server", "data:,#remote-settings-dummy/v1");
    for (String feature :
        List.of(
            "app.normandy.enabled",
            "browser.region.update.enabled",
            "dom.push.connection.enabled",
            "extensions.systemAddon.update.enabled",
            "network.captive-portal-service.enabled",
            "toolkit.telemetry.enabled")) preferences.put(feature, false);
    return start(
        Playwright::firefox,
        new BrowserType.LaunchOptions()
            .setChannel("moz-firefox")
            .setExecutablePath(program)
            .setFirefoxUserPrefs(preferences));
  }

  private static TestBrowser start(
      Function<Playwright, BrowserType> type, BrowserType.LaunchOptions options) {
    Map<String, String> environment =
        Map.of(
            "PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD",
            "1",
            "PLAYWRIGHT_NODEJS_PATH",
            Needs.program("node").toString());
    Playwright playwright = Playwright.create(new Playwright.CreateOptions().setEnv(environment));
    return new TestBrowser(playwright, type.apply(playwright).launch(options));
  }

  @Override
  public void close() {
    playwright.close();
  }
}

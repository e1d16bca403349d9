package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.TestBrowser;

class FirefoxPagesTest extends PagesInAnyBrowser {
  @Override
  TestBrowser startBrowser() {
    return TestBrowser.firefox();
  }
}

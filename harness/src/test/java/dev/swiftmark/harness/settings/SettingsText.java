package dev.swiftmark.harness.settings;

/** Gives tests in other packages the settings of a swiftmark.toml that is in no folder. */
public final class SettingsText {
  private SettingsText() {}

  public static Settings read(String toml) {
    return new Settings(toml);
  }
}

package dev.swiftmark.harness.sources.swiftpm;

import java.util.Locale;

/** The system that a manifest's conditions are judged for. */
record Platform(Family family, String triple) {
  /** Each has the name that a manifest's JSON gives it. */
  enum Family {
    LINUX,
    ANDROID,
    WASI,
    MACOS
  }

  /** SwiftPM takes a system that it does not know, such as a board's, for Linux. */
  static Platform of(String triple) {
    if (triple.contains("-apple-")) return new Platform(Family.MACOS, triple);
    if (triple.contains("-android")) return new Platform(Family.ANDROID, triple);
    return new Platform(triple.contains("-wasi") ? Family.WASI : Family.LINUX, triple);
  }

  String name() {
    return family.name().toLowerCase(Locale.ROOT);
  }

  boolean isApple() {
    return family == Family.MACOS;
  }

  String bundleExtension() {
    return isApple() ? ".bundle" : ".resources";
  }

  boolean keepsFramePointers() {
    return triple.contains("-linux");
  }

  String macOsTriple(String version) {
    return triple.replaceFirst("-.*", "") + "-apple-macosx" + version;
  }
}

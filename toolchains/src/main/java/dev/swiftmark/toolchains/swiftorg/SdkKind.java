package dev.swiftmark.toolchains.swiftorg;

/** The Swift SDK bundles that swift.org publishes. */
public enum SdkKind {
  STATIC_LINUX("static-sdk", "Static Linux SDK", 0),
  WASM("wasm-sdk", "Wasm SDK", 2),
  ANDROID("android-sdk", "Android SDK", 3);

  private final String id;
  private final String title;

  private final int firstMinor;

  SdkKind(String id, String title, int firstMinor) {
    this.firstMinor = firstMinor;
    this.id = id;
    this.title = title;
  }

  /** Its name in the API, and its folder among the downloads. */
  String id() {
    return id;
  }

  /** It begins with Swift 6 and this minor version. */
  int firstMinor() {
    return firstMinor;
  }

  String file(String tag, String version) {
    String product = this == STATIC_LINUX ? "static-linux-" + version : id.replace("-sdk", "");
    return tag + "_" + product + ".artifactbundle.tar.gz";
  }

  @Override
  public String toString() {
    return title;
  }
}

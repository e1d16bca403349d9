package dev.swiftmark.toolchains.swiftorg;

/** The kinds of Swift SDK that targets build with. swift.org publishes one of each. */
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

  /** Its name in the API and in run files, and its folder among the downloads. */
  public String id() {
    return id;
  }

  /** It begins with Swift 6 and this minor version. */
  int firstMinor() {
    return firstMinor;
  }

  /** The triple tells, or else the product that follows the tag in an id of swift.org's form. */
  boolean serves(String artifact, String triple) {
    return switch (this) {
      case STATIC_LINUX -> triple.contains("-linux-musl") || artifact.contains("_static-linux");
      case WASM -> triple.matches("wasm32-(\\w+-)?(wasi(p1)?|none-wasm)");
      case ANDROID -> triple.contains("-linux-android") || artifact.endsWith("_android");
    };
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

package dev.swiftmark.targets.build;

/**
 * A program in another language that loads the Swift code and calls it. The main module is then a
 * library.
 *
 * @param file its name, without any folder
 */
public record HostProgram(Language language, String file, Content source) {
  public enum Language {
    /** Run by Node, with the Swift code as a Wasm module. */
    JAVASCRIPT,
    /** Run by a JVM, with the Swift code as a JNI library. */
    JAVA
  }
}

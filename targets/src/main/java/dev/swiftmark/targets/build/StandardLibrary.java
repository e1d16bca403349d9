package dev.swiftmark.targets.build;

/** Which standard library a target compiles against. */
public enum StandardLibrary {
  /** The full one that comes with the compiler, so that any compiler has its own. */
  OF_THE_TOOLCHAIN,
  /** The full one of a Swift SDK, which only the compiler that built it can read. */
  OF_AN_SDK,
  /** Embedded Swift's, whose code is made in the program that uses it. */
  EMBEDDED
}

package dev.swiftmark.toolchains.swiftorg;

import dev.swiftmark.toolchains.base.Environment;
import java.net.URI;

/** swift.org, or a mirror of it. */
public record Site(URI pages, URI files) {
  static final String VARIABLE = "SWIFTMARK_SWIFT_ORG";

  public static Site fromEnvironment() {
    return Environment.address(VARIABLE)
        .map(mirror -> new Site(mirror, mirror))
        .orElse(
            new Site(
                URI.create("https://www.swift.org/"), URI.create("https://download.swift.org/")));
  }

  /** For a message: without the password that a mirror's address can hold. */
  static String shown(URI address) {
    return address.toString().replaceFirst("//[^/]*@", "//");
  }
}

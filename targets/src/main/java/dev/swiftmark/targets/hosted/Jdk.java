package dev.swiftmark.targets.hosted;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.base.Environment;
import dev.swiftmark.toolchains.base.OwnCode;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.SearchPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The JDK that compiles and runs a Java host.
 *
 * @param release the text of its release file, which gives its maker and version
 */
record Jdk(Path home, String release) {
  private static final Pattern VERSION = Pattern.compile("(?m)^JAVA_VERSION=\"(\\d{1,4})");
  private static final int OLDEST = 17;

  /** The Java in the standalone archive has no compiler, so the user's own comes next. */
  static Jdk find() {
    return Stream.of(
            Optional.of(OwnCode.JAVA_HOME.resolve("bin/javac")),
            Environment.get("JAVA_HOME").map(home -> Path.of(home, "bin/javac")),
            SearchPath.find("javac"))
        .flatMap(compiler -> compiler.flatMap(Jdk::around).stream())
        .filter(Jdk::isRecent)
        .findFirst()
        .orElseThrow(
            () ->
                new NotMeasured(
                    Status.UNSUPPORTED,
                    "A Java host needs a JDK, %d or later. Install one, and name its folder in JAVA_HOME."
                        .formatted(OLDEST)));
  }

  private static Optional<Jdk> around(Path compiler) {
    try {
      Path home = compiler.toRealPath().resolve("../..").normalize();
      return Optional.of(new Jdk(home, Files.readString(home.resolve("release"))));
    } catch (IOException noJdk) {
      return Optional.empty();
    }
  }

  private boolean isRecent() {
    return VERSION
        .matcher(release)
        .results()
        .anyMatch(version -> Integer.parseInt(version.group(1)) >= OLDEST);
  }

  Command tool(String name, String... arguments) {
    return Command.of(home.resolve("bin").resolve(name), List.of(arguments));
  }
}

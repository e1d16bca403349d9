package dev.swiftmark.harness.plan;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Sources;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;

/**
 * The comment that a program opens with: a sentence, and lines such as {@code // swiftmark-targets:
 * macos}.
 */
public record Header(List<String> lines) {
  private static final String SETTING = "swiftmark-";

  public static Header of(Sources sources) {
    return new Header(
        sources.files().values().stream()
            .flatMap(file -> file.text().lines().takeWhile(Header::isOpening))
            .filter(line -> line.startsWith("//"))
            .map(line -> line.substring(2).strip())
            .toList());
  }

  private static boolean isOpening(String line) {
    return line.isBlank() || line.startsWith("//") || line.startsWith("#!");
  }

  public String sentence() {
    return lines.stream().filter(line -> !line.startsWith(SETTING)).collect(joining(" "));
  }

  public Optional<String> setting(String key) {
    String start = SETTING + key + ":";
    return lines.stream()
        .filter(line -> line.startsWith(start))
        .map(line -> line.substring(start.length()).strip())
        .filter(value -> !value.isEmpty())
        .findFirst();
  }

  /**
   * Throws {@link NotMeasured} if the program names its targets, and this is none of them. A remark
   * in brackets can follow the names, and is shown with them.
   */
  public void requireFitFor(String target) {
    String named = setting("targets").orElse("*");
    if (Stream.of(named.replaceFirst("\\(.*", "").split("[\\s,]+"))
        .anyMatch(pattern -> FilenameUtils.wildcardMatch(target, pattern, IOCase.INSENSITIVE)))
      return;
    throw new NotMeasured(
        Status.UNSUPPORTED, "Its swiftmark-targets line limits it to " + named + ".");
  }
}

package dev.swiftmark.harness.sources;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Sources;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;

/**
 * The comment that a program opens with: a sentence, and lines such as {@code // swiftmark-targets:
 * macos}.
 */
public record Header(List<String> lines) {
  private static final Pattern SETTING = Pattern.compile("(?i)swiftmark-([\\w-]+)\\h*:(.*)");

  /** Each match is the next comment, if nothing but space or a byte order mark comes before it. */
  private static final Pattern COMMENT =
      Pattern.compile("\\G[\\s\\h\\uFEFF]*+(?:#![^\\r\\n]*|//+([^\\r\\n]*)|/\\*((?s:.*?))\\*/)");

  public static Header of(Sources sources) {
    return new Header(
        sources.files().values().stream()
            .flatMap(file -> COMMENT.matcher(file.text()).results())
            .flatMap(comment -> Stream.of(comment.group(1), comment.group(2)))
            .filter(Objects::nonNull)
            .flatMap(String::lines)
            .map(line -> line.replaceAll("\\h", " ").replaceFirst("^[ *]+", "").strip())
            .toList());
  }

  public String sentence() {
    return lines.stream().filter(SETTING.asMatchPredicate().negate()).collect(joining(" "));
  }

  public Optional<String> setting(String key) {
    return lines.stream()
        .map(SETTING::matcher)
        .filter(line -> line.matches() && line.group(1).equalsIgnoreCase(key))
        .map(line -> line.group(2).strip())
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

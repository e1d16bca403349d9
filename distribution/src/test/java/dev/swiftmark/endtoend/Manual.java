package dev.swiftmark.endtoend;

import dev.swiftmark.toolchains.base.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README and the pages under docs. */
final class Manual {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  private Manual() {}

  static List<String> pages() throws IOException {
    return Stream.concat(
            Stream.of(ROOT.resolve("README.md"), ROOT.resolve("CHANGELOG.md")),
            Folders.list(ROOT.resolve("docs")).stream())
        .map(page -> ROOT.relativize(page).toString())
        .filter(page -> page.endsWith(".md"))
        .toList();
  }

  static String text(String page) throws IOException {
    return Files.readString(ROOT.resolve(page));
  }

  static List<String> blocksOf(String page, String language) throws IOException {
    return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```$")
        .matcher(text(page))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  static String commandsOf(String page) throws IOException {
    return String.join("", blocksOf(page, "sh"));
  }
}

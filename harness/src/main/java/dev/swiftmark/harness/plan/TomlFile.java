package dev.swiftmark.harness.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.input.BOMInputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

/**
 * A TOML file that a user wrote, whose mistakes are reported by line. The parser keeps no
 * positions, so a key's line is the first that sets it to the value in question.
 *
 * @param name as messages give it
 * @param start the line of the table that is being read, from 1; 0 for the whole file
 */
public record TomlFile(String name, String text, int start) {
  private static final int LARGEST = 1 << 20;

  public TomlFile(String name, String text) {
    this(name, text, 0);
  }

  public static TomlFile read(Path file, String name) throws IOException {
    if (Files.size(file) > LARGEST)
      throw new UserError(name + " is larger than the limit of 1 MiB.");
    try (InputStream bytes = BOMInputStream.builder().setPath(file).get()) {
      return new TomlFile(name, new String(bytes.readAllBytes(), UTF_8));
    }
  }

  /** The example of a valid line is for the message, should it not be TOML. */
  public JsonNode parse(String example) {
    try {
      return new TomlMapper().readTree(text);
    } catch (JacksonException invalid) {
      int line = invalid.getLocation() == null ? 0 : invalid.getLocation().getLineNr();
      throw errorAt(
          line,
          invalid.getOriginalMessage()
              + lookAlikeIn(line)
              + ". It must be TOML in UTF-8, such as: "
              + example);
    }
  }

  /** What is pasted from a page brings spaces and quotes that an editor shows like plain ones. */
  private String lookAlikeIn(int line) {
    Pattern lookAlike = Pattern.compile("[\\p{Z}\\p{Cf}\\p{Pi}\\p{Pf}&&[^ ]]|\\r(?!$)");
    return Stream.of(text.split("\n", -1))
        .skip(Math.max(0, line - 1))
        .limit(1)
        .flatMap(each -> lookAlike.matcher(each).results())
        .map(found -> " (the line holds a " + Character.getName(found.group().codePointAt(0)) + ")")
        .findFirst()
        .orElse("");
  }

  /** For the mistakes in one of the tables {@code [[key]]}, counted from 0. */
  public TomlFile table(String key, int index) {
    String header = "(?i)^\\s*\\[\\[\\s*" + Pattern.quote(key) + "\\s*]]";
    return new TomlFile(name, text, linesWith(header).skip(index).findFirst().orElse(0));
  }

  /** Puts any bad input that the work meets down to that key and value. */
  public <T> T located(String key, String value, Supplier<T> work) {
    try {
      return work.get();
    } catch (UserError error) {
      throw error(key, value, error.getMessage());
    }
  }

  public UserError error(String key, String value, String message) {
    String written = "(?:[^#]*[\\s\\[{,.])?[\"']?" + Pattern.quote(key) + "[\"']?\\s*";
    // Before a bracket it is a key only in a table's header, and otherwise the last of a list.
    String definition = "(?i)^(?:" + written + "[=.]|(?=\\s*\\[)" + written + "])";
    OptionalInt line = linesWith(definition + ".*" + Pattern.quote(value)).findFirst();
    // A list can go on over several lines.
    OptionalInt item = linesWith("^[^#]*[\"']" + Pattern.quote(value) + "[\"']").findFirst();
    return errorAt(line.orElse(value.isEmpty() ? start : item.orElse(start)), message);
  }

  /** For a mistake in the table as a whole. */
  public UserError error(String message) {
    return errorAt(start, message);
  }

  UserError errorAt(int line, String message) {
    return new UserError(name + (line > 0 ? ":" + line : "") + ": " + message);
  }

  private IntStream linesWith(String regex) {
    Pattern pattern = Pattern.compile(regex);
    List<String> lines = text.lines().toList();
    return IntStream.rangeClosed(Math.max(1, start), lines.size())
        .filter(line -> pattern.matcher(lines.get(line - 1)).find());
  }
}

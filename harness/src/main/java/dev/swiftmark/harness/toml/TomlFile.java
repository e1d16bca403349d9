package dev.swiftmark.harness.toml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlEntry;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseOptions;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/**
 * A TOML file that a user wrote. It is parsed into values that know their lines.
 *
 * @param name as messages give it
 */
public record TomlFile(String name, String text) {
  private static final int USUAL_LIMIT = 1 << 20;

  public TomlFile {
    // Some editors begin a file with a byte order mark, which TOML does not allow.
    if (text.startsWith("\uFEFF")) text = text.substring(1);
  }

  public static TomlFile read(Path file, String name) throws IOException {
    return read(file, name, USUAL_LIMIT);
  }

  public static TomlFile read(Path file, String name, int mostBytes) throws IOException {
    if (Files.size(file) > mostBytes) {
      String limit = FileUtils.byteCountToDisplaySize(mostBytes).replace("B", "iB");
      throw new UserError(name + " is larger than the limit of " + limit + ".");
    }
    return new TomlFile(name, new String(Files.readAllBytes(file), UTF_8));
  }

  /**
   * Returns the top table. The example of a valid line is for the message, should it be no TOML.
   */
  public TomlValue parse(String example) {
    // Most commands find no file, and need not pay for the parser's start.
    if (text.isBlank()) return new TomlValue(name, 1, "", new TomlValue.Table(Map.of()));
    TomlParseResult parsed = Toml.parse(text, TomlParseOptions.sourceless());
    Source source = new Source(name, List.of(text.split("\n", -1)));
    if (parsed.hasErrors()) throw source.refusal(parsed.errors().get(0), example);
    return new TomlValue(name, 1, "", source.table(parsed));
  }

  /** Turns the parser's tree into ours, with the help of the lines that it came from. */
  private record Source(String name, List<String> lines) {
    private static final Pattern LOOK_ALIKE =
        Pattern.compile("[\\p{Z}\\p{Cf}\\p{Pi}\\p{Pf}&&[^ ]]|\\r(?!$)");
    private static final Pattern FRACTION_OR_DATE =
        Pattern.compile("\\+?([\\w.:+-]+(?: \\d\\d:[\\w.:+-]+)?)");

    TomlValue.Table table(TomlTable table) {
      Map<String, TomlValue> entries = new LinkedHashMap<>();
      for (String key : table.keySet())
        entries.put(key, value(key, requireNonNull(table.entry(List.of(key)))));
      return new TomlValue.Table(entries);
    }

    private TomlValue value(String key, TomlEntry entry) {
      return new TomlValue(name, requireNonNull(entry.position()).line(), key, content(key, entry));
    }

    private TomlValue.Content content(String key, TomlEntry entry) {
      Object value = entry.value().get();
      if (value instanceof TomlTable table) return table(table);
      if (value instanceof TomlArray array)
        return new TomlValue.Items(
            IntStream.range(0, array.size()).mapToObj(i -> value(key, array.entry(i))).toList());
      boolean keepsItsMeaning =
          value instanceof String || value instanceof Long || value instanceof Boolean;
      return new TomlValue.Single(
          value,
          keepsItsMeaning ? value.toString() : writtenAt(requireNonNull(entry.value().position())));
    }

    /** A fraction or a date is taken as it was written, since the toolchain 6.10 is not 6.1. */
    private String writtenAt(TomlPosition position) {
      String line = lines.get(position.line() - 1);
      Matcher written = FRACTION_OR_DATE.matcher(line);
      if (!written.find(line.offsetByCodePoints(0, position.column() - 1)))
        throw new IllegalStateException(name + " has no value at " + position);
      return written.group(1).replace("_", "");
    }

    UserError refusal(TomlParseError error, String example) {
      int line = error.position().line();
      return TomlValue.errorAt(
          name,
          line,
          "%s%s. It must be TOML in UTF-8, such as: %s"
              .formatted(error.getMessage(), lookAlikeIn(line), example));
    }

    /** What is pasted from a page brings spaces and quotes that an editor shows like plain ones. */
    private String lookAlikeIn(int line) {
      Matcher found = LOOK_ALIKE.matcher(lines.get(line - 1));
      if (!found.find()) return "";
      return " (the line holds a " + Character.getName(found.group().codePointAt(0)) + ")";
    }
  }

  /** The text as a string of TOML. Letters beyond ASCII stay readable. */
  public static String quoted(String text) {
    return text.codePoints()
        .mapToObj(
            point ->
                point == '"' || point == '\\'
                    ? "\\" + (char) point
                    : Character.isISOControl(point)
                        ? "\\u%04X".formatted(point)
                        : Character.toString(point))
        .collect(joining("", "\"", "\""));
  }
}

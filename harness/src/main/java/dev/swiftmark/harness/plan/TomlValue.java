package dev.swiftmark.harness.plan;

import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

/** What one key of a small TOML file is set to. It knows its line, however deep it is nested. */
record TomlValue(TomlFile file, JsonPointer place, String key, JsonNode node) {
  /** Finding a line takes time by the square of the length. */
  private static final int LARGEST = 32 << 10;

  /** The example of a valid line is for the message, should it not be TOML. */
  static TomlValue rootOf(Path path, String name, String example) throws IOException {
    if (Files.size(path) > LARGEST)
      throw new UserError("%s is larger than the limit of %d KiB.".formatted(name, LARGEST >> 10));
    TomlFile file = TomlFile.read(path, name);
    return new TomlValue(file, JsonPointer.empty(), "", file.parse(example));
  }

  UserError error(String message) {
    return file.errorAt(line(), message);
  }

  /** The parser keeps no positions, so this finds the first lines that hold the value. */
  private int line() {
    List<String> lines = file.text().lines().toList();
    int without = 0;
    for (int count = 1; count <= lines.size(); count++) {
      if (lines.get(count - 1).isBlank()) {
        if (without == count - 1) without = count;
        continue;
      }
      try {
        if (!TomlMapper.shared()
            .readTree(String.join("\n", lines.subList(0, count)))
            .at(place)
            .isMissingNode()) break;
        without = count;
      } catch (JacksonException withinAValueOfSeveralLines) {
        // That value begins after the last lines that could be read.
      }
    }
    return without + 1;
  }

  /** Any bad input that the work meets is put down to this value. */
  <T> T blaming(IOSupplier<T> work) throws IOException {
    try {
      return work.get();
    } catch (UserError error) {
      throw error(error.getMessage());
    }
  }

  Optional<TomlValue> get(String name) {
    return entries().stream().filter(entry -> entry.key.equals(name)).findFirst();
  }

  List<TomlValue> entries() {
    if (!node.isObject()) throw wrongType("a table");
    return node.properties().stream()
        .map(
            entry ->
                new TomlValue(
                    file, place.appendProperty(entry.getKey()), entry.getKey(), entry.getValue()))
        .toList();
  }

  /** The entries of a table that may have no other keys. */
  List<TomlValue> entries(List<String> known) {
    for (TomlValue entry : entries())
      if (!known.contains(entry.key))
        throw entry.error(UserError.unknown("key", entry.key, known).getMessage());
    return entries();
  }

  String string() {
    if (!node.isString()) throw wrongType("text in quotes");
    return node.asString();
  }

  /** One alone needs no brackets. */
  List<String> strings() {
    List<JsonNode> items = node.isArray() ? List.copyOf(node.values()) : List.of(node);
    if (!items.stream().allMatch(JsonNode::isString)) throw wrongType("a list of texts in quotes");
    return items.stream().map(JsonNode::asString).toList();
  }

  String oneOf(List<String> choices) {
    String given = string();
    // Two files can differ in letter case alone.
    if (choices.contains(given)) return given;
    try {
      return UserError.pick(key, given, choices, choice -> choice);
    } catch (UserError unknown) {
      throw error(unknown.getMessage());
    }
  }

  boolean isTrue() {
    if (!node.isBoolean()) throw wrongType("true or false");
    return node.asBoolean();
  }

  int number(int least, int most) {
    if (node.isInt() && node.asInt() >= least && node.asInt() <= most) return node.asInt();
    throw wrongType("a whole number from " + least + " to " + most);
  }

  private UserError wrongType(String wanted) {
    return error("'" + key + "' takes " + wanted + ".");
  }
}

package dev.swiftmark.harness.settings;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.targets.board.Architecture;
import dev.swiftmark.targets.board.Board;
import dev.swiftmark.toolchains.base.ByteCount;
import dev.swiftmark.toolchains.base.UserError;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads a {@code [boards.NAME]} table of swiftmark.toml. */
final class BoardSettings {
  private BoardSettings() {}

  static Board read(String name, JsonNode table) {
    Map<String, JsonNode> board =
        fields(
            "The board '" + name + "'",
            table,
            List.of("triple", "cpu", "machine", "flash", "ram"),
            "stack");
    Function<String, String> text = key -> text(key, requireNonNull(board.get(key)));
    Board.Region ram = region("ram", requireNonNull(board.get("ram")));
    return new Board(
        name,
        Architecture.ofTriple(text.apply("triple")),
        text.apply("cpu"),
        text.apply("machine"),
        region("flash", requireNonNull(board.get("flash"))),
        ram,
        board.containsKey("stack") ? bytes(text.apply("stack")) : Board.usualStack(ram));
  }

  private static Board.Region region(String name, JsonNode table) {
    Map<String, JsonNode> region = fields("'" + name + "'", table, List.of("origin", "size"));
    ToLongFunction<String> number = key -> bytes(text(key, requireNonNull(region.get(key))));
    return new Board.Region(number.applyAsLong("origin"), number.applyAsLong("size"));
  }

  private static Map<String, JsonNode> fields(
      String owner, JsonNode table, List<String> required, String... optional) {
    List<String> keys = Stream.concat(required.stream(), Stream.of(optional)).toList();
    Map<String, JsonNode> fields = new HashMap<>();
    table
        .properties()
        .forEach(
            field ->
                fields.put(
                    UserError.pick("key", field.getKey(), keys, key -> key), field.getValue()));
    List<String> missing = required.stream().filter(key -> !fields.containsKey(key)).toList();
    if (!missing.isEmpty())
      throw new UserError(
          owner + " must be a table that also has " + String.join(", ", missing) + ".");
    return fields;
  }

  private static String text(String key, JsonNode value) {
    if (value.isContainer()) throw new UserError("'" + key + "' takes one value.");
    return value.asString().strip();
  }

  static long bytes(String text) {
    return ByteCount.parse(text)
        .orElseThrow(
            () ->
                new UserError(
                    "'"
                        + text
                        + "' is no address or size. Write one such as 0x20000000 or \"256K\"."));
  }
}

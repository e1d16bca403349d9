package dev.swiftmark.harness.settings;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.toml.TomlValue;
import dev.swiftmark.targets.board.Architecture;
import dev.swiftmark.targets.board.Board;
import dev.swiftmark.toolchains.base.ByteCount;
import dev.swiftmark.toolchains.base.UserError;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads a {@code [boards.NAME]} table of swiftmark.toml. */
final class BoardSettings {
  private BoardSettings() {}

  static Board read(TomlValue table) {
    Map<String, TomlValue> board =
        fields(
            "The board '" + table.key() + "'",
            table,
            List.of("triple", "cpu", "machine", "flash", "ram"),
            "stack");
    Architecture architecture = field(board, "triple", Architecture::ofTriple);
    String cpu = field(board, "cpu", name -> name);
    String machine = field(board, "machine", name -> name);
    Board.Region flash = region(requireNonNull(board.get("flash")));
    Board.Region ram = region(requireNonNull(board.get("ram")));
    long stack =
        board.containsKey("stack")
            ? field(board, "stack", BoardSettings::bytes)
            : Board.usualStack(ram);
    return table.blaming(
        () -> new Board(table.key(), architecture, cpu, machine, flash, ram, stack));
  }

  private static Board.Region region(TomlValue table) {
    Map<String, TomlValue> region =
        fields("'" + table.key() + "'", table, List.of("origin", "size"));
    long origin = field(region, "origin", BoardSettings::bytes);
    long size = field(region, "size", BoardSettings::bytes);
    return table.blaming(() -> new Board.Region(origin, size));
  }

  private static Map<String, TomlValue> fields(
      String owner, TomlValue table, List<String> required, String... optional) {
    List<String> keys = Stream.concat(required.stream(), Stream.of(optional)).toList();
    Map<String, TomlValue> fields = table.isTable() ? table.fields(keys) : Map.of();
    List<String> missing = required.stream().filter(key -> !fields.containsKey(key)).toList();
    if (!missing.isEmpty())
      throw table.error(
          owner + " must be a table that also has " + String.join(", ", missing) + ".");
    return fields;
  }

  private static <T> T field(
      Map<String, TomlValue> fields, String key, Function<String, T> parser) {
    return requireNonNull(fields.get(key)).as(text -> parser.apply(text.strip()));
  }

  static long bytes(String text) {
    // A data sheet's KB is 1,024 bytes and ours is 1,000, and a wrong guess would move the memory
    // map.
    if (ByteCount.hasDecimalUnit(text)) {
      String binary = text.substring(0, text.length() - 1).toUpperCase(Locale.ROOT) + "iB";
      throw new UserError(
          "'%s' is ambiguous in a board. Write \"%s\" for powers of 1,024, or the number of bytes."
              .formatted(text, binary));
    }
    return ByteCount.parse(text)
        .orElseThrow(
            () ->
                new UserError(
                    "'%s' is no address or size. Write one such as 0x20000000 or \"256K\"."
                        .formatted(text)));
  }
}

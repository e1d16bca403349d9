package dev.swiftmark.targets.binary;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.swiftmark.targets.binary.Contents.Symbol;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which symbols the bytes of a program belong to. */
public final class Symbols {
  /**
   * Beside an Embedded program, and an unstripped Wasm or Mach-O file, whose own tables lack the
   * sizes.
   */
  public static final String LINK_MAP = "link.map";

  /** In a private name, it stands for the hash of the file. */
  static final String ANY_FILE = "33_" + "0".repeat(32);

  private static final Pattern PART = Pattern.compile("(T[QY]\\d*_(Tm)?)?(\\..*)?$");
  private static final Pattern MAP_LINE =
      Pattern.compile(
          "\\s*\\S+\\s+(\\p{XDigit}+)\\s+(\\p{XDigit}+)\\s+(\\S.*?):\\((?:\\.(?:ro)?data\\.(?:rel\\.ro\\.)?)?(.+?)\\)?",
          Pattern.DOTALL);
  private static final Pattern MACH_O_OBJECT = Pattern.compile("\\[ *(\\d+)\\] (.+)");
  private static final Pattern MACH_O_LINE =
      Pattern.compile(
          "(0x\\p{XDigit}+)\\s+(0x\\p{XDigit}+)\\s+\\[ *(\\d+)\\] _?(.+)", Pattern.DOTALL);

  /** A command line has room for this many characters of names on every system. */
  private static final int LONGEST_BATCH = 100_000;

  private Symbols() {}

  /** Its symbols have their mangled names. */
  public static Contents of(Path unstripped) throws IOException {
    Path map = unstripped.resolveSibling(LINK_MAP);
    // A map quotes string literals, in any encoding.
    List<String> lines = Files.exists(map) ? Files.readAllLines(map, ISO_8859_1) : List.of();
    return Damage.refusing(
        () -> {
          if (unstripped.toString().endsWith(".wasm")) return inWasmMap(lines, unstripped);
          return lines.contains("# Symbols:") ? inMachOMap(lines) : Elf.open(unstripped).contents();
        });
  }

  /** Bitcode says nothing, and the map of a Mach-O link says all. */
  static Contents ofObject(Path object) throws IOException {
    if (!Files.exists(object)) return Contents.NONE;
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(object));
    return Damage.refusing(
        () ->
            switch (bytes.getInt(0)) {
              case Elf.MAGIC -> Elf.open(object).contents();
              case WasmModule.MAGIC -> new Contents(List.of(), WasmModule.texts(bytes), Map.of());
              default -> Contents.NONE;
            });
  }

  private static Contents inWasmMap(List<String> lines, Path module) throws IOException {
    List<Symbol> symbols = new ArrayList<>();
    List<String> texts = new ArrayList<>();
    for (String line : lines) {
      if (line.contains(" CUSTOM(")) break;
      Matcher piece = MAP_LINE.matcher(line);
      if (!piece.matches() || piece.group(4).startsWith(".bss")) continue;
      int bytes = Integer.parseInt(piece.group(2), 16);
      if (piece.group(3).equals("<internal>") && !line.stripLeading().startsWith("-")) {
        int offset = Integer.parseInt(piece.group(1), 16);
        texts.addAll(Contents.textsIn(ByteBuffer.wrap(Files.readAllBytes(module), offset, bytes)));
      } else symbols.add(new Symbol(piece.group(4), bytes, piece.group(3)));
    }
    return new Contents(symbols, texts, Map.of());
  }

  /** Sections that are filled with zeroes come last, and have no bytes in the file. */
  private static Contents inMachOMap(List<String> lines) {
    long zeroes = Long.MAX_VALUE;
    Map<String, String> objects = new HashMap<>();
    List<Symbol> symbols = new ArrayList<>();
    for (String line : lines) {
      if (line.matches("0x\\S+\\s+0x\\S+\\s+__\\w+\\s+__(bss|common)\\s*"))
        zeroes = Math.min(zeroes, Long.decode(line.replaceFirst("\\s.*", "")));
      Matcher object = MACH_O_OBJECT.matcher(line);
      if (object.matches()) objects.putIfAbsent(object.group(1), object.group(2));
      Matcher symbol = MACH_O_LINE.matcher(line);
      if (symbol.matches() && Long.decode(symbol.group(1)) < zeroes)
        symbols.add(
            new Symbol(
                symbol.group(4),
                Long.decode(symbol.group(2)),
                objects.getOrDefault(symbol.group(3), "")));
    }
    return new Contents(symbols, List.of(), Map.of());
  }

  /** The mangled name of the function that this is a part or a numbered copy of, or else itself. */
  public static String withoutPart(String symbol) {
    return MangledModules.isSwift(symbol) ? PART.matcher(symbol).replaceFirst("") : symbol;
  }

  /** As {@link #demangle}, without modules, types and what the optimizer made of a function. */
  public static List<String> demangleBriefly(List<String> symbols, Toolchain toolchain)
      throws IOException {
    return translate(
            symbols,
            name -> name.startsWith("$"),
            toolchain.tool("swift-demangle", "--compact", "--simplified"),
            toolchain.host())
        .stream()
        .map(name -> name.replace("specialized ", "").replaceFirst(" in $", " in main"))
        .toList();
  }

  /** In the same order. A name that no tool knows stays as it is. */
  public static List<String> demangle(List<String> symbols, Toolchain toolchain, Host host)
      throws IOException {
    List<String> names =
        translate(
            symbols,
            name -> name.startsWith("$") || name.startsWith("@__swiftmacro_"),
            toolchain.tool("swift-demangle", "--compact"),
            toolchain.host());
    return translate(
            names, name -> name.startsWith("_Z"), Command.of("c++filt").inheriting("PATH"), host)
        .stream()
        .map(name -> name.replaceAll("\\((\\S+) in _0{32}\\)", "$1"))
        .toList();
  }

  private static List<String> translate(
      List<String> names, Predicate<String> known, Command tool, Host host) throws IOException {
    List<String> asked = names.stream().filter(known).toList();
    List<String> answers = new ArrayList<>();
    for (int start = 0, end = 0; start < asked.size(); start = end) {
      for (int length = 0; end < asked.size() && length < LONGEST_BATCH; )
        length += asked.get(end++).length();
      answers.addAll(host.run(tool.with(asked.subList(start, end))).stdout().lines().toList());
    }
    if (answers.size() != asked.size()) return names;
    Iterator<String> next = answers.iterator();
    return names.stream().map(name -> known.test(name) ? next.next() : name).toList();
  }
}

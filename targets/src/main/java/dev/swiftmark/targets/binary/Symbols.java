package dev.swiftmark.targets.binary;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Which symbols the bytes of a program belong to. */
public final class Symbols {
  /**
   * Beside an Embedded program, and an unstripped Wasm or Mach-O file, whose own tables lack the
   * sizes.
   */
  public static final String LINK_MAP = "link.map";

  private static final Pattern MAP_LINE =
      Pattern.compile(
          "\\s*\\S+\\s+\\p{XDigit}+\\s+(\\p{XDigit}+)\\s+.*:\\((?:\\.(?:ro)?data\\.(?!rel))?(.+)\\)");
  private static final Pattern MACH_O_LINE =
      Pattern.compile("(0x\\p{XDigit}+)\\s+(0x\\p{XDigit}+)\\s+\\[ *\\d+\\] _(\\S+)");
  private static final Pattern SWIFT = Pattern.compile("\\$[se](?:(\\d+)(\\w+)|.*)");

  private Symbols() {}

  /** By mangled name. */
  public static Map<String, Long> of(Path unstripped) throws IOException {
    Path map = unstripped.resolveSibling(LINK_MAP);
    // A Mach-O map quotes string literals, in any encoding.
    List<String> lines = Files.exists(map) ? Files.readAllLines(map, ISO_8859_1) : List.of();
    return Damage.refusing(
        () -> {
          if (unstripped.toString().endsWith(".wasm")) return inWasmMap(lines);
          return lines.contains("# Symbols:") ? inMachOMap(lines) : Elf.open(unstripped).symbols();
        });
  }

  private static Map<String, Long> inWasmMap(List<String> lines) {
    return lines.stream()
        .takeWhile(line -> !line.contains(" CUSTOM("))
        .map(MAP_LINE::matcher)
        .filter(line -> line.matches() && !line.group(2).startsWith(".bss"))
        .collect(
            Collectors.toMap(
                line -> line.group(2), line -> Long.parseLong(line.group(1), 16), Long::sum));
  }

  /** Sections that are filled with zeroes come last, and have no bytes in the file. */
  private static Map<String, Long> inMachOMap(List<String> lines) {
    long zeroes = Long.MAX_VALUE;
    Map<String, Long> sizes = new HashMap<>();
    for (String line : lines) {
      if (line.matches("0x.*\\s__(bss|common)\\s*"))
        zeroes = Math.min(zeroes, Long.decode(line.replaceFirst("\\s.*", "")));
      Matcher symbol = MACH_O_LINE.matcher(line);
      if (symbol.matches() && Long.decode(symbol.group(1)) < zeroes)
        sizes.merge(symbol.group(3), Long.decode(symbol.group(2)), Long::sum);
    }
    return sizes;
  }

  /** A mangled name begins with its module, which for the standard library is abbreviated. */
  public static String module(String symbol) {
    Matcher swift = SWIFT.matcher(symbol);
    if (symbol.equals("main") || symbol.equals("__main_argc_argv")) return "main";
    if (!swift.lookingAt())
      return symbol.matches("_*swift_.*|_Z.*swift.*") ? "(Swift runtime)" : "(C, C++ and other)";
    // An associated type's descriptor gives the type's name first, and then its protocol.
    if (symbol.endsWith("Tl") && swift.group(1) != null && swift.group(1).length() <= 3) {
      String protocol =
          swift
              .group(2)
              .substring(Math.min(swift.group(2).length(), Integer.parseInt(swift.group(1))));
      return moduleOf(SWIFT.matcher("$s" + protocol.replaceFirst("Tl$", "")));
    }
    return moduleOf(swift.reset());
  }

  private static String moduleOf(Matcher swift) {
    if (!swift.lookingAt()
        || swift.group(1) == null
        || swift.group(1).length() > 3
        || swift.group(2).startsWith("_swift_")) return "Swift";
    return swift
        .group(2)
        .substring(0, Math.min(swift.group(2).length(), Integer.parseInt(swift.group(1))));
  }

  /** In the same order. A name that no tool knows stays as it is. */
  public static List<String> demangle(List<String> symbols, Toolchain toolchain, Host host)
      throws IOException {
    List<String> names =
        translate(
            symbols,
            name -> name.startsWith("$"),
            toolchain.tool("swift-demangle", "--compact"),
            toolchain.host());
    return translate(
        names, name -> name.startsWith("_Z"), Command.of("c++filt").inheriting("PATH"), host);
  }

  private static List<String> translate(
      List<String> names, Predicate<String> known, Command tool, Host host) throws IOException {
    List<String> asked = names.stream().filter(known).toList();
    if (asked.isEmpty()) return names;
    List<String> answers = host.run(tool.with(asked)).stdout().lines().toList();
    if (answers.size() != asked.size()) return names;
    Iterator<String> next = answers.iterator();
    return names.stream().map(name -> known.test(name) ? next.next() : name).toList();
  }
}

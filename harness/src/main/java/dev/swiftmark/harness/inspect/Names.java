package dev.swiftmark.harness.inspect;

import dev.swiftmark.targets.binary.Symbols;
import dev.swiftmark.toolchains.Toolchain;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The readable names of a listing's symbols. */
record Names(Map<String, String> byMangled) {
  static final String MANGLED = "\\$[se][\\w$]+";

  /** Few enough for one command line. */
  private static final int AT_ONCE = 2000;

  private static final Pattern SYMBOL = Pattern.compile(MANGLED);
  private static final Pattern USUAL_MODULE = Pattern.compile("(?<![\\w.])(?:main|Swift)\\.");
  private static final Pattern PRIVATE = Pattern.compile("\\((\\S+) in _\\p{XDigit}{32}\\)");
  private static final Pattern BRACKETS = Pattern.compile("\\([^()]*\\)|<[^<>]*>|\\[[^\\[\\]]*]");
  private static final Pattern TYPE =
      Pattern.compile(" ?(?:→| :)(?: (?:async|throws|inout|some|any)\\b)* ?\\S*");

  static Names in(List<String> lines, Toolchain toolchain) throws IOException {
    List<String> symbols =
        lines.stream()
            .filter(line -> line.contains("$s") || line.contains("$e"))
            .flatMap(line -> SYMBOL.matcher(line).results())
            .map(MatchResult::group)
            .distinct()
            .toList();
    Map<String, String> names = new HashMap<>();
    for (int start = 0; start < symbols.size(); start += AT_ONCE) {
      List<String> some = symbols.subList(start, Math.min(symbols.size(), start + AT_ONCE));
      List<String> demangled = Symbols.demangle(some, toolchain, toolchain.host());
      for (int i = 0; i < some.size(); i++) names.put(some.get(i), shortened(demangled.get(i)));
    }
    return new Names(names);
  }

  /** The hash in a private name comes from its file's name. */
  private static String shortened(String name) {
    return USUAL_MODULE.matcher(PRIVATE.matcher(name).replaceAll("$1")).replaceAll("");
  }

  /** The symbol can be quoted, have Mach-O's underscore, or have a suffix from LLVM. */
  String of(String symbol) {
    if (symbol.equals("_main") || symbol.equals("__main_argc_argv")) return "main";
    Matcher mangled = SYMBOL.matcher(symbol);
    if (!mangled.find()) return symbol;
    return byMangled.getOrDefault(mangled.group(), mangled.group())
        + symbol.substring(mangled.end()).replace("\"", "");
  }

  /** In quotes, since within an instruction it would not show where a demangled name ends. */
  String inCode(String symbol) {
    return symbol.contains("$") ? '"' + of(symbol) + '"' : symbol;
  }

  /** Without parameters and types, such as "closure #1 in Kennel.register". */
  static String bare(String name) {
    String text = name.replace("->", "→").replaceFirst("( in conformance [\\w.]+).*", "$1");
    for (String longer = ""; !longer.equals(text); ) {
      longer = text;
      text = BRACKETS.matcher(text).replaceAll("");
    }
    return TYPE.matcher(text)
        .replaceAll("")
        .replaceAll(" (?:async|throws)\\b", "")
        .replaceAll(" +", " ")
        .strip();
  }

  /** The declaration that it is, or is made from, such as "Kennel.register". */
  static String declaration(String name) {
    String bare = bare(name).replaceFirst(" (?:in|pre|post)fix$| in conformance .*", "");
    return bare.substring(bare.lastIndexOf(' ') + 1);
  }
}

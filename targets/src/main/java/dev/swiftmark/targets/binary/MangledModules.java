package dev.swiftmark.targets.binary;

import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the module from a mangled Swift name. Most names begin with it, but some begin with an
 * associated type, and an extension begins with the type that it extends.
 */
final class MangledModules {
  static final String STANDARD_LIBRARY = "Swift";

  private static final Pattern LENGTH = Pattern.compile("[1-9]\\d{0,3}");
  private static final Pattern STANDARD_TYPE = Pattern.compile("Sc[a-zA-Z]|S[a-zA-Z]|s");

  /** A name that reuses words starts with 0, and ends at its last word or at the part after it. */
  private static final Pattern REUSED_WORDS = Pattern.compile("[a-z]*+([A-Z])?");

  private final Set<String> own;
  private final Set<String> known;

  /** A linked library's module is known by a symbol in which a type or a function follows it. */
  MangledModules(Collection<String> own, Collection<String> symbols) {
    this.own = Set.copyOf(own);
    known = new HashSet<>(own);
    for (String symbol : symbols) {
      if (!isSwift(symbol) || symbol.matches(".*(Tl|Q[a-z].*)")) continue;
      Reader reader = new Reader(symbol);
      String first = reader.name();
      if (!first.isEmpty() && (reader.atName() || symbol.endsWith("MXM"))) known.add(first);
    }
  }

  static boolean isSwift(String symbol) {
    return symbol.startsWith("$s") || symbol.startsWith("$e");
  }

  String of(String symbol) {
    Reader reader = new Reader(symbol);
    String first = reader.name();
    if (first.isEmpty()) reader.skip(STANDARD_TYPE);
    // The protocol of an associated type follows it.
    if (symbol.endsWith("Tl") && !first.isEmpty()) first = reader.name();
    String module = known.contains(first) ? first : STANDARD_LIBRARY;
    return reader.extendingModule().filter(own::contains).orElse(module);
  }

  private static final class Reader {
    private final String text;
    private int at = 2;

    Reader(String text) {
      this.text = text;
    }

    boolean atName() {
      return at < text.length() && Character.isDigit(text.charAt(at));
    }

    /** Empty if no plain name comes next. */
    String name() {
      Optional<Matcher> length = skip(LENGTH);
      if (length.isEmpty()) return "";
      int start = at;
      at = Math.min(text.length(), at + Integer.parseInt(length.get().group()));
      return text.substring(start, at);
    }

    /** The name after the nested types, if it extends them or declares a protocol of theirs. */
    Optional<String> extendingModule() {
      while (atName()) {
        String name = text.charAt(at) == '0' ? skipReusedWords() : name();
        if (at >= text.length() || "VCOP".indexOf(text.charAt(at)) < 0) return Optional.of(name);
        at++;
      }
      return Optional.empty();
    }

    private String skipReusedWords() {
      at++;
      boolean isLast = false;
      while (!isLast) {
        isLast = skip(REUSED_WORDS).orElseThrow().group(1) != null;
        if (isLast && text.startsWith("0", at)) at++;
        else if (name().isEmpty()) break;
      }
      return "";
    }

    Optional<Matcher> skip(Pattern pattern) {
      Matcher found = pattern.matcher(text).region(at, text.length());
      if (!found.lookingAt()) return Optional.empty();
      at = found.end();
      return Optional.of(found);
    }
  }
}

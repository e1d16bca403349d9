package dev.swiftmark.harness.sources.swiftpm;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.swiftmark.targets.build.SwiftText;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a Swift file offers to the other files of its module, as far as its text shows.
 *
 * @param topLevel the types, functions and variables
 * @param extensions the names that it adds to each type
 */
record DeclaredNames(
    Set<String> topLevel, Map<String, Extension> extensions, boolean hasOperators) {
  /**
   * What a file adds to one type.
   *
   * @param addsTheUnnamed whether that includes something that is used without a name, such as a
   *     conformance
   */
  record Extension(Set<String> members, boolean addsTheUnnamed) {}

  private static final String KINDS =
      "func|var|let|struct|class|enum|protocol|actor|typealias|macro";
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<open>[{(\\[])|(?<close>[})\\]])|\\bimport\\s+(?:(?:"
              + KINDS
              + ")\\s+)?[\\w.]+|\\bextension\\s+(?<type>\\w*)(?<clause>[^{]*)"
              + "|\\b(?:let|var)\\s*\\((?<tuple>[^)]*)\\)"
              + "|(?<unnamed>\\bfunc\\s+(?:[^\\w\\s`]|callAsFunction|appendInterpolation)|\\b(?:operator|subscript|init)\\b)"
              + "|\\b(?:"
              + KINDS
              + ")\\s+(?!(?:func|var|let)\\b)`?(?<name>\\w+)|,\\s*(?<further>\\w+)\\s*=",
          Pattern.UNICODE_CHARACTER_CLASS);
  private static final Pattern WORD = Pattern.compile("\\w+", Pattern.UNICODE_CHARACTER_CLASS);
  private static final Pattern INTERPOLATION = Pattern.compile("\\\\#*\\(.*");

  static DeclaredNames in(String source) {
    Set<String> topLevel = new HashSet<>();
    Map<String, Set<String>> members = new HashMap<>();
    Set<String> withUnnamed = new HashSet<>();
    boolean hasOperators = false;
    String extended = null;
    int depth = 0;
    for (Matcher token = TOKEN.matcher(SwiftText.code(source)); token.find(); ) {
      if (token.group("open") != null) depth++;
      else if (token.group("close") != null) {
        depth--;
        if (depth == 0) extended = null;
      } else if (depth == 0 && token.group("type") != null) {
        extended = token.group("type");
        members.putIfAbsent(extended, new HashSet<>());
        if (token.group("clause").replaceFirst("(?s)\\bwhere\\b.*", "").contains(":"))
          withUnnamed.add(extended);
      } else if (depth == 0) {
        topLevel.addAll(namesOf(token));
        hasOperators |= token.group("unnamed") != null && !token.group().equals("init");
      } else if (depth == 1 && extended != null) {
        requireNonNull(members.get(extended)).addAll(namesOf(token));
        if (token.group("unnamed") != null) withUnnamed.add(extended);
      }
    }
    Map<String, Extension> extensions = new HashMap<>();
    members.forEach(
        (type, names) -> extensions.put(type, new Extension(names, withUnnamed.contains(type))));
    return new DeclaredNames(topLevel, extensions, hasOperators);
  }

  private static List<String> namesOf(Matcher token) {
    return Stream.of("name", "further", "tuple")
        .map(token::group)
        .filter(Objects::nonNull)
        .flatMap(DeclaredNames::words)
        .filter(name -> !name.equals("_"))
        .toList();
  }

  /** Every word of its code, and of the interpolations in its strings. */
  static Set<String> mentionedIn(String source) {
    return Stream.concat(
            Stream.of(SwiftText.code(source)),
            INTERPOLATION.matcher(source).results().map(MatchResult::group))
        .flatMap(DeclaredNames::words)
        .collect(toSet());
  }

  private static Stream<String> words(String text) {
    return WORD.matcher(text).results().map(MatchResult::group);
  }

  boolean isEmpty() {
    return topLevel.isEmpty() && extensions.isEmpty() && !hasOperators;
  }
}

package dev.swiftmark.targets.build;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.toolchains.base.Digest;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The files of one program, by their paths within it. */
public final class Sources {
  private static final Pattern MAIN = Pattern.compile("@main\\b");
  private static final Pattern STANDARD_INPUT =
      Pattern.compile(
          "\\b(readLine\\s*\\(|getchar\\b|read\\(0,|standardInput\\b|STDIN_FILENO\\b|stdin\\b)");
  private static final Pattern AWAIT = Pattern.compile("\\bawait\\b");
  private static final Pattern EXIT = Pattern.compile("exit\\(");
  private static final Pattern IMPORT = Pattern.compile("\\bimport\\s+(func\\s+)?Swiftmark\\b");

  private static final Pattern ANY_IMPORT =
      Pattern.compile(
          "\\bimport\\s+(?:(?:func|var|let|struct|class|enum|protocol|typealias)\\s+)?(\\w+)",
          Pattern.UNICODE_CHARACTER_CLASS);

  private static final Pattern TESTABLE_IMPORT =
      Pattern.compile(
          "@testable\\s+(?:@?\\w+(?:\\(\\w*\\))?\\s+)*?" + ANY_IMPORT.pattern(),
          Pattern.UNICODE_CHARACTER_CLASS);

  private final NavigableMap<String, Content> files;
  private final @Nullable String entryFile;
  private final boolean awaits;
  private final boolean declaresMain;
  private final boolean importsSwiftmark;
  private final boolean namesExit;
  private @Nullable Boolean onlyDeclares;

  public Sources(Map<String, Content> files) {
    this.files = Collections.unmodifiableNavigableMap(new TreeMap<>(files));
    StringJoiner all = new StringJoiner("\n");
    String entry = null;
    for (String name : named(".swift")) {
      String code = SwiftText.code(text(name));
      if (entry == null || holdsTopLevelCode(name) || MAIN.matcher(code).find()) entry = name;
      all.add(code);
    }
    entryFile = entry;
    awaits = AWAIT.matcher(all.toString()).find();
    declaresMain = MAIN.matcher(all.toString()).find();
    importsSwiftmark = IMPORT.matcher(all.toString()).find();
    namesExit = EXIT.matcher(all.toString()).find();
  }

  static boolean holdsTopLevelCode(String name) {
    return name.equals("main.swift") || name.endsWith("/main.swift");
  }

  public static Sources of(String text) {
    return new Sources(Map.of("main.swift", Content.of(text)));
  }

  public NavigableMap<String, Content> files() {
    return files;
  }

  Map<String, Content> swiftFiles() {
    return named(".swift").stream().collect(Collectors.toMap(name -> name, files::get));
  }

  /** Whether its Swift code, without comments and strings, has that anywhere. */
  public boolean mentions(Pattern code) {
    return named(".swift").stream()
        .anyMatch(name -> code.matcher(SwiftText.code(text(name))).find());
  }

  public String text(String name) {
    return requireNonNull(files.get(name)).text();
  }

  /** The Swift file with the entry point; in a library, the first. */
  public String entryFile() {
    return requireNonNull(entryFile);
  }

  Sources with(String name, Content content) {
    Map<String, Content> changed = new TreeMap<>(files);
    changed.put(name, content);
    return new Sources(changed);
  }

  public List<String> named(String suffix) {
    return files.keySet().stream()
        .filter(name -> name.toLowerCase(Locale.ROOT).endsWith(suffix))
        .toList();
  }

  /** The modules that it names, under any condition. */
  public Set<String> imports() {
    return named(".swift").stream()
        .flatMap(name -> ANY_IMPORT.matcher(SwiftText.code(text(name))).results())
        .map(found -> found.group(1))
        .collect(Collectors.toSet());
  }

  /**
   * The modules that it imports with {@code @testable}. A file that also imports one plainly has
   * the attribute under a condition, such as DEBUG.
   */
  public Set<String> testableImports() {
    Set<String> testable = new HashSet<>();
    for (String name : named(".swift")) {
      String code = SwiftText.code(text(name));
      Set<String> plain = new HashSet<>();
      ANY_IMPORT
          .matcher(TESTABLE_IMPORT.matcher(code).replaceAll(""))
          .results()
          .forEach(found -> plain.add(found.group(1)));
      TESTABLE_IMPORT
          .matcher(code)
          .results()
          .map(found -> found.group(1))
          .filter(module -> !plain.contains(module))
          .forEach(testable::add);
    }
    return testable;
  }

  /** Whether a type is marked as the entry point, where other programs have top-level code. */
  public boolean declaresMain() {
    return declaresMain;
  }

  boolean awaits() {
    return awaits;
  }

  /** Whether it has a main.swift or a type that is marked as the entry point. */
  public boolean hasEntryPoint() {
    return declaresMain || files.keySet().stream().anyMatch(Sources::holdsTopLevelCode);
  }

  public boolean importsSwiftmark() {
    return importsSwiftmark;
  }

  /** Whether its Swift code seems to call {@code exit}, or a function whose name ends so. */
  public boolean namesExit() {
    return namesExit;
  }

  /** Whether its Swift code seems to read standard input. */
  public boolean namesStandardInput() {
    return named(".swift").stream().anyMatch(name -> STANDARD_INPUT.matcher(text(name)).find());
  }

  /** Whether it has neither an entry point nor top-level code. Files of C can have constructors. */
  synchronized boolean onlyDeclares() {
    if (onlyDeclares == null)
      onlyDeclares =
          !declaresMain
              && named(".swift").size() == files.size()
              && entryFile != null
              && Declarations.areAll(text(entryFile));
    return onlyDeclares;
  }

  public String hash() {
    return new Digest().add(files).finish();
  }
}

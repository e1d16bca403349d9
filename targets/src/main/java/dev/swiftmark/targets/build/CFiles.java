package dev.swiftmark.targets.build;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The C and assembly files beside a program's Swift, with their headers and all else that they
 * include.
 *
 * @param files by their paths within the program
 */
public record CFiles(NavigableMap<String, Content> files) {
  private static final Pattern UNIT = Pattern.compile(".*\\.[csS]");
  private static final Pattern HEADER = Pattern.compile(".*\\.(h|modulemap|apinotes)");
  private static final Pattern BRIDGING_HEADER =
      Pattern.compile("(?i)(.*/)?(bridge|[^/]*bridging[^/]*)\\.h");
  private static final Pattern MODULE_MAP = Pattern.compile("(.*/)?module\\.modulemap");
  private static final Pattern INCLUDE =
      Pattern.compile(
          "(?:#[ \\t]*(?:include|include_next|import|embed)|\\.include|\\.incbin)"
              + "[ \\t]*\\\\?[\"<]([^\">\\\\\\n]+)");
  private static final Pattern INCLUDE_OF_A_MACRO = Pattern.compile("#[ \\t]*include[ \\t]+\\w");
  private static final Pattern MAIN_OR_CONDITION =
      Pattern.compile("#[ \\t]*(if|endif)|\\b(?:int|void)\\s+main\\s*\\([^()]*\\)\\s*\\{");

  public static CFiles of(Sources sources) {
    NavigableMap<String, Content> files = new TreeMap<>(sources.files());
    sources.named(".swift").forEach(files::remove);
    return new CFiles(files);
  }

  /** Those of all modules, so that each can include the headers of any. */
  public static CFiles of(Program program) {
    NavigableMap<String, Content> files = new TreeMap<>();
    program.modules().forEach(module -> files.putAll(of(module.sources()).files));
    return new CFiles(files);
  }

  public static boolean isUnit(String name) {
    return UNIT.matcher(name).matches();
  }

  public static boolean isHeader(String name) {
    return HEADER.matcher(name).matches();
  }

  /** The last part of each path that the file includes, under any condition. */
  public static Set<String> includedBy(Content file) {
    return INCLUDE
        .matcher(file.text())
        .results()
        .map(found -> lastPart(found.group(1)))
        .collect(Collectors.toSet());
  }

  /** A {@code main} under {@code #if} is usually a library's own test, and does not count. */
  public static boolean definesMain(Content file) {
    Matcher found = MAIN_OR_CONDITION.matcher(SwiftText.code(file.text()));
    for (int depth = 0; found.find(); ) {
      if (found.group(1) != null) depth += found.group(1).equals("if") ? 1 : -1;
      else if (depth == 0) return true;
    }
    return false;
  }

  /** The files that are compiled. One that another includes is compiled as a part of that. */
  public List<String> units() {
    Set<String> included = new TreeSet<>();
    files.forEach(
        (name, content) ->
            includedBy(content).stream()
                .filter(other -> !other.equals(lastPart(name)))
                .forEach(included::add));
    return named(name -> isUnit(name) && !included.contains(lastPart(name)));
  }

  boolean holdTheEntryPoint() {
    return files.entrySet().stream()
        .anyMatch(file -> file.getKey().endsWith(".c") && definesMain(file.getValue()));
  }

  /** The one header that is named as a bridging header, and nearer the top than any other such. */
  Optional<String> bridgingHeader() {
    List<String> all = named(BRIDGING_HEADER.asMatchPredicate());
    return all.stream()
        .filter(
            one -> all.stream().allMatch(other -> other.equals(one) || depth(one) < depth(other)))
        .findFirst();
  }

  boolean haveAModuleMap() {
    return !named(MODULE_MAP.asMatchPredicate()).isEmpty();
  }

  /** The files, and all that they may include, so that an edit to any other rebuilds nothing. */
  Map<String, Content> neededBy(Collection<String> roots) {
    Map<String, List<String>> byLastPart =
        files.keySet().stream().collect(Collectors.groupingBy(CFiles::lastPart));
    Map<String, Content> needed = new TreeMap<>();
    for (Deque<String> pending = new ArrayDeque<>(roots); !pending.isEmpty(); ) {
      String name = pending.pop();
      Content content = files.get(name);
      if (content == null || needed.put(name, content) != null) continue;
      includedBy(content).forEach(each -> pending.addAll(byLastPart.getOrDefault(each, List.of())));
      if (INCLUDE_OF_A_MACRO.matcher(content.text()).find()) pending.addAll(headers());
    }
    return needed;
  }

  List<String> headers() {
    return named(CFiles::isHeader);
  }

  /**
   * Lets any of the files be included by any ending of its path. They come after the folders of the
   * user and of the system, so that a firmware's time.h does not take the place of the library's.
   */
  static List<String> searchFlags(Collection<String> names) {
    return foldersOf(names).stream().map(folder -> "-idirafter" + folder).toList();
  }

  /** Each folder that holds any of the files, directly or not, from the top down. */
  static List<String> foldersOf(Collection<String> names) {
    Set<String> folders =
        new TreeSet<>(Comparator.comparingLong(CFiles::depth).thenComparing(name -> name));
    for (String name : names) {
      String path = "./" + name;
      for (int end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1))
        folders.add(path.substring(0, end));
    }
    return List.copyOf(folders);
  }

  private List<String> named(Predicate<String> isWanted) {
    return files.keySet().stream().filter(isWanted).toList();
  }

  private static String lastPart(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private static long depth(String path) {
    return path.chars().filter(character -> character == '/').count();
  }
}

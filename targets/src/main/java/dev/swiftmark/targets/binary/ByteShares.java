package dev.swiftmark.targets.binary;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.targets.binary.Contents.Symbol;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Charges the bytes of a program to modules, under names that stay the same from build to build.
 */
public final class ByteShares {
  public static final String STANDARD_LIBRARY = MangledModules.STANDARD_LIBRARY;

  private static final String RUNTIME = "(Swift runtime)";
  private static final String OTHER = "(C, C++ and other)";
  private static final String TABLES = "(tables for the loader and the unwinder)";

  private static final Pattern OF_THE_RUNTIME = Pattern.compile("_*swift_.*|_Z.*swift.*");
  private static final Pattern NUMBER = Pattern.compile("(\\.llvm)?(\\.\\d+)++$");
  private static final Pattern FILE_HASH = Pattern.compile("33_\\p{XDigit}{32}(?=L)");

  /**
   * The compiler numbers these, or names them after their contents, so each is alike to no other.
   */
  private enum Family {
    LITERALS("literals", "\\.?L?\\.str\\b.*|literal string: .*"),
    METADATA(
        "reflection and metadata records",
        "\\.?L?(l_|symbolic |associated conformance |default associated"
            + " type|get_witness_table|get_type_metadata|flat.unique|metadata$|got\\.|__swift_reflection_version).*"),
    CONSTANTS("top-level constants", "(async_Main|main|__main_argc_argv)Tv\\d*_r?"),
    TOP_LEVEL("asynchronous top-level code", "async_Main.*"),
    KEY_PATHS("key paths", "\\.?L?keypath.*"),
    HELPERS(
        "outlined code and its tables",
        "\\.?L?(OUTLINED_FUNCTION_|objectdestroy|block_(copy|destroy|descriptor)|switch\\.table|__unnamed_|__const\\.).*");

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Pattern names;

    Family(String title, String names) {
      this.title = title;
      this.names = Pattern.compile(names, Pattern.DOTALL);
    }

    String of(String module) {
      return "(" + title + (module.startsWith("(") ? "" : " of " + module) + ")";
    }
  }

  /**
   * One of the program's own object files.
   *
   * @param moduleOfLiteral an Embedded object holds the literals of many modules
   */
  public record OwnObject(Path file, String module, UnaryOperator<String> moduleOfLiteral) {
    /**
     * The cache may have moved since the link, and a link takes its first object into its folder.
     */
    private boolean isNamed(String path) {
      return path.equals(String.valueOf(file.getFileName()))
          || path.endsWith("/" + file.subpath(file.getNameCount() - 2, file.getNameCount()));
    }
  }

  /**
   * What some bytes are charged to.
   *
   * @param name a mangled name, or in brackets a family of them
   */
  public record Share(String module, String name) {}

  private record Literal(String text, OwnObject object) {}

  private final List<OwnObject> objects;
  private final Map<String, Deque<OwnObject>> definers = new HashMap<>();
  private final List<Literal> literals = new ArrayList<>();
  private final Map<Share, Long> shares = new HashMap<>();

  private ByteShares(List<OwnObject> objects) throws IOException {
    this.objects = objects;
    for (OwnObject object : objects) {
      Contents contents = Symbols.ofObject(object.file());
      for (Symbol symbol : contents.symbols())
        definers.computeIfAbsent(symbol.name(), unused -> new ArrayDeque<>()).add(object);
      contents.texts().forEach(text -> literals.add(new Literal(text, object)));
    }
  }

  /** What is left of the program's size is headers, padding and constants that have no name. */
  public static Map<Share, Long> of(
      Path unstripped, List<OwnObject> objects, Collection<String> ownModules) throws IOException {
    Contents program = Symbols.of(unstripped);
    ByteShares all = new ByteShares(objects);
    MangledModules modules =
        new MangledModules(ownModules, program.symbols().stream().map(Symbol::name).toList());
    program.symbols().forEach(symbol -> all.charge(symbol, modules));
    all.chargeLiterals(program.texts());
    program.tables().forEach((name, bytes) -> all.add(TABLES, "(" + name + ")", bytes));
    return all.shares;
  }

  private void charge(Symbol symbol, MangledModules modules) {
    String name = NUMBER.matcher(symbol.name()).replaceFirst("");
    if (MangledModules.isSwift(name)) {
      // The hash of a private declaration changes with its file's name.
      String stable = FILE_HASH.matcher(Symbols.withoutPart(name)).replaceAll(Symbols.ANY_FILE);
      add(modules.of(name), stable, symbol.bytes());
      return;
    }
    Optional<OwnObject> definer = definerOf(symbol);
    for (Family family : Family.values()) {
      if (!family.names.matcher(name).matches()) continue;
      String module = definer.map(OwnObject::module).orElse(OTHER);
      add(module, family.of(module), symbol.bytes());
      return;
    }
    String module =
        OF_THE_RUNTIME.matcher(name).matches()
            ? RUNTIME
            : definer.map(OwnObject::module).orElse(OTHER);
    add(module, name, symbol.bytes());
  }

  /**
   * Several objects can have a local symbol of one name. Ours are linked first, and each is charged
   * once.
   */
  private Optional<OwnObject> definerOf(Symbol symbol) {
    if (!symbol.object().isEmpty())
      return objects.stream().filter(each -> each.isNamed(symbol.object())).findFirst();
    return Optional.ofNullable(definers.get(symbol.name())).map(Deque::poll);
  }

  /**
   * The linker pools the literals of all objects, and drops those that are not used. One in the
   * pool can follow other data directly, so it is found by its end.
   */
  private void chargeLiterals(List<String> pool) {
    NavigableMap<String, Integer> reversed = new TreeMap<>();
    pool.forEach(text -> reversed.merge(reverse(text), 1, Integer::sum));
    literals.sort(Comparator.comparingInt(literal -> -literal.text().length()));
    for (Literal literal : literals) {
      String end = reverse(literal.text());
      String found = reversed.ceilingKey(end);
      if (found == null || !found.startsWith(end)) continue;
      if (!found.equals(end) && isText(found.substring(end.length(), end.length() + 1))) continue;
      reversed.computeIfPresent(found, (text, count) -> count > 1 ? count - 1 : null);
      String text = new String(literal.text().getBytes(ISO_8859_1), UTF_8);
      String module = literal.object().moduleOfLiteral().apply(text);
      add(module, Family.LITERALS.of(module), end.length() + 1);
    }
    reversed.forEach(
        (text, count) -> {
          if (isText(text)) add(OTHER, Family.LITERALS.of(OTHER), count * (text.length() + 1L));
        });
  }

  private static boolean isText(String bytes) {
    return bytes.chars().allMatch(each -> (each >= ' ' && each < 0x7f) || each == '\n');
  }

  private static String reverse(String text) {
    return new StringBuilder(text).reverse().toString();
  }

  private void add(String module, String name, long bytes) {
    shares.merge(new Share(module, name), bytes, Long::sum);
  }
}

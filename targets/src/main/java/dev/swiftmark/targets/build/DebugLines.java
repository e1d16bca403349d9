package dev.swiftmark.targets.build;

import dev.swiftmark.targets.binary.Symbols;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The line tables of a file of LLVM IR. */
final class DebugLines {
  private static final Pattern NODE =
      Pattern.compile(
          "!(\\d{1,9}) = (?:distinct"
              + " )?!DI(File|Location|Subprogram|LexicalBlock(?:File)?)\\((.*)\\)");
  private static final Pattern FIELD =
      Pattern.compile("\\b(line|column|scope|file|inlinedAt): !?(\\d{1,9})\\b");
  private static final Pattern ALLOCATING_INITIALIZER = Pattern.compile("fC(\\w*T[gft]\\w*)?$");
  private static final Pattern FILE_NAME = Pattern.compile("filename: \"([^\"]*)\"");
  private static final Pattern NAME = Pattern.compile("\\b(?:name|linkageName): \"([^\"]*)\"");
  private static final Pattern EXPANSION = Pattern.compile("(?:.*/)?(@__swiftmacro_.*)\\.swift");

  /** A record of support.h has no room for a longer name, and one that is cut cannot be read. */
  private static final int LONGEST_NAME = 440;

  /**
   * @param node its number in the file
   * @param name mangled, unless that would be too long
   */
  record Function(int node, String name) {}

  /**
   * One level of inlining.
   *
   * @param file one of the user's, or the mangled name of a macro's expansion
   * @param line 0 for code of no such file, and for what the compiler inserted
   */
  record Frame(Function function, String file, int line) {}

  private record Node(boolean isFunction, int line, int scope, int file, int inlinedAt) {}

  private final Set<Integer> allocatingInitializers = new HashSet<>();
  private final Map<Integer, Node> nodes = new HashMap<>();
  private final Map<Integer, String> functionNames = new HashMap<>();
  private final Map<Integer, String> usersFiles = new HashMap<>();
  private final Map<Integer, String> filesWithin = new HashMap<>();

  DebugLines(Path ir, List<String> files) throws IOException {
    try (Stream<String> lines = Files.lines(ir)) {
      lines
          .filter(line -> line.startsWith("!"))
          .map(NODE::matcher)
          .filter(Matcher::matches)
          .forEach(node -> add(node, files));
    }
    for (Node node : nodes.values()) {
      String file = usersFiles.get(node.file());
      if (!node.isFunction() && file != null && files.contains(file))
        filesWithin.putIfAbsent(node.scope(), file);
    }
  }

  private void add(Matcher node, List<String> files) {
    int id = Integer.parseInt(node.group(1));
    Matcher name = FILE_NAME.matcher(node.group(3));
    if (node.group(2).equals("File") && name.find()) {
      String file = Escapes.inIr(name.group(1)).replaceFirst("^\\./", "");
      Matcher expansion = EXPANSION.matcher(file);
      if (files.contains(file)) usersFiles.put(id, file);
      else if (expansion.matches()) usersFiles.put(id, expansion.group(1));
      return;
    }
    for (Matcher each = NAME.matcher(node.group(3)); each.find(); ) {
      String symbol = each.group(1);
      if (symbol.length() <= LONGEST_NAME) functionNames.put(id, whole(Escapes.inIr(symbol)));
      if (ALLOCATING_INITIALIZER.matcher(symbol).find()) allocatingInitializers.add(id);
    }
    Map<String, Integer> fields = new HashMap<>();
    FIELD
        .matcher(node.group(3))
        .results()
        .forEach(field -> fields.put(field.group(1), Integer.valueOf(field.group(2))));
    // The end of top-level code is put on line 1, where it differs from code in having no column.
    if (!fields.containsKey("column")) fields.remove("line", 1);
    nodes.put(
        id,
        new Node(
            node.group(2).equals("Subprogram"),
            fields.getOrDefault("line", 0),
            fields.getOrDefault("scope", -1),
            fields.getOrDefault("file", -1),
            fields.getOrDefault("inlinedAt", -1)));
  }

  /** The parts of an asynchronous function or a coroutine all go by its own name. */
  private static String whole(String symbol) {
    return symbol.startsWith("async_Main") || symbol.equals("__main_argc_argv")
        ? "main"
        : Symbols.withoutPart(symbol);
  }

  /**
   * Innermost first. An object is allocated where its initializer is called, not where that is
   * declared.
   */
  List<Frame> frames(int location, boolean allocates) {
    List<Frame> frames = new ArrayList<>();
    for (Node at : chain(location, Node::inlinedAt)) {
      Node scope = nodes.get(at.scope());
      if (scope == null) continue;
      String file = usersFiles.get(scope.file());
      // Asynchronous top-level code and a library's inlinable code are functions of no file.
      if (file == null && scope.isFunction()) file = filesWithin.get(at.scope());
      int function = at.scope();
      for (Node outer : chain(at.scope(), Node::scope)) {
        if (outer.isFunction()) break;
        function = outer.scope();
      }
      if (allocates && allocatingInitializers.contains(function)) {
        allocates = false;
        continue;
      }
      allocates &= file == null;
      Function named = new Function(function, functionNames.getOrDefault(function, "(unnamed)"));
      frames.add(file == null ? new Frame(named, "", 0) : new Frame(named, file, at.line()));
    }
    return frames;
  }

  /** A node and those that it leads to, each once, even if they form a ring. */
  private Collection<Node> chain(int first, ToIntFunction<Node> next) {
    Map<Integer, Node> chain = new LinkedHashMap<>();
    int id = first;
    for (Node at = nodes.get(id); at != null && chain.put(id, at) == null; at = nodes.get(id))
      id = next.applyAsInt(at);
    return chain.values();
  }
}

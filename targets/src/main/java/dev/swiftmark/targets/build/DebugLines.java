package dev.swiftmark.targets.build;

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
      Pattern.compile("\\b(line|scope|file|inlinedAt): !?(\\d{1,9})\\b");
  private static final Pattern ALLOCATING_INITIALIZER =
      Pattern.compile("linkageName: \"[^\"]*fC(\\w*T[gf]\\w*)?\"");
  private static final Pattern FILE_NAME = Pattern.compile("filename: \"([^\"]*)\"");

  /** One level of inlining in the user's files. Line 0 is code that the compiler inserted. */
  record Frame(int function, int file, int line) {}

  private record Node(boolean isFunction, int line, int scope, int file, int inlinedAt) {}

  private final Set<Integer> allocatingInitializers = new HashSet<>();
  private final Map<Integer, Node> nodes = new HashMap<>();
  private final Map<Integer, Integer> usersFiles = new HashMap<>();

  DebugLines(Path ir, List<String> files) throws IOException {
    try (Stream<String> lines = Files.lines(ir)) {
      lines
          .filter(line -> line.startsWith("!"))
          .map(NODE::matcher)
          .filter(Matcher::matches)
          .forEach(node -> add(node, files));
    }
  }

  private void add(Matcher node, List<String> files) {
    int id = Integer.parseInt(node.group(1));
    Matcher name = FILE_NAME.matcher(node.group(3));
    if (node.group(2).equals("File") && name.find()) {
      int index = files.indexOf(Escapes.inIr(name.group(1)).replaceFirst("^\\./", ""));
      if (index >= 0) usersFiles.put(id, index);
      return;
    }
    if (ALLOCATING_INITIALIZER.matcher(node.group(3)).find()) allocatingInitializers.add(id);
    Map<String, Integer> fields = new HashMap<>();
    FIELD
        .matcher(node.group(3))
        .results()
        .forEach(field -> fields.put(field.group(1), Integer.valueOf(field.group(2))));
    nodes.put(
        id,
        new Node(
            node.group(2).equals("Subprogram"),
            fields.getOrDefault("line", 0),
            fields.getOrDefault("scope", -1),
            fields.getOrDefault("file", -1),
            fields.getOrDefault("inlinedAt", -1)));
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
      Integer file = usersFiles.get(scope.file());
      int function = at.scope();
      for (Node outer : chain(at.scope(), Node::scope)) {
        if (outer.isFunction()) break;
        function = outer.scope();
      }
      Node enclosing = nodes.get(function);
      if (allocates && allocatingInitializers.contains(function) && frames.isEmpty()) {
        allocates = false;
        continue;
      }
      // Inserted code can sit in a scope of no file, within a function of the user's.
      Integer functionsFile = enclosing == null ? null : usersFiles.get(enclosing.file());
      if (file != null) frames.add(new Frame(function, file, at.line()));
      else if (functionsFile != null) frames.add(new Frame(function, functionsFile, 0));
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

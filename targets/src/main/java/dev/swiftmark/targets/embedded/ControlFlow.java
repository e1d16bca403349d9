package dev.swiftmark.targets.embedded;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells a firmware that never returns from a program that is only slow, by its IR. Whatever the IR
 * does not show is taken to return.
 */
public final class ControlFlow {
  private static final String NAME = "(\"[^\"]*\"|[\\w$.-]+)";
  private static final Pattern DEFINITION = Pattern.compile("define [^@]*@" + NAME + "\\(.*");
  private static final Pattern LABEL = Pattern.compile(NAME + ":.*");
  private static final Pattern SUCCESSOR = Pattern.compile("label %" + NAME);
  private static final Pattern CALL =
      Pattern.compile(" +(?:%\\S+ = )?(?:\\w*tail )?call [^@%]*@" + NAME + "\\(.*");
  private static final Pattern EXIT = Pattern.compile("declare [^@]*@exit\\(.*");

  private static final class Block {
    final Set<String> callees = new HashSet<>();
    final Set<String> successors = new HashSet<>();
    boolean returns;
  }

  /** Its blocks are in the order of the IR, which has the entry first. */
  private record Function(String name, Map<String, Block> blocks) {}

  private final List<Function> functions = new ArrayList<>();
  private boolean callsExit;

  private ControlFlow() {}

  /** Whether no path through these files leaves {@code main} or calls {@code exit}. */
  public static boolean neverEnds(List<Path> ir) throws IOException {
    ControlFlow flow = new ControlFlow();
    for (Path file : ir) flow.read(file);
    return !flow.callsExit && flow.neverReturning().contains("main");
  }

  private void read(Path file) throws IOException {
    try (BufferedReader lines = Files.newBufferedReader(file, StandardCharsets.ISO_8859_1)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        callsExit |= EXIT.matcher(line).matches();
        Matcher definition = DEFINITION.matcher(line);
        if (definition.matches()) functions.add(new Function(definition.group(1), readBody(lines)));
      }
    }
  }

  private static Map<String, Block> readBody(BufferedReader lines) throws IOException {
    Map<String, Block> blocks = new LinkedHashMap<>();
    String label = "";
    for (String line = lines.readLine();
        line != null && !line.equals("}");
        line = lines.readLine()) {
      Matcher heading = LABEL.matcher(line);
      if (heading.matches()) label = heading.group(1);
      Block block = blocks.computeIfAbsent(label, unused -> new Block());
      Matcher call = CALL.matcher(line);
      if (call.matches()) block.callees.add(call.group(1));
      SUCCESSOR.matcher(line).results().forEach(next -> block.successors.add(next.group(1)));
      block.returns |= line.startsWith("  ret ");
    }
    return blocks;
  }

  /** Each function is presumed endless until a path shows otherwise, which settles recursion. */
  private Set<String> neverReturning() {
    Set<String> endless = new HashSet<>();
    functions.forEach(function -> endless.add(function.name()));
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Function function : functions)
        if (endless.contains(function.name()) && canReturn(function, endless))
          changed |= endless.remove(function.name());
    }
    return endless;
  }

  private static boolean canReturn(Function function, Set<String> endless) {
    Set<String> seen = new HashSet<>();
    Deque<String> pending = new ArrayDeque<>(function.blocks().keySet().stream().limit(1).toList());
    while (!pending.isEmpty()) {
      String label = pending.pop();
      Block block = function.blocks().get(label);
      if (block == null) return true;
      if (!seen.add(label) || block.callees.stream().anyMatch(endless::contains)) continue;
      if (block.returns) return true;
      pending.addAll(block.successors);
    }
    return false;
  }
}

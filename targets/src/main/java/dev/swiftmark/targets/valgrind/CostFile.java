package dev.swiftmark.targets.valgrind;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The instructions in one of Callgrind's files, or of Cachegrind's, whose format is a subset. */
public record CostFile(List<Cost> costs) {
  /** A call path is cut off above so many callers. */
  static final int MOST_CALLERS = 64;

  /**
   * What one place in a function executed.
   *
   * @param object the path of the executable or library; empty from Cachegrind
   * @param function its mangled name, followed by an apostrophe and each caller's if calls were
   *     followed
   * @param address within the object, if calls were followed
   * @param callee null for the function's own instructions, or else the count is all that this
   *     place's calls of that function took
   */
  public record Cost(
      String object, String function, long address, @Nullable String callee, long count) {}

  public static CostFile read(Path file) throws IOException {
    // Unlike Files' own reader, this one accepts a path that is not UTF-8.
    try (var lines = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
      Parser parser = new Parser();
      for (String line; (line = lines.readLine()) != null; ) parser.take(line);
      if (!parser.isWhole) throw new IOException(file + " is cut short");
      return new CostFile(parser.costs);
    } catch (NumberFormatException garbled) {
      throw new IOException(file + " is garbled", garbled);
    }
  }

  /** Each function's own instructions, whoever called it. */
  public Map<String, Long> byFunction() {
    Map<String, Long> counts = new HashMap<>();
    for (Cost cost : costs)
      if (cost.callee() == null) counts.merge(innermost(cost.function()), cost.count(), Long::sum);
    return counts;
  }

  /** The name without its callers. */
  public static String innermost(String function) {
    int end = function.indexOf('\'');
    return end < 0 ? function : function.substring(0, end);
  }

  private static final class Parser {
    final List<Cost> costs = new ArrayList<>();
    boolean isWhole;
    private final Map<String, String> functions = new HashMap<>();
    private final Map<String, String> objects = new HashMap<>();
    private String object = "";
    private String function = "";
    private String nextCallee = "";
    private boolean isCall;
    private int positions = 1;
    private boolean hasAddresses;
    private long address;

    void take(String line) {
      if (line.isEmpty()) return;
      if (line.startsWith("fn=")) function = name(line, functions);
      else if (line.startsWith("cfn=")) nextCallee = name(line, functions);
      else if (line.startsWith("ob=")) object = name(line, objects);
      else if (line.startsWith("cob=")) name(line, objects);
      else if (line.startsWith("calls=")) isCall = true;
      else if (line.startsWith("positions:")) {
        positions = line.split(" +").length - 1;
        hasAddresses = line.contains("instr");
      } else if (line.startsWith("totals:")) isWhole = true;
      // Cachegrind's summary is its last line, while Callgrind's is in its head.
      else if (line.startsWith("summary:")) isWhole = !costs.isEmpty();
      else if (!Character.isLetter(line.charAt(0)) && line.charAt(0) != '#') takeCost(line);
    }

    private void takeCost(String line) {
      String[] fields = line.strip().split(" ", -1);
      if (hasAddresses) address = position(fields[0]);
      long count = fields.length > positions ? Long.parseLong(fields[positions]) : 0;
      if (count > 0)
        costs.add(new Cost(object, function, address, isCall ? nextCallee : null, count));
      isCall = false;
    }

    /** A position can be given as a step from the one before. */
    private long position(String text) {
      if (text.equals("*")) return address;
      return Long.decode(text) + (text.startsWith("+") || text.startsWith("-") ? address : 0);
    }

    /** A name is given once as "(7) NAME", and from then on as "(7)". */
    private static String name(String line, Map<String, String> known) {
      String text = line.substring(line.indexOf('=') + 1);
      int end = text.indexOf(')');
      if (end < 2 || text.charAt(0) != '(' || !Character.isDigit(text.charAt(1))) return text;
      String id = text.substring(1, end);
      if (end + 2 < text.length()) known.put(id, text.substring(end + 2));
      return known.getOrDefault(id, text);
    }
  }
}

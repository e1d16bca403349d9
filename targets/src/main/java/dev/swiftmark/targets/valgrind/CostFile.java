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
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The instructions in one of Callgrind's files, or of Cachegrind's, whose format is a subset. */
public record CostFile(List<Cost> costs) {
  /** A call path is cut off above so many callers. */
  static final int MOST_CALLERS = 64;

  /**
   * A function, by its mangled name.
   *
   * @param callers innermost first, if calls were followed
   */
  public record Context(String function, List<String> callers) {}

  /**
   * What one place in a function executed.
   *
   * @param object the path of the executable or library; empty from Cachegrind
   * @param address within the object, if calls were followed
   * @param callee null for the function's own instructions. Otherwise the count is all that this
   *     place's {@code calls} of that function took.
   */
  public record Cost(
      String object,
      Context context,
      long address,
      @Nullable Context callee,
      long calls,
      long count) {}

  public static CostFile read(Path file) throws IOException {
    // Unlike Files' own reader, this one accepts a path that is not UTF-8.
    try (var lines = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
      Parser parser = new Parser();
      for (String line; (line = lines.readLine()) != null; ) parser.take(line);
      if (!parser.isWhole) throw new IOException(file + " is cut short");
      return new CostFile(parser.costs);
    } catch (IllegalArgumentException | IndexOutOfBoundsException garbled) {
      throw new IOException(file + " is garbled", garbled);
    }
  }

  /** Each function's own instructions, whoever called it. */
  public Map<String, Long> byFunction() {
    Map<String, Long> counts = new HashMap<>();
    for (Cost cost : costs)
      if (cost.callee() == null) counts.merge(cost.context().function(), cost.count(), Long::sum);
    return counts;
  }

  private static final class Parser {
    final List<Cost> costs = new ArrayList<>();
    boolean isWhole;
    private final Map<String, Context> functions = new HashMap<>();
    private final Map<String, String> objects = new HashMap<>();
    private String object = "";
    private Context function = new Context("", List.of());
    private Context nextCallee = function;
    private boolean isCall;
    private long calls;
    private int positions = 1;
    private boolean hasAddresses;
    private long address;

    void take(String line) {
      if (line.isEmpty()) return;
      if (line.startsWith("fn=")) function = named(line, functions, this::context);
      else if (line.startsWith("cfn=")) nextCallee = named(line, functions, this::context);
      else if (line.startsWith("ob=")) object = named(line, objects, text -> text);
      else if (line.startsWith("cob=")) named(line, objects, text -> text);
      else if (line.startsWith("calls=")) {
        isCall = true;
        calls = Long.parseLong(line.substring("calls=".length(), line.indexOf(' ')));
      } else if (line.startsWith("positions:")) {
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
        costs.add(new Cost(object, function, address, isCall ? nextCallee : null, calls, count));
      isCall = false;
    }

    /** A position can be given as a step from the one before. */
    private long position(String text) {
      if (text.equals("*")) return address;
      return Long.decode(text) + (text.startsWith("+") || text.startsWith("-") ? address : 0);
    }

    /** A name is given once as "(7) NAME", and from then on as "(7)". */
    private static <T> T named(String line, Map<String, T> known, Function<String, T> read) {
      String text = line.substring(line.indexOf('=') + 1);
      if (!isNumbered(text)) return read.apply(text);
      int end = text.indexOf(')') + 1;
      if (end < text.length())
        known.put(text.substring(0, end), read.apply(text.substring(end + 1)));
      return requireKnown(text.substring(0, end), known);
    }

    /** A function with its callers is given as "(7)'(5)'(2)". */
    private Context context(String text) {
      if (!isNumbered(text)) return new Context(text, List.of());
      List<String> names =
          Stream.of(text.split("'"))
              .map(number -> requireKnown(number, functions).function())
              .toList();
      return new Context(names.get(0), names.subList(1, names.size()));
    }

    private static boolean isNumbered(String text) {
      return text.length() > 2 && text.charAt(0) == '(' && Character.isDigit(text.charAt(1));
    }

    private static <T> T requireKnown(String number, Map<String, T> known) {
      T found = known.get(number);
      if (found == null) throw new IllegalArgumentException(number + " has no name");
      return found;
    }
  }
}

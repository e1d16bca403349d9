package dev.swiftmark.targets.embedded;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Picks out of a destructor's IR the calls that release the object's own fields. The program's
 * {@code deinit} is in the same function, so a call is taken only if it is always made, and on a
 * value that was read from the object for no other purpose.
 */
final class Destructor {
  static final String SYMBOL = "@(?:\"[^\"]+\"|[\\w.$]+)";

  /** The name of a class's destructor, or of that of a closure's context. */
  static final Pattern NAME = Pattern.compile("@objectdestroy[.\\d]*|@\"\\$e.*Cf[dD].*\"");

  private static final String LOCAL = "%(?:\"[^\"]+\"|[\\w.$-]+)";
  private static final Pattern VALUE = Pattern.compile(LOCAL);
  private static final Pattern INSTRUCTION =
      Pattern.compile("  (?:(" + LOCAL + ") = )?(.*?)(?:, !\\w.*)?");
  private static final Pattern LABEL = Pattern.compile("(\"[^\"]+\"|[\\w.$-]+):.*");
  private static final Pattern JUMP = Pattern.compile("label %(\"[^\"]+\"|[\\w.$-]+)");
  private static final Pattern CALL =
      Pattern.compile("call (?:swiftcc )?(?:void|ptr) (" + SYMBOL + ")\\(.*");
  private static final Pattern STORE = Pattern.compile("store .*, ptr (" + LOCAL + ")(?:,.*)?");
  private static final Pattern CONVERSION =
      Pattern.compile("(?:inttoptr|ptrtoint|bitcast|trunc|zext|and|or|shl|lshr) .*");

  /**
   * An instruction with all that it depends on.
   *
   * @param text has {@link #OPERAND} in the place of each operand
   */
  record Expression(String text, List<Expression> operands) {
    static final String OPERAND = "%?";
    static final Expression SELF = new Expression("%0", List.of());

    Expression(String text, Expression operand) {
      this(text, List.of(operand));
    }

    boolean isAddress() {
      return equals(SELF) || text.startsWith("getelementptr ");
    }

    String callee() {
      Matcher call = CALL.matcher(text);
      return call.matches() ? call.group(1) : "";
    }
  }

  private final Predicate<String> isLink;
  private final Map<String, List<String>> blocks = new LinkedHashMap<>();
  private final Map<String, String> definitions = new LinkedHashMap<>();
  private final Map<String, Integer> uses = new HashMap<>();
  private final Set<Expression> written = new HashSet<>();

  /**
   * @param body the lines between the braces
   * @param isLink whether a {@code getelementptr} names an optional field of its own class's type
   */
  Destructor(List<String> body, Predicate<String> isLink) {
    this.isLink = isLink;
    List<String> block = new ArrayList<>();
    for (String line : body) {
      Matcher label = LABEL.matcher(line);
      Matcher instruction = INSTRUCTION.matcher(line);
      if (label.matches()) {
        block = new ArrayList<>();
        blocks.put(label.group(1), block);
      } else if (instruction.matches() && !line.contains("#dbg_") && !line.contains("@llvm.dbg")) {
        String text = instruction.group(2);
        block.add(text);
        if (instruction.group(1) != null) definitions.put(instruction.group(1), text);
        countUses(text, 1);
      }
    }
    // The compiler works out an enum's tag and then leaves it unused, which is no other purpose.
    List<String> names = new ArrayList<>(definitions.keySet());
    Collections.reverse(names);
    for (String name : names) {
      String text = definitions.getOrDefault(name, "");
      if (uses.getOrDefault(name, 0) == 0 && CONVERSION.matcher(text).matches())
        countUses(text, -1);
    }
    for (List<String> instructions : blocks.values())
      for (String text : instructions) {
        Matcher store = STORE.matcher(text);
        if (store.matches()) value(store.group(1)).ifPresent(written::add);
      }
  }

  /**
   * The calls, whatever they call, that are always made and take nothing but the object or fields.
   */
  Set<Expression> callsOnItself() {
    Set<Expression> calls = new LinkedHashSet<>();
    blocks.forEach(
        (label, instructions) -> {
          List<Expression> found = new ArrayList<>();
          for (String text : instructions) {
            if (CALL.matcher(text).matches()) expression(text).ifPresent(found::add);
            // Swift takes a chain of such links apart in a loop. The field's type says enough.
            else if (isLink.test(text))
              expression(text).map(Destructor::release).ifPresent(calls::add);
          }
          if (!found.isEmpty() && !returnsWithout(label)) calls.addAll(found);
        });
    return calls;
  }

  private void countUses(String instruction, int change) {
    VALUE
        .matcher(instruction)
        .results()
        .forEach(use -> uses.merge(use.group(), change, Integer::sum));
  }

  private static Expression release(Expression address) {
    return new Expression(
        "call void @swift_release(ptr %?)", new Expression("load ptr, ptr %?", address));
  }

  private boolean returnsWithout(String avoided) {
    Set<String> seen = new HashSet<>(Set.of(avoided));
    Deque<String> waiting = new ArrayDeque<>(List.of(blocks.keySet().iterator().next()));
    while (!waiting.isEmpty()) {
      String label = waiting.pop();
      if (!seen.add(label)) continue;
      for (String text : blocks.getOrDefault(label, List.of())) {
        if (text.startsWith("ret ")) return true;
        JUMP.matcher(text).results().forEach(jump -> waiting.push(jump.group(1)));
      }
    }
    return false;
  }

  private Optional<Expression> expression(String text) {
    List<Expression> operands = new ArrayList<>();
    StringBuilder template = new StringBuilder();
    int copied = 0;
    for (MatchResult name : VALUE.matcher(text).results().toList()) {
      // The names of types begin with a percent sign too.
      if (!name.group().equals("%0") && !definitions.containsKey(name.group())) continue;
      Optional<Expression> operand = value(name.group());
      if (operand.isEmpty()) return Optional.empty();
      operands.add(operand.get());
      template.append(text, copied, name.start()).append(Expression.OPERAND);
      copied = name.end();
    }
    if (operands.isEmpty()) return Optional.empty();
    return Optional.of(new Expression(template + text.substring(copied), operands));
  }

  private Optional<Expression> value(String name) {
    if (name.equals("%0")) return Optional.of(Expression.SELF);
    String text = definitions.getOrDefault(name, "");
    Matcher call = CALL.matcher(text);
    // A superclass's destructor returns the object.
    if (call.matches() && NAME.matcher(call.group(1)).matches())
      return expression(text).map(whole -> whole.operands().get(0)).filter(Expression.SELF::equals);
    if (text.startsWith("getelementptr ") && !isLink.test(text))
      return expression(text).filter(Destructor::takesAnAddress);
    if (uses.getOrDefault(name, 0) != 1) return Optional.empty();
    if (text.startsWith("load "))
      return expression(text)
          .filter(load -> takesAnAddress(load) && !written.contains(load.operands().get(0)));
    return CONVERSION.matcher(text).matches() ? expression(text) : Optional.empty();
  }

  private static boolean takesAnAddress(Expression instruction) {
    return instruction.operands().size() == 1 && instruction.operands().get(0).isAddress();
  }
}

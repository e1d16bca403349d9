package dev.swiftmark.targets.binary;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Which of the user's lines each instruction of an ELF program belongs to. Code that was inlined
 * from elsewhere belongs to the line that called it.
 */
public final class SourceLines {
  public record Line(String file, int number) {}

  private static final Line NOT_THE_USERS = new Line("", 0);

  private final Map<String, Elf.Function> functions;

  /** Each holds from its address to the next. */
  private final NavigableMap<Long, Line> lines = new TreeMap<>(Map.of(0L, NOT_THE_USERS));

  /** The innermost inlined call that a line of the user's made, in the same way. */
  private final NavigableMap<Long, List<Dwarf.Span>> calls = new TreeMap<>(Map.of(0L, List.of()));

  /** The first line at each address, which at a function's start is its declaration. */
  private final Map<Long, Line> declarations = new HashMap<>();

  private final Set<List<Dwarf.Span>> blocks;

  /** The program has line tables, which name the user's files as {@code files} does. */
  public static SourceLines of(Path program, Set<String> files) throws IOException {
    return Damage.refusing(
        () -> {
          Elf elf = Elf.open(program);
          return new SourceLines(elf.functions(), new Dwarf(elf.debugSections()), files);
        });
  }

  private SourceLines(Map<String, Elf.Function> functions, Dwarf dwarf, Set<String> files) {
    this.functions = functions;
    blocks = Set.copyOf(dwarf.blocks);
    // The innermost of the user's lines is painted last.
    for (List<Dwarf.Span> call : dwarf.inlined) {
      for (Dwarf.Span span : call) {
        if (!files.contains(span.file())) continue;
        paint(lines, span, lineOf(span));
        if (span.line() > 0) paint(calls, span, call);
      }
    }
    for (Dwarf.Span row : dwarf.rows)
      if (files.contains(row.file())) paint(lines, row, lineOf(row));
    // An inlined function with no lines at all, such as an implicit initializer, goes to its
    // caller.
    for (int i = dwarf.inlined.size() - 1; i >= 0; i--) {
      List<Dwarf.Span> call = dwarf.inlined.get(i);
      boolean isTheUsers =
          call.stream().allMatch(span -> span.line() > 0 && files.contains(span.file()));
      if (isTheUsers && nearest(0, call).isEmpty())
        call.forEach(span -> paint(lines, span, lineOf(span)));
    }
    for (Dwarf.Span row : dwarf.rows)
      declarations.putIfAbsent(
          row.start(), files.contains(row.file()) ? lineOf(row) : NOT_THE_USERS);
  }

  private static Line lineOf(Dwarf.Span span) {
    return new Line(span.file(), span.line());
  }

  private static <T> void paint(NavigableMap<Long, T> map, Dwarf.Span span, T value) {
    if (span.start() < 0 || span.start() >= span.end()) return;
    T after = map.floorEntry(span.end()).getValue();
    map.subMap(span.start(), span.end()).clear();
    map.put(span.start(), value);
    map.put(span.end(), after);
  }

  /** Whether the user wrote it, as opposed to a library's function that was specialized. */
  public boolean isTheUsers(String function) {
    Elf.Function found = functions.get(function);
    return found != null
        && !declarations.getOrDefault(found.address(), NOT_THE_USERS).equals(NOT_THE_USERS);
  }

  /**
   * The line at an address of another build of the same code. Line tables seldom change a function,
   * and one that they did has only its first line.
   *
   * @param there where that build has the function
   */
  public Optional<Line> at(String function, Elf.Function there, long address) {
    Elf.Function here = functions.get(function);
    if (here == null) return Optional.empty();
    boolean isAlike = here.size() == there.size() && there.holds(address);
    if (!isAlike && !isTheUsers(function)) return Optional.empty();
    long own = here.address() + (isAlike ? address - there.address() : 0);
    Line line = lines.floorEntry(own).getValue();
    if (line.number() > 0) return Optional.of(line);
    if (line.equals(NOT_THE_USERS) && !isTheUsers(function)) return Optional.empty();
    // What the compiler inserted, such as a release, goes to the nearest line of the same function.
    List<Dwarf.Span> call = calls.floorEntry(own).getValue();
    if (!call.isEmpty()) return nearest(own, call);
    return nearest(
        own, List.of(new Dwarf.Span(here.address(), here.address() + here.size(), "", 0)));
  }

  /**
   * As {@link #at}, for a call in this very build. A release that the compiler put into a block has
   * only the line that declares the block, and goes to the block's nearest line.
   */
  public Optional<Line> ofCallAt(String function, Elf.Function code, long address) {
    Optional<Line> line = at(function, code, address);
    List<Dwarf.Span> call = calls.floorEntry(address).getValue();
    if (!blocks.contains(call) || !line.equals(Optional.of(lineOf(call.get(0))))) return line;
    return nearest(address, call, lineOf(call.get(0))).or(() -> line);
  }

  private Optional<Line> nearest(long address, List<Dwarf.Span> within) {
    return nearest(address, within, NOT_THE_USERS);
  }

  /** The last line before the address within these stretches, or else the first after it. */
  private Optional<Line> nearest(long address, List<Dwarf.Span> within, Line except) {
    Map.Entry<Long, Line> best = null;
    for (Dwarf.Span span : within) {
      if (span.start() >= span.end()) continue;
      for (Map.Entry<Long, Line> each : lines.subMap(span.start(), span.end()).entrySet()) {
        if (each.getValue().number() == 0 || each.getValue().equals(except)) continue;
        if (best == null || (each.getKey() <= address && each.getKey() > best.getKey()))
          best = each;
      }
    }
    return Optional.ofNullable(best).map(Map.Entry::getValue);
  }
}

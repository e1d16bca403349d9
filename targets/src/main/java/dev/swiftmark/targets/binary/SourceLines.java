package dev.swiftmark.targets.binary;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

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

  /** The first line at each address, which at a function's start is its declaration. */
  private final Map<Long, Line> declarations = new HashMap<>();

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
    // The innermost of the user's lines is painted last.
    for (Dwarf.Span span : Stream.concat(dwarf.inlined.stream(), dwarf.rows.stream()).toList())
      if (files.contains(span.file()) && span.start() < span.end()) paint(span);
    for (Dwarf.Span row : dwarf.rows)
      declarations.putIfAbsent(
          row.start(),
          files.contains(row.file()) ? new Line(row.file(), row.line()) : NOT_THE_USERS);
  }

  private void paint(Dwarf.Span span) {
    Line after = lines.floorEntry(span.end()).getValue();
    lines.subMap(span.start(), span.end()).clear();
    lines.put(span.start(), new Line(span.file(), span.line()));
    lines.put(span.end(), after);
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
    // What the compiler inserted, such as a release, goes to the nearest line before it.
    return Stream.of(
            lines.subMap(here.address(), true, own, true).descendingMap(),
            lines.subMap(own, true, here.address() + here.size(), false))
        .flatMap(near -> near.values().stream().filter(each -> each.number() > 0).limit(1))
        .findFirst();
  }
}

package dev.swiftmark.harness.measure;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.CallPaths.Frame;
import dev.swiftmark.harness.results.Work;
import dev.swiftmark.targets.binary.Elf;
import dev.swiftmark.targets.binary.SourceLines;
import dev.swiftmark.targets.binary.Symbols;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.valgrind.CallTree;
import dev.swiftmark.targets.valgrind.Executed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;

/** The names and lines of one cell's code, as Callgrind ran it. */
final class ProfiledCode implements InstructionProfile.Code {
  /** These are the loader's stubs, and what leads up to main or to a thread's own start. */
  private static final Pattern HIDDEN =
      Pattern.compile(
          ".* \\[PLT]|_start|_*libc_start_(call_)?main.*|\\(below main\\)|_*clone3?|start_thread");

  private record Names(String brief, String full) {}

  private final Cell cell;
  private final Workbench workbench;
  private final Sources sources;
  private final SourceLines lines;
  private final Path program;
  private final Map<String, Map<String, Elf.Function>> functionsByFile = new HashMap<>();
  private final Map<String, Names> names = new HashMap<>();
  private final Map<SourceLines.Line, String> texts = new HashMap<>();

  ProfiledCode(Cell cell, Workbench workbench) throws IOException {
    this.cell = cell;
    this.workbench = workbench;
    sources = cell.benchmark().sources();
    program = workbench.builds().program(cell, Variant.FOR_VALGRIND);
    lines =
        SourceLines.of(
            workbench.builds().program(cell, Variant.WITH_LINES),
            Set.copyOf(sources.named(".swift")));
  }

  /** Reads and demangles at once what these trees need. */
  ProfiledCode knowing(List<CallTree> roots) throws IOException {
    Set<String> unknown = new TreeSet<>();
    for (Deque<CallTree> left = new ArrayDeque<>(roots); !left.isEmpty(); ) {
      CallTree next = left.remove();
      left.addAll(next.callees().keySet());
      if (!names.containsKey(next.function())) unknown.add(next.function());
      String file = FilenameUtils.getName(next.object());
      // The program's own libraries lie beside it.
      Path own = program.resolveSibling(file);
      if (!functionsByFile.containsKey(file))
        functionsByFile.put(file, Files.isRegularFile(own) ? Elf.open(own).functions() : Map.of());
    }
    List<String> symbols = List.copyOf(unknown);
    List<String> full = Symbols.demangle(symbols, cell.toolchain(), workbench.host());
    List<String> brief = Symbols.demangleBriefly(symbols, cell.toolchain());
    for (int i = 0; i < symbols.size(); i++) {
      boolean isSwift = symbols.get(i).startsWith("$");
      names.put(
          symbols.get(i),
          new Names(isSwift ? brief.get(i) : withoutTypes(full.get(i)), full.get(i)));
    }
    return this;
  }

  /** A name from C++ can fill a screen, and one from glibc has a version. */
  private static String withoutTypes(String name) {
    String plain = name.replace("(anonymous namespace)::", "").replaceFirst("@.*", "");
    for (String longer = ""; !longer.equals(plain); ) {
      longer = plain;
      plain = plain.replaceAll("<[^<>]*>|\\([^()]*\\)( const)?", "");
    }
    return plain.replaceFirst("^(?!operator ).*? (?=\\S+::)", "");
  }

  @Override
  public boolean shows(CallTree function) {
    return Executed.isCounted(function.function())
        && !HIDDEN.matcher(function.function()).matches();
  }

  @Override
  public Frame frameAt(CallTree function, long address) {
    String file = FilenameUtils.getName(function.object());
    // An address would differ from one build to the next.
    if (function.function().startsWith("0x")) return Frame.of("(unnamed code in " + file + ")");
    String name = requireNonNull(names.get(function.function())).brief();
    return Optional.ofNullable(requireNonNull(functionsByFile.get(file)).get(function.function()))
        .flatMap(there -> lines.at(function.function(), there, address))
        .map(
            line ->
                new Frame(
                    name, line.file(), line.number(), texts.computeIfAbsent(line, this::textOf)))
        .orElse(Frame.of(name));
  }

  private String textOf(SourceLines.Line line) {
    return requireNonNull(sources.files().get(line.file())).line(line.number()).orElse("").strip();
  }

  @Override
  public Work.Function describe(CallTree function) {
    return new Work.Function(
        requireNonNull(names.get(function.function())).full(),
        lines.isTheUsers(function.function()));
  }
}

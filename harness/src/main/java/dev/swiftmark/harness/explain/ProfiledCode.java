package dev.swiftmark.harness.explain;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.measure.Workbench;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.CallPaths.Frame;
import dev.swiftmark.harness.results.Work;
import dev.swiftmark.targets.binary.Elf;
import dev.swiftmark.targets.binary.SourceLines;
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
import org.apache.commons.io.FilenameUtils;

/** The names and lines of one cell's code, as Callgrind ran it. */
final class ProfiledCode implements InstructionProfile.Code {
  private final UsersLines usersLines;
  private final SourceLines lines;
  private final Path program;
  private final Map<String, Map<String, Elf.Function>> functionsByFile = new HashMap<>();
  private final FunctionNames names;

  ProfiledCode(Cell cell, Workbench workbench) throws IOException {
    Sources sources = cell.benchmark().sources();
    usersLines = new UsersLines(sources);
    names = new FunctionNames(cell.toolchain(), workbench.host());
    program = workbench.builds().program(cell, Variant.FOR_VALGRIND);
    lines =
        SourceLines.of(
            workbench.builds().program(cell, Variant.WITH_LINES),
            Set.copyOf(sources.named(".swift")));
  }

  /** Reads and demangles at once what these trees need. */
  ProfiledCode knowing(List<CallTree> roots) throws IOException {
    Set<String> symbols = new TreeSet<>();
    for (Deque<CallTree> left = new ArrayDeque<>(roots); !left.isEmpty(); ) {
      CallTree next = left.remove();
      left.addAll(next.callees().keySet());
      symbols.add(next.function());
      String file = FilenameUtils.getName(next.object());
      // The program's own libraries lie beside it.
      Path own = program.resolveSibling(file);
      if (!functionsByFile.containsKey(file))
        functionsByFile.put(file, Files.isRegularFile(own) ? Elf.open(own).functions() : Map.of());
    }
    names.learn(symbols);
    return this;
  }

  @Override
  public boolean shows(CallTree function) {
    return Executed.isCounted(function.function()) && !FunctionNames.isHidden(function.function());
  }

  @Override
  public Frame frameAt(CallTree function, long address) {
    String file = FilenameUtils.getName(function.object());
    if (function.function().startsWith("0x")) return Frame.of(FunctionNames.ofUnnamedCodeIn(file));
    String name = names.brief(function.function());
    return Optional.ofNullable(requireNonNull(functionsByFile.get(file)).get(function.function()))
        .flatMap(there -> lines.at(function.function(), there, address))
        .map(line -> usersLines.frame(name, line.file(), line.number()))
        .orElse(Frame.of(name));
  }

  @Override
  public Work.Function describe(CallTree function) {
    return new Work.Function(
        names.full(function.function()), lines.isTheUsers(function.function()));
  }
}

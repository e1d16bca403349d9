package dev.swiftmark.targets.linux;

import dev.swiftmark.targets.binary.Elf;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The libraries that must ship with a program: those that it loads from its own run path. */
final class SharedLibraries {
  /** Every glibc system has these, even where a toolchain brings its own copies. */
  private static final Pattern SYSTEM =
      Pattern.compile("(ld-linux.*|lib(c|m|dl|rt|util|pthread|resolv|gcc_s|stdc\\+\\+))\\.so.*");

  private SharedLibraries() {}

  static List<Path> of(Path program) throws IOException {
    Elf elf = Elf.open(program);
    List<Path> runPath = elf.runPath();
    SortedMap<String, Path> found = new TreeMap<>();
    Deque<String> needed = new ArrayDeque<>(elf.needed());
    while (!needed.isEmpty()) {
      String name = needed.remove();
      if (found.containsKey(name) || SYSTEM.matcher(name).matches()) continue;
      Optional<Path> library =
          runPath.stream().map(folder -> folder.resolve(name)).filter(Files::exists).findFirst();
      if (library.isEmpty()) continue;
      found.put(name, library.get());
      needed.addAll(Elf.open(library.get()).needed());
    }
    return List.copyOf(found.values());
  }
}

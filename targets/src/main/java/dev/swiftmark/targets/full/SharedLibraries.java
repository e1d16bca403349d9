package dev.swiftmark.targets.full;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.targets.binary.Elf;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The libraries that an ELF program loads from its toolchain or its SDK. */
public final class SharedLibraries {
  /** Every glibc system has these, even where a toolchain brings its own copies. */
  private static final Pattern SYSTEM =
      Pattern.compile("(ld-linux.*|lib(c|m|dl|rt|util|pthread|resolv|gcc_s|stdc\\+\\+))\\.so.*");

  private SharedLibraries() {}

  public static boolean mustShip(Path library) {
    return !SYSTEM.matcher(String.valueOf(library.getFileName())).matches();
  }

  /** The program's own dynamic libraries, which its link leaves beside it. */
  public static List<Path> beside(Path program) throws IOException {
    return Folders.list(requireNonNull(program.getParent())).stream()
        .filter(file -> String.valueOf(file.getFileName()).matches("lib.+\\.(so|dylib)"))
        .toList();
  }

  /** Empty if the program starts through the system's. */
  public static Optional<Path> ownLoader(Path program) throws IOException {
    return Elf.open(program).loader().filter(each -> each.getNameCount() > 3 && Files.exists(each));
  }

  /** As local files. A loader that is the toolchain's own is among them. */
  static List<Path> of(Path program, Toolchain toolchain, List<Path> moreFolders)
      throws IOException {
    Elf elf = Elf.open(program);
    List<Path> folders =
        Stream.concat(elf.runPath().stream().filter(Path::isAbsolute), moreFolders.stream())
            .toList();
    SortedMap<String, Path> found = new TreeMap<>();
    ownLoader(program).ifPresent(loader -> found.put(loader.getFileName().toString(), loader));
    Set<String> seen = new HashSet<>(found.keySet());
    Deque<String> needed = new ArrayDeque<>(elf.needed());
    for (Path own : beside(program)) needed.addAll(Elf.open(own).needed());
    while (!needed.isEmpty()) {
      String name = needed.remove();
      if (!seen.add(name)) continue;
      for (Path folder : folders) {
        Path library = folder.resolve(name);
        if (!toolchain.host().has(library)) continue;
        Path local = toolchain.host().get(library);
        found.put(name, local);
        needed.addAll(Elf.open(local).needed());
        break;
      }
    }
    return List.copyOf(found.values());
  }
}

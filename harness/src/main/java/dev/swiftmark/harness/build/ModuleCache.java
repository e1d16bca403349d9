package dev.swiftmark.harness.build;

import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * A folder of the compiler's precompiled C modules. clang checks a module only by the size and the
 * second of each header, so it misses a quick edit, and a new header that hides another. The folder
 * therefore keeps a note of what builds read, and after such a change they move on to a new one.
 *
 * @param notes of the builds that named the same paths
 */
record ModuleCache(Path folder, Path notes) {

  /** The first, from the usual one on, that holds no module of outdated headers. */
  static ModuleCache fitFor(NamedPaths named, Path usual, FileStates states) throws IOException {
    String paths = new Digest().add(named.ofTheUser()).finish();
    Path folder = usual;
    while (true) {
      ModuleCache cache = new ModuleCache(folder, folder.resolve("swiftmark").resolve(paths));
      SortedSet<String> missed = cache.changesThatClangMisses(states);
      if (missed.isEmpty()) return cache;
      folder = Path.of(usual + "-" + new Digest().add(folder).add(missed).finish());
    }
  }

  private SortedSet<String> changesThatClangMisses(FileStates states) throws IOException {
    SortedSet<String> missed = new TreeSet<>();
    for (Path note : Folders.list(notes)) {
      if (!note.toString().endsWith(".inputs")) continue;
      for (Map.Entry<OutsideInputs.Input, String> change :
          OutsideInputs.read(note).changes(states).entrySet()) {
        OutsideInputs.Input input = change.getKey();
        if (input.kind() == OutsideInputs.Kind.SEARCHED
            || input.stamp().startsWith(FileStates.sizeAndTime(input.path()) + " "))
          missed.add(input.path() + " " + change.getValue());
      }
    }
    return missed;
  }

  void note(OutsideInputs read) throws IOException {
    if (!read.isAllTheSystems())
      read.write(Files.createDirectories(notes).resolve(read.hash() + ".inputs"));
  }
}

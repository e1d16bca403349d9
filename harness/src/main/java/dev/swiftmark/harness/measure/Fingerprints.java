package dev.swiftmark.harness.measure;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Given;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.base.Once;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** Hashes what really ran: a program, what it loaded, and the data that it read. */
final class Fingerprints {
  private static final List<String> SYSTEM =
      List.of("/etc", "/usr", "/lib", "/lib64", "/bin", "/sbin");

  /**
   * It changes with every package that is installed, and the libraries that it led to are hashed.
   */
  private static final Path LOADERS_INDEX = Path.of("/etc/ld.so.cache");

  private static final int DIGITS = 16;

  private final Home home;
  private final Once<String, String> contents = new Once<>();

  Fingerprints(Home home) {
    this.home = home;
  }

  private enum Part {
    PROGRAM,
    LIBRARIES,
    DATA
  }

  /** A file counts by its name and its content, so the hashes are the same in another checkout. */
  Result.Ran of(Cell cell, Path program, List<Path> filesRead, Given given) throws IOException {
    Places places =
        new Places(
            real(cell.folder()),
            real(home.root()),
            real(home.cache().root()),
            real(home.store()),
            real(cell.toolchain().resources()));
    Map<Part, SortedSet<String>> parts = new EnumMap<>(Part.class);
    for (Part part : Part.values()) parts.put(part, new TreeSet<>());
    for (Path named : filesRead) {
      // What is absent adds nothing, so the hashes change once it is there.
      if (!Files.isReadable(named) || named.equals(LOADERS_INDEX)) continue;
      Path file = named.toRealPath();
      Part part = places.partOf(file);
      // A link of the user's can be turned from one file that is read to another.
      requireNonNull(parts.get(part))
          .add((part == Part.DATA ? named.getFileName() + " " : "") + describe(file));
    }
    // The sampler opens the input, so the watch sees neither that nor the variables.
    if (given.files() != null || !given.env().isEmpty())
      requireNonNull(parts.get(Part.DATA)).add(given.files() + " " + given.env());
    return new Result.Ran(
        brief(contentOf(program) + parts.get(Part.PROGRAM)),
        brief(requireNonNull(parts.get(Part.LIBRARIES))),
        brief(requireNonNull(parts.get(Part.DATA))));
  }

  /** All are real paths. */
  private record Places(Path workingFolder, Path home, Path cache, Path store, Path runtime) {
    /** All that is the user's counts as data, a library too: no change to it is the machine's. */
    Part partOf(Path file) {
      if (file.startsWith(cache)) return Part.PROGRAM;
      if (file.startsWith(store) || file.startsWith(runtime)) return Part.LIBRARIES;
      if (file.startsWith(workingFolder)) return Part.DATA;
      return file.startsWith(home) || SYSTEM.stream().anyMatch(file::startsWith)
          ? Part.LIBRARIES
          : Part.DATA;
    }
  }

  private static Path real(Path folder) throws IOException {
    return Files.exists(folder) ? folder.toRealPath() : folder.toAbsolutePath();
  }

  private String describe(Path file) throws IOException {
    if (Files.isDirectory(file))
      return Folders.list(file).stream().map(Path::getFileName).toList().toString();
    return file.getFileName() + " " + (Files.isRegularFile(file) ? contentOf(file) : "");
  }

  private String contentOf(Path file) throws IOException {
    return contents.get(
        new Digest().addStamp(file).finish(), () -> new Digest().addContent(file).finish());
  }

  private static String brief(Object value) {
    return new Digest().add(value).finish().substring(0, DIGITS);
  }
}

package dev.swiftmark.harness.measure;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.base.Once;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Hashes what really ran: a program, what it loaded, and the data that it read. */
final class Fingerprints {
  private static final List<String> SYSTEM =
      List.of("/etc", "/usr", "/lib", "/lib64", "/bin", "/sbin");
  private static final Pattern LIBRARY = Pattern.compile(".*\\.so(\\.\\d+)*");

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

  /** A file counts by its name and its content, so the hashes are the same in another checkout. */
  Result.Ran of(Path program, List<Path> filesRead, Path folder) throws IOException {
    SortedSet<String> libraries = new TreeSet<>();
    SortedSet<String> data = new TreeSet<>();
    Path workingFolder = folder.toRealPath();
    Path ownFolder = home.root().toRealPath();
    for (Path file : filesRead) {
      // A file that is gone was the program's own temporary one.
      if (!Files.isReadable(file) || file.equals(LOADERS_INDEX)) continue;
      (isData(file, workingFolder, ownFolder) ? data : libraries).add(describe(file));
    }
    return new Result.Ran(brief(contentOf(program)), brief(libraries), brief(data));
  }

  private static boolean isData(Path file, Path workingFolder, Path home) {
    if (LIBRARY.matcher(file.toString()).matches()) return false;
    // An earlier commit is checked out in the home folder, and a home folder can be in a project.
    if (file.startsWith(home))
      return workingFolder.startsWith(home) && file.startsWith(workingFolder);
    if (file.startsWith(workingFolder)) return true;
    boolean isProgram = Files.isRegularFile(file) && Files.isExecutable(file);
    return !isProgram && SYSTEM.stream().noneMatch(file::startsWith);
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

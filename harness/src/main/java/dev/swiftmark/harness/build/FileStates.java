package dev.swiftmark.harness.build;

import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Once;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Says in a word how a file or a folder is now. Steps share inputs, so each is read once. */
final class FileStates {
  static final String ABSENT = "absent";

  /** What can change a build by appearing, through an import, canImport or __has_include. */
  private static final Pattern IMPORTABLE =
      Pattern.compile(
          ".*\\.(h|hh|hpp|hxx|modulemap|apinotes|swiftmodule|swiftinterface|framework)");

  /** Bounds the walk where a link leads back to a folder above it. */
  private static final int DEEPEST = 6;

  private final Map<Path, String> systemFiles = new ConcurrentHashMap<>();
  private final Once<String, String> hashes = new Once<>();

  /** All that clang compares before it uses a cached module: the size, and the time in seconds. */
  static String sizeAndTime(Path path) {
    File file = path.toFile();
    return file.isFile() ? file.length() + "@" + file.lastModified() / 1000 : ABSENT;
  }

  /** Differs after any write, since no program can set the time of an inode's last change. */
  static String stamp(Path file) throws IOException {
    if (!Files.isRegularFile(file)) return ABSENT;
    Map<String, Object> inode = Files.readAttributes(file, "unix:ino,ctime");
    return sizeAndTime(file) + " " + inode.get("ino") + " " + inode.get("ctime");
  }

  static Instant lastChange(Path path) throws IOException {
    return Files.exists(path)
        ? ((FileTime) Files.getAttribute(path, "unix:ctime")).toInstant()
        : Instant.MIN;
  }

  String ofSystemFile(Path file) {
    return systemFiles.computeIfAbsent(file, FileStates::sizeAndTime);
  }

  String content(Path file, String stamp) throws IOException {
    if (stamp.equals(ABSENT) || !Files.isReadable(file)) return ABSENT;
    return hashes.get(file + " " + stamp, () -> new Digest().addContent(file).finish());
  }

  /** A name up to its first dot, by which libz.so can stand in for libz.a. */
  static String stem(String name) {
    int dot = name.indexOf('.', 1);
    return dot < 0 ? name : name.substring(0, dot);
  }

  /**
   * The names in a search folder that a build could find in place of what it read.
   *
   * @param stems of the files that it read, and of the folders on the way to them
   */
  static SortedSet<String> candidates(Path folder, Set<String> stems) {
    SortedSet<String> names = new TreeSet<>();
    list(folder.toFile(), "", DEEPEST, stems, names);
    return names;
  }

  static String listing(Path folder, Set<String> stems) {
    return Files.exists(folder) ? new Digest().add(candidates(folder, stems)).finish() : ABSENT;
  }

  private static void list(
      File folder, String prefix, int depth, Set<String> stems, Set<String> names) {
    for (String name : Objects.requireNonNullElse(folder.list(), new String[0])) {
      File entry = new File(folder, name);
      boolean alike = stems.contains(stem(name));
      if (alike
          || IMPORTABLE.matcher(name).matches()
          || new File(entry, "module.modulemap").exists()) names.add(prefix + name);
      if (alike && depth > 0) list(entry, prefix + name + "/", depth - 1, stems, names);
    }
  }
}

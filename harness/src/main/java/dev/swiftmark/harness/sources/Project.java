package dev.swiftmark.harness.sources;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The folder that names are typed in, and where it lies in its project. A benchmark is named by its
 * path from the project's root, however it was asked for.
 *
 * @param fromRoot the way from the root to {@code folder}
 * @param rootName what a program that is the whole root is called
 */
public record Project(Path folder, Path fromRoot, String rootName) {
  private static final List<String> MARKS = List.of("swiftmark.toml", "Package.swift");

  /** The root is the nearest folder with one of the marks, and else this one. */
  public static Project around(Path given) {
    Path folder = given.toAbsolutePath().normalize();
    Path root =
        Stream.iterate(folder, Objects::nonNull, Path::getParent)
            .filter(
                above -> MARKS.stream().anyMatch(mark -> Files.isRegularFile(above.resolve(mark))))
            .findFirst()
            .orElse(folder);
    return new Project(folder, root.relativize(folder), String.valueOf(root.getFileName()));
  }

  /** The same place in another copy of the project. */
  public Project copiedTo(Path otherFolder) {
    return new Project(otherFolder, fromRoot, rootName);
  }

  public Path root() {
    return folder.resolve(fromRoot.relativize(Path.of(""))).normalize();
  }

  public Path resolve(String name) {
    return folder.resolve(name).normalize();
  }

  /** What the names in a folder begin with. It is empty for the root. */
  public String prefixOf(Path path) throws IOException {
    Optional<String> inside = pathFromRoot(folder, path);
    // A path can reach the project by way of a link, as /tmp does on a Mac.
    Path parent = path.getParent();
    if (inside.isEmpty() && parent != null && Files.exists(parent))
      inside =
          pathFromRoot(
              folder.toRealPath(),
              Files.isDirectory(path)
                  ? path.toRealPath()
                  : parent.toRealPath().resolve(path.getFileName()));
    return inside.orElse(String.valueOf(path.getFileName()));
  }

  /** A file or a folder outside the project has its own name. */
  public String nameOf(Path path) throws IOException {
    String name = prefixOf(path);
    if (SourceFiles.isSwift(path)) return SourceFiles.stem(Path.of(name));
    return name.isEmpty() ? rootName : name;
  }

  /** What the names of the programs in this file or folder begin with, given as a user types it. */
  public String prefixOfTyped(String typed) throws IOException {
    Path path = resolve(typed);
    return SourceFiles.isSwift(path) ? nameOf(path) : prefixOf(path);
  }

  /** What to type here for the program of that name. A built-in one or a product is its name. */
  public String pathOf(String program) {
    for (String ending : List.of(".swift", "")) {
      File file = new File(root().toFile(), program + ending);
      if (file.exists()) return folder.relativize(file.toPath()).toString();
    }
    return program;
  }

  public static String join(String prefix, Object name) {
    return prefix.isEmpty() ? name.toString() : prefix + "/" + name;
  }

  private Optional<String> pathFromRoot(Path start, Path path) {
    Path relative = fromRoot.resolve(start.relativize(path)).normalize();
    return relative.startsWith("..") ? Optional.empty() : Optional.of(relative.toString());
  }
}

package dev.swiftmark.harness.sources;

import dev.swiftmark.targets.build.CFiles;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the C and assembly files that are built with a folder's Swift. */
final class CFilesOnDisk {
  private static final Pattern CALLABLE_FROM_C = Pattern.compile("@(c|_cdecl|_silgen_name)\\b");

  private CFilesOnDisk() {}

  /** Whether the folder's program begins in C, and calls the Swift from there. */
  static boolean holdTheEntryPoint(Path folder) throws IOException {
    boolean hasMain = false;
    for (Path file : SourceFiles.visible(folder))
      hasMain |=
          file.toString().endsWith(".c")
              && Files.isRegularFile(file)
              && CFiles.definesMain(SourceFiles.content(file));
    if (!hasMain) return false;
    Sources swift = SourceFiles.read(folder, SourceFiles.under(folder));
    return !swift.hasEntryPoint() && swift.mentions(CALLABLE_FROM_C);
  }

  /**
   * Returns the Swift files with the others of their folder.
   *
   * @param root where the paths within the program begin
   * @param isOwn false for the files of another module
   */
  static Sources addTo(Sources swift, Path root, Path folder, Predicate<Path> isOwn)
      throws IOException {
    Map<String, List<Path>> byName =
        SourceFiles.under(folder, file -> !SourceFiles.isSwift(file) && Files.isRegularFile(file))
            .stream()
            .filter(file -> isOwn.test(file) && !isBuildOutput(file, folder))
            .collect(Collectors.groupingBy(file -> String.valueOf(file.getFileName())));
    Deque<Path> pending = new ArrayDeque<>();
    byName.forEach(
        (name, paths) -> {
          if (CFiles.isUnit(name) || CFiles.isHeader(name)) pending.addAll(paths);
        });
    boolean takesMain = !swift.hasEntryPoint() && swift.mentions(CALLABLE_FROM_C);
    Map<String, Content> files = new HashMap<>(swift.files());
    while (!pending.isEmpty()) {
      Path file = pending.pop();
      String name = root.relativize(file).toString();
      if (files.containsKey(name)) continue;
      Content content = SourceFiles.content(file);
      // A second entry point is another program's, such as a tool or a version in C to compare
      // with.
      if (!takesMain && name.endsWith(".c") && CFiles.definesMain(content)) continue;
      files.put(name, content);
      CFiles.includedBy(content)
          .forEach(each -> pending.addAll(byName.getOrDefault(each, List.of())));
    }
    return new Sources(files);
  }

  /** CMake and Meson leave C files of their own in the folders that they build in. */
  private static boolean isBuildOutput(Path file, Path top) {
    return Stream.iterate(
            file.getParent(), above -> above != null && !above.equals(top), Path::getParent)
        .anyMatch(
            above ->
                above.endsWith("CMakeFiles")
                    || Files.exists(above.resolve("CMakeCache.txt"))
                    || Files.exists(above.resolve("meson-private")));
  }
}

package dev.swiftmark.harness.sources;

import dev.swiftmark.targets.build.CFiles;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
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
  private static final Pattern NAME_IN_C =
      Pattern.compile("@(?:c|_cdecl|_silgen_name)\\b(?:\\(\"?|[^{(]*?\\bfunc\\s+)(\\w+)");
  private static final String USUAL_MAIN = "main.c";

  /** The most likely entry point comes first. */
  private static final Comparator<Path> AS_ENTRY_POINT =
      Comparator.comparing((Path file) -> !file.endsWith(USUAL_MAIN))
          .thenComparingInt(Path::getNameCount);

  private CFilesOnDisk() {}

  /** Whether the folder's program begins in C, and calls the Swift from there. */
  static boolean holdTheEntryPoint(Path folder) throws IOException {
    boolean isAtTop = !mainsAmong(SourceFiles.visible(folder)).isEmpty();
    List<Path> below = isAtTop ? List.of() : inFoldersWithoutSwift(folder);
    if (!isAtTop
        && mainsAmong(below.stream().filter(file -> file.endsWith(USUAL_MAIN)).toList()).isEmpty())
      return false;
    Sources swift = SourceFiles.read(folder, SourceFiles.under(folder));
    // A folder of C among several programs can also be one of them.
    return isCalledFromC(swift) && (isAtTop || isNamedIn(below, swift));
  }

  private static boolean isCalledFromC(Sources swift) {
    return !swift.hasEntryPoint() && swift.mentions(CALLABLE_FROM_C);
  }

  /** A vendor's project has its C in src or Core/Src. A subfolder with Swift keeps its own. */
  private static List<Path> inFoldersWithoutSwift(Path folder) throws IOException {
    List<Path> files = new ArrayList<>();
    for (Path inner : SourceFiles.entries(folder)) {
      if (Files.isDirectory(inner) && SourceFiles.under(inner).isEmpty())
        files.addAll(SourceFiles.under(inner, CFilesOnDisk::isC));
    }
    return files;
  }

  private static boolean isNamedIn(List<Path> files, Sources swift) throws IOException {
    List<String> names =
        swift.files().values().stream()
            .flatMap(file -> NAME_IN_C.matcher(file.text()).results())
            .map(found -> found.group(1))
            .toList();
    for (Path file : files)
      if (names.stream().anyMatch(SourceFiles.content(file).text()::contains)) return true;
    return false;
  }

  private static boolean isC(Path file) {
    return file.toString().endsWith(".c") && Files.isRegularFile(file);
  }

  private static List<Path> mainsAmong(Collection<Path> files) throws IOException {
    List<Path> mains = new ArrayList<>();
    for (Path file : files)
      if (isC(file) && CFiles.definesMain(SourceFiles.content(file))) mains.add(file);
    return mains;
  }

  /**
   * A second entry point is another program's, such as a test, a tool or a version in C to compare
   * with. Those that are equally likely all stay, so that the linker names them.
   */
  private static List<Path> otherPrograms(Sources swift, Collection<Path> files)
      throws IOException {
    List<Path> mains = mainsAmong(files);
    if (mains.isEmpty() || !isCalledFromC(swift)) return mains;
    Path own = Collections.min(mains, AS_ENTRY_POINT);
    return mains.stream().filter(each -> AS_ENTRY_POINT.compare(each, own) > 0).toList();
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
    List<Path> otherPrograms = otherPrograms(swift, pending);
    Map<String, Content> files = new HashMap<>(swift.files());
    while (!pending.isEmpty()) {
      Path file = pending.pop();
      String name = root.relativize(file).toString();
      if (files.containsKey(name) || otherPrograms.contains(file)) continue;
      Content content = SourceFiles.content(file);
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

package dev.swiftmark.harness.sources.swiftpm;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.harness.sources.Benchmarks;
import dev.swiftmark.harness.sources.Project;
import dev.swiftmark.harness.sources.SourceFiles;
import dev.swiftmark.harness.sources.swiftpm.SharedFiles.SharedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a folder of a package holds besides targets and other packages.
 *
 * @param programs each is a file, or a folder whose files are built together
 */
record BenchmarkFolder(Path top, List<Path> programs, SharedFiles shared) {
  static final String USUAL = "Benchmarks";
  private static final String RESOURCES = "Resources";

  /**
   * Sorts the files below that folder.
   *
   * @param targets the folders of targets, which are passed over
   */
  static BenchmarkFolder read(Path top, List<Path> targets) throws IOException {
    BenchmarkFolder found =
        new BenchmarkFolder(top, new ArrayList<>(), new SharedFiles(new ArrayList<>()));
    if (!Files.isDirectory(top)) return found;
    if (!top.endsWith(USUAL)) found.add(top, targets);
    else for (Path entry : SourceFiles.intactEntries(top)) found.add(entry, targets);
    return found;
  }

  private void add(Path entry, List<Path> targets) throws IOException {
    if (targets.stream().anyMatch(entry::startsWith) || SwiftPm.isManifest(entry)) return;
    if (!Files.isDirectory(entry)) {
      SharedFile.at(entry).ifPresentOrElse(shared.all()::add, () -> programs.add(entry));
    } else if (!SwiftPackage.isIn(entry) && !SourceFiles.under(entry).isEmpty()) {
      if (targets.stream().noneMatch(target -> target.startsWith(entry))
          && Benchmarks.isOneWhole(entry)) programs.add(entry);
      else for (Path inner : SourceFiles.intactEntries(entry)) add(inner, targets);
    }
  }

  /** What is no program by itself, such as a shared file, is measured if it is named. */
  List<LooseBenchmark> benchmarks(Path named, Path root) throws IOException {
    List<Path> places = programs.stream().filter(place -> place.startsWith(named)).toList();
    if (places.isEmpty() && !named.equals(root.resolve(USUAL))) places = List.of(named);
    List<LooseBenchmark> all = new ArrayList<>();
    for (Path place : places)
      for (Benchmark alone : Benchmarks.find(List.of(place.toString()), Project.around(root)))
        all.add(new LooseBenchmark(alone, place, this, shared.neededBy(alone.sources(), place)));
    return all;
  }

  /**
   * By their paths in a bundle: the files that lie with the program at that place, and what the
   * Resources folders around it hold. Of two with one path, the nearer one wins.
   */
  Map<Path, Path> resourcesOf(Path place) throws IOException {
    Path folder = Files.isDirectory(place) ? place : requireNonNull(place.getParent());
    Map<Path, Path> found = new HashMap<>();
    for (Path entry : SourceFiles.visible(folder)) {
      boolean isAnothers =
          !folder.equals(place) && Files.isDirectory(entry) && !SourceFiles.under(entry).isEmpty();
      if (!isAnothers && !entry.endsWith(RESOURCES)) addResources(entry, folder, found);
    }
    for (Path above = folder;
        above != null && (above.equals(folder) || above.startsWith(top));
        above = above.getParent())
      addResources(above.resolve(RESOURCES), above.resolve(RESOURCES), found);
    return found;
  }

  private static void addResources(Path entry, Path base, Map<Path, Path> found)
      throws IOException {
    Predicate<Path> isResource = file -> Files.isRegularFile(file) && !SourceFiles.isSwift(file);
    for (Path file :
        Files.isDirectory(entry)
            ? SourceFiles.under(entry, isResource)
            : Stream.of(entry).filter(isResource).toList())
      found.putIfAbsent(base.relativize(file), file);
  }
}

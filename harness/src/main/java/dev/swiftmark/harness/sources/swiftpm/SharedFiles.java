package dev.swiftmark.harness.sources.swiftpm;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.sources.SourceFiles;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Declarations;
import dev.swiftmark.targets.build.Sources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The files beside a package's benchmarks that have no entry point. A benchmark gets only those
 * that it needs, so that the others can neither clash with its names nor change its figures.
 */
record SharedFiles(List<SharedFile> all) {
  record SharedFile(Path path, Content content, DeclaredNames names) {
    /** Empty for a program. One that declares nothing measures what its imports cost. */
    static Optional<SharedFile> at(Path path) throws IOException {
      Content content = SourceFiles.content(path);
      if (new Sources(Map.of(path.getFileName().toString(), content)).hasEntryPoint()
          || !Declarations.holdNoStatement(content.text())) return Optional.empty();
      return Optional.of(new SharedFile(path, content, DeclaredNames.in(content.text())))
          .filter(file -> !file.names().isEmpty());
    }
  }

  /** Those whose names the benchmark at that path uses, and those that they use in turn. */
  List<SharedFile> neededBy(Sources benchmark, Path place) {
    List<SharedFile> others = all.stream().filter(file -> !file.path().startsWith(place)).toList();
    if (others.isEmpty()) return List.of();
    Set<String> own = new HashSet<>();
    Set<String> wanted = new HashSet<>();
    for (String name : benchmark.named(".swift")) {
      own.addAll(DeclaredNames.in(benchmark.text(name)).topLevel());
      wanted.addAll(DeclaredNames.mentionedIn(benchmark.text(name)));
    }
    wanted.removeAll(own);
    Map<String, Integer> nearest = new HashMap<>();
    for (SharedFile file : others)
      file.names()
          .topLevel()
          .forEach(name -> nearest.merge(name, nearness(file, place), Math::max));
    List<SharedFile> needed = new ArrayList<>();
    for (int before = -1; before < needed.size(); ) {
      before = needed.size();
      for (SharedFile file : others) {
        if (needed.contains(file) || !isNeeded(file, place, wanted, own, nearest)) continue;
        needed.add(file);
        wanted.addAll(DeclaredNames.mentionedIn(file.content().text()));
        wanted.removeAll(own);
      }
    }
    return needed;
  }

  /**
   * Where two folders each have a file with one name in it, the nearer one has it.
   *
   * @param nearest the best nearness of a file that declares each name
   */
  private static boolean isNeeded(
      SharedFile file,
      Path place,
      Set<String> wanted,
      Set<String> own,
      Map<String, Integer> nearest) {
    DeclaredNames names = file.names();
    Predicate<String> isAnothers =
        name -> own.contains(name) || nearest.getOrDefault(name, 0) > nearness(file, place);
    if (names.topLevel().stream().anyMatch(name -> wanted.contains(name) && !isAnothers.test(name)))
      return true;
    boolean clashes = names.topLevel().stream().anyMatch(isAnothers);
    if (names.hasOperators() && !clashes) return true;
    for (Map.Entry<String, DeclaredNames.Extension> each : names.extensions().entrySet()) {
      DeclaredNames.Extension added = each.getValue();
      boolean isUsed =
          nearest.containsKey(each.getKey())
              ? wanted.contains(each.getKey()) && !clashes
              : !Collections.disjoint(added.members(), wanted)
                  || (added.addsTheUnnamed() && !clashes);
      if (isUsed) return true;
    }
    return false;
  }

  /** How many folders the two have in common. */
  private static int nearness(SharedFile file, Path place) {
    Path common = file.path();
    while (!place.startsWith(common)) common = requireNonNull(common.getParent());
    return common.getNameCount();
  }
}

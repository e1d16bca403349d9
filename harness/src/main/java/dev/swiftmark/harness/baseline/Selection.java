package dev.swiftmark.harness.baseline;

import dev.swiftmark.harness.plan.Request;
import dev.swiftmark.harness.sources.Benchmarks;
import dev.swiftmark.harness.sources.BuiltIn;
import dev.swiftmark.harness.sources.Project;
import dev.swiftmark.harness.sources.SourceFiles;
import dev.swiftmark.harness.sources.swiftpm.SwiftPackage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Which programs a command on a baseline is about. Names in it are paths from the project's root.
 */
public final class Selection {
  private final Project here;
  private final Project root;
  private final List<String> asked = new ArrayList<>();
  private final List<String> recorded = new ArrayList<>();
  private final boolean typed;

  /**
   * With nothing typed, it is all that the project declares and all that the baseline has.
   *
   * @param programs as the options and swiftmark.toml give them
   */
  public Selection(Baseline baseline, Request.Programs programs, boolean typed) throws IOException {
    this.typed = typed;
    here = programs.project();
    root = Project.around(here.root());
    for (String name : programs.names())
      asked.add(Files.exists(here.resolve(name)) ? fromRoot(name) : name);
    for (String name : baseline.benchmarks()) if (isStillThere(name)) recorded.add(name);
  }

  private String fromRoot(String name) {
    String path = root.folder().relativize(here.resolve(name)).toString();
    return path.isEmpty() ? "." : path;
  }

  private boolean isStillThere(String name) throws IOException {
    if (Benchmarks.exist(root.resolve(name), root) || BuiltIn.has(name)) return true;
    // Only a toolchain can list a package's products.
    Path manifest = root.resolve("Package.swift");
    return Files.isRegularFile(manifest)
        && SourceFiles.content(manifest).text().contains('"' + name + '"');
  }

  /** What to measure where nothing was typed, as it would be typed here. */
  public List<String> names() throws IOException {
    List<String> names = new ArrayList<>();
    for (String name : toRecord()) {
      String path = here.folder().relativize(root.resolve(name)).toString();
      names.add(!Benchmarks.exist(root.resolve(name), root) ? name : path.isEmpty() ? "." : path);
    }
    return names;
  }

  /** What the baseline had and what was asked for, without any that another includes. */
  public List<String> toRecord() throws IOException {
    List<String> all = Stream.concat(asked.stream(), recorded.stream()).distinct().toList();
    List<String> needed = new ArrayList<>();
    for (String name : all) {
      boolean isIncluded = false;
      for (String other : all) isIncluded |= includes(other, name) && !includes(name, other);
      if (!isIncluded) needed.add(name);
    }
    return needed;
  }

  /** A package includes its products and its benchmarks, and not every file below it. */
  private boolean includes(String outer, String inner) throws IOException {
    Path folder = root.resolve(outer);
    if (!root.resolve(inner).startsWith(folder)) return false;
    if (outer.equals(inner)) return true;
    if (!SwiftPackage.isIn(folder)) return Files.exists(root.resolve(inner));
    Path real = folder.toRealPath();
    return SwiftPackage.at(root.folder(), inner)
        .filter(part -> part.root().equals(real))
        .isPresent();
  }

  /** Whether a program of that name would be measured, if it were there. */
  public Predicate<String> asksFor() throws IOException {
    if (!typed) return program -> true;
    List<String> inside = new ArrayList<>();
    // A file that was named is there, so none of its programs can be gone.
    for (String name : asked)
      if (!SourceFiles.isSwift(root.resolve(name))) inside.add(root.prefixOfTyped(name));
    List<String> apart = new ArrayList<>();
    for (String name : toRecord())
      if (!asked.contains(name) && inside.stream().anyMatch(isAbove(root.prefixOfTyped(name))))
        apart.add(root.prefixOfTyped(name));
    return program ->
        inside.stream().anyMatch(isAbove(program)) && apart.stream().noneMatch(isAbove(program));
  }

  private static Predicate<String> isAbove(String name) {
    return prefix -> prefix.isEmpty() || (name + "/").startsWith(prefix + "/");
  }
}

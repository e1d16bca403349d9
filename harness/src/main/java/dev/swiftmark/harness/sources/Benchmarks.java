package dev.swiftmark.harness.sources;

import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Turns what the user named into programs. */
public final class Benchmarks {
  private Benchmarks() {}

  /** A path wins over a built-in name. */
  public static List<Benchmark> find(List<String> names, Project project) throws IOException {
    Map<String, Benchmark> found = new LinkedHashMap<>();
    for (String name : names) {
      Path path = project.resolve(name);
      List<Benchmark> named = variantAt(path, project);
      if (named.isEmpty())
        named =
            !name.isBlank() && Files.exists(path)
                ? at(path, name, project)
                : builtIn(name, project);
      for (Benchmark benchmark : named) add(found, benchmark, name);
    }
    return List.copyOf(found.values());
  }

  /** Whether the path is that of a file, a folder or a folder's variant. */
  public static boolean exist(Path path, Project project) throws IOException {
    return Files.exists(path) || !variantAt(path, project).isEmpty();
  }

  /** FOLDER/VARIANT, which wins over a module's folder of the same name. Empty for other paths. */
  private static List<Benchmark> variantAt(Path path, Project project) throws IOException {
    Path folder = path.getParent();
    if (folder == null || !BenchmarkToml.isIn(folder)) return List.of();
    String group = project.nameOf(folder);
    List<Benchmark> all = BenchmarkToml.read(folder, group);
    if (path.endsWith(BenchmarkToml.FILE)) return all;
    String name = group + "/" + path.getFileName();
    return all.stream().filter(each -> each.name().equals(name)).toList();
  }

  public static List<Benchmark> tour() throws IOException {
    List<Benchmark> tour = new ArrayList<>();
    for (String name : BuiltIn.TOUR) tour.addAll(BuiltIn.named(name));
    return tour;
  }

  /**
   * Two programs outside the project can have one name, as ../old/a.swift and ../new/a.swift do.
   * Both stay.
   */
  private static void add(Map<String, Benchmark> found, Benchmark benchmark, String given) {
    Benchmark earlier = found.putIfAbsent(benchmark.name(), benchmark);
    if (earlier == null || earlier.program().hash().equals(benchmark.program().hash())) return;
    String longer = longerName(benchmark, given);
    found.put(longer, new Benchmark(longer, benchmark.program()));
  }

  /** What a program is called where another has taken its name. */
  public static String longerName(Benchmark benchmark, String given) {
    return benchmark.name() + " (" + given + ")";
  }

  private static List<Benchmark> at(Path path, String given, Project project) throws IOException {
    if (SourceFiles.isSwift(path))
      return List.of(new Benchmark(project.nameOf(path), SourceFiles.read(path)));
    if (!Files.isDirectory(path))
      throw new UserError(given + " is not a Swift file. Name a .swift file or a folder.");
    if (SourceFiles.under(path).isEmpty())
      throw new UserError(
          "There is no .swift file in " + given + ". Name a file or another folder.");
    return inFolder(path, project.nameOf(path), project.prefixOf(path));
  }

  /**
   * A folder with one entry point is one program. In any other, each file and folder stands alone.
   */
  private static List<Benchmark> inFolder(Path folder, String name, String prefix)
      throws IOException {
    if (BenchmarkToml.isIn(folder)) return BenchmarkToml.read(folder, name);
    if (Files.exists(folder.resolve("Package.swift"))) {
      throw new UserError(
          folder + " is a SwiftPM package. Name it by itself, and not the folder around it.");
    }
    if (hasOneEntryPoint(folder)) {
      Sources swift = SourceFiles.read(folder, SourceFiles.under(folder));
      return List.of(new Benchmark(name, CFilesOnDisk.addTo(swift, folder, folder, file -> true)));
    }
    List<Benchmark> alone = new ArrayList<>();
    List<Path> entries = SourceFiles.entries(folder);
    for (Path file : entries.stream().filter(SourceFiles::isSwift).toList())
      alone.add(
          new Benchmark(
              Project.join(prefix, SourceFiles.stem(file.getFileName())), SourceFiles.read(file)));
    for (Path entry : entries) {
      String inner = Project.join(prefix, entry.getFileName());
      if (Files.isDirectory(entry)) alone.addAll(inFolder(entry, inner, inner));
    }
    return alone;
  }

  /** Whether the folder's files are built together, into one program or into its variants. */
  public static boolean isOneWhole(Path folder) throws IOException {
    return BenchmarkToml.isIn(folder) || hasOneEntryPoint(folder);
  }

  private static boolean hasOneEntryPoint(Path folder) throws IOException {
    int entryPoints = 0;
    for (Path file : SourceFiles.entries(folder))
      if (SourceFiles.isSwift(file) && SourceFiles.read(file).hasEntryPoint()) entryPoints++;
    return entryPoints == 1 || (entryPoints == 0 && CFilesOnDisk.holdTheEntryPoint(folder));
  }

  private static List<Benchmark> builtIn(String name, Project project) throws IOException {
    List<Benchmark> matching = BuiltIn.named(name);
    if (!matching.isEmpty()) return matching;
    Set<String> near = new TreeSet<>();
    Path folder = project.resolve(name).getParent();
    if (folder != null && BenchmarkToml.isIn(folder))
      BenchmarkToml.read(folder, project.nameOf(folder)).forEach(each -> near.add(each.name()));
    for (Benchmark each : BuiltIn.all())
      near.addAll(List.of(each.name(), each.name().replaceFirst("/.*", "")));
    SourceFiles.entries(project.folder())
        .forEach(entry -> near.add(entry.getFileName().toString()));
    throw new UserError(
        "There is no file, folder or built-in benchmark '%s'. Did you mean '%s'? `swiftmark list` shows the built-in ones."
            .formatted(
                name,
                near.contains(name + ".swift") ? name + ".swift" : UserError.nearest(name, near)));
  }
}

package dev.swiftmark.harness.sources;

import dev.swiftmark.harness.toml.TomlFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A folder of benchmarks with a claims.toml.
 *
 * @param name the folder's, as a benchmark's would be
 */
public record Group(String name, TomlFile claims) {
  private static final String CLAIMS = "claims.toml";

  /** The groups in and below the folder or built-in group that the user named. */
  public static List<Group> find(String given, Project project) throws IOException {
    if (given.isBlank()) return List.of();
    Path path = project.resolve(given);
    if (Files.exists(path))
      return under(path, project.nameOf(path), project.prefixOf(path), Path.of(given).normalize());
    String name = BuiltIn.normalized(given);
    return under(BuiltIn.suite().resolve(name), name, name, Path.of(name));
  }

  private static List<Group> under(Path folder, String name, String prefix, Path shown)
      throws IOException {
    List<Group> groups = new ArrayList<>();
    if (!Files.isDirectory(folder)) return groups;
    Path file = folder.resolve(CLAIMS);
    if (Files.isRegularFile(file))
      groups.add(new Group(name, TomlFile.read(file, shown.resolve(CLAIMS).toString())));
    for (Path entry : SourceFiles.entries(folder)) {
      String inner = Project.join(prefix, entry.getFileName());
      groups.addAll(under(entry, inner, inner, shown.resolve(entry.getFileName().toString())));
    }
    return groups;
  }
}

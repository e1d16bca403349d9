package dev.swiftmark.harness.sources;

import dev.swiftmark.targets.build.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds each module's files: those below its folder, but for those of a module further down. */
final class ModuleFolders {
  private final Path root;
  private final Set<Path> folders = new HashSet<>();

  /** A folder that any variant gives to a module is left out of the others in every variant. */
  ModuleFolders(Path root, Layers base, Collection<Layers> variants) {
    this.root = root;
    Stream.concat(Stream.of(base), variants.stream())
        .flatMap(variant -> ModuleTable.allOf(variant).stream())
        .forEach(table -> folders.add(folderOf(table)));
  }

  Path root() {
    return root;
  }

  Sources read(ModuleTable table) throws IOException {
    Path folder = folderOf(table);
    List<Path> inner =
        folders.stream().filter(each -> each.startsWith(folder) && !each.equals(folder)).toList();
    Predicate<Path> isOwn = file -> inner.stream().noneMatch(file::startsWith);
    List<Path> files =
        (Files.isDirectory(folder) ? SourceFiles.under(folder) : List.<Path>of())
            .stream().filter(isOwn).toList();
    if (!files.isEmpty())
      return CFilesOnDisk.addTo(SourceFiles.read(root, files), root, folder, isOwn);
    String message =
        "The module %s has no Swift file in '%s'. Add one, or set its folder."
            .formatted(table.name(), table.folder());
    throw table.settings().error("folder", message);
  }

  private Path folderOf(ModuleTable table) {
    if (table.folder().indexOf(0) < 0) {
      Path folder = root.resolve(table.folder()).normalize();
      if (folder.startsWith(root)) return folder;
    }
    throw table
        .settings()
        .error(
            "folder", "A module's folder must be within the benchmark's. Move it, or link to it.");
  }
}

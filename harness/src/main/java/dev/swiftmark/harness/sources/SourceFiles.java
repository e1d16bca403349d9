package dev.swiftmark.harness.sources;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads Swift files from disk. Builds use these snapshots, so an edit meanwhile cannot mislead. */
public final class SourceFiles {
  private static final int MOST_ENTRIES = 20_000;
  private static final long LARGEST_FILE = 32 << 20;
  private static final Pattern OTHER_KIND_OF_FILE = Pattern.compile("(?i).*\\.(?!swift$)[a-z]\\w*");

  private SourceFiles() {}

  public static boolean isSwift(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".swift") && Files.isRegularFile(file);
  }

  static String stem(Path file) {
    return file.toString().substring(0, file.toString().length() - ".swift".length());
  }

  /**
   * The Swift files and the folders in a folder, but for hidden ones such as .build. Links are
   * followed, except those that lead back up, so a walk over these entries always ends.
   */
  public static List<Path> entries(Path folder) throws IOException {
    List<Path> entries = new ArrayList<>();
    for (Path entry : visible(folder))
      if (isSwift(entry) || (Files.isDirectory(entry) && !leadsBackUp(entry))) entries.add(entry);
    return entries;
  }

  /** As {@link #entries}, but refuses a broken link that could have led to Swift files. */
  public static List<Path> intactEntries(Path folder) throws IOException {
    for (Path entry : visible(folder)) {
      if (Files.isSymbolicLink(entry)
          && !Files.exists(entry)
          && !OTHER_KIND_OF_FILE.matcher(entry.getFileName().toString()).matches()) {
        throw new UserError(
            "%s is a broken link: %s cannot be reached. Mend the link or remove it."
                .formatted(entry, Files.readSymbolicLink(entry)));
      }
    }
    return entries(folder);
  }

  public static List<Path> visible(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> !entry.getFileName().toString().startsWith("."))
          .sorted()
          .toList();
    }
  }

  /** Whether it is a link to a folder that holds any of the folders on the way to it. */
  private static boolean leadsBackUp(Path entry) throws IOException {
    if (!Files.isSymbolicLink(entry)) return false;
    Path target = entry.toRealPath();
    for (Path above = entry.toAbsolutePath().getParent(); above != null; above = above.getParent())
      if (above.toRealPath().startsWith(target)) return true;
    return false;
  }

  /** The Swift files below a folder. A folder that links lead to again gives its files once. */
  public static List<Path> under(Path folder) throws IOException {
    return under(folder, SourceFiles::isSwift);
  }

  public static List<Path> under(Path folder, Predicate<Path> isWanted) throws IOException {
    List<Path> found = new ArrayList<>(intactEntries(folder));
    for (int i = 0; i < found.size(); i++) {
      if (Files.isDirectory(found.get(i))) found.addAll(intactEntries(found.get(i)));
      if (found.size() > MOST_ENTRIES) {
        throw new UserError(
            "%s holds more than %d Swift files and folders. Name a narrower folder."
                .formatted(folder, MOST_ENTRIES));
      }
    }
    List<Path> wanted = new ArrayList<>();
    for (Path each : Stream.concat(Stream.of(folder), found.stream()).toList())
      if (Files.isDirectory(each)) visible(each).stream().filter(isWanted).forEach(wanted::add);
    Path root = folder.toRealPath();
    Map<Path, Path> byRealPlace = new HashMap<>();
    for (Path file : wanted) {
      Path place =
          requireNonNull(file.toAbsolutePath().getParent())
              .toRealPath()
              .resolve(file.getFileName());
      boolean isDirect = place.equals(root.resolve(folder.relativize(file)));
      if (isDirect || !byRealPlace.containsKey(place)) byRealPlace.put(place, file);
    }
    return byRealPlace.values().stream().sorted().toList();
  }

  static Sources read(Path file) throws IOException {
    return read(requireNonNull(file.toAbsolutePath().getParent()), List.of(file.toAbsolutePath()));
  }

  static Sources read(Path folder, List<Path> files) throws IOException {
    Map<String, Content> contents = new HashMap<>();
    for (Path file : files) {
      // swiftc knows the extension in lower case alone.
      contents.put(stem(folder.relativize(file)) + ".swift", content(file));
    }
    return new Sources(contents);
  }

  public static Content content(Path file) throws IOException {
    if (Files.size(file) <= LARGEST_FILE) return new Content(Files.readAllBytes(file));
    throw new UserError(
        "%s is larger than the limit of %d MiB for a source file."
            .formatted(file, LARGEST_FILE >> 20));
  }
}

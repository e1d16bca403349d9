package dev.swiftmark.harness.plan;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Reads Swift files from disk. Builds use these snapshots, so an edit meanwhile cannot mislead. */
public final class SourceFiles {
  private static final int MOST_ENTRIES = 20_000;
  private static final long LARGEST_FILE = 32 << 20;

  private SourceFiles() {}

  public static boolean isSwift(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".swift") && Files.isRegularFile(file);
  }

  static String stem(Path file) {
    return file.toString().substring(0, file.toString().length() - ".swift".length());
  }

  /** The Swift files and the folders in a folder, but for hidden ones such as .build. */
  public static List<Path> entries(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> !entry.getFileName().toString().startsWith("."))
          .filter(entry -> isSwift(entry) || Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS))
          .sorted()
          .toList();
    }
  }

  public static List<Path> under(Path folder) throws IOException {
    List<Path> found = new ArrayList<>(entries(folder));
    for (int i = 0; i < found.size(); i++) {
      if (Files.isDirectory(found.get(i))) found.addAll(entries(found.get(i)));
      if (found.size() > MOST_ENTRIES) {
        throw new UserError(
            "%s holds more than %d Swift files and folders. Name a narrower folder."
                .formatted(folder, MOST_ENTRIES));
      }
    }
    return found.stream().filter(SourceFiles::isSwift).sorted().toList();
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

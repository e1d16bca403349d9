package dev.swiftmark.toolchains.base;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * A folder for one process's unfinished work. What a killed process left is cleared by the next.
 */
public final class Scratch implements AutoCloseable {
  private final Path all;
  private final Path root;
  private int count;

  /** Inside the home, because the system's temporary folder often forbids running programs. */
  public Scratch(Home home) {
    all = home.root().resolve("scratch");
    root = all.resolve(ProcessHandle.current().pid() + "-" + System.nanoTime());
  }

  // The age spares the work of a process in another container, whose id means nothing here.
  private static boolean isAbandoned(Path folder) {
    String owner = folder.getFileName().toString().replaceFirst("-.*", "");
    long age = System.currentTimeMillis() - folder.toFile().lastModified();
    return owner.matches("\\d{1,18}")
        && ProcessHandle.of(Long.parseLong(owner)).isEmpty()
        && age > Duration.ofHours(1).toMillis();
  }

  public synchronized Path newFolder() throws IOException {
    if (count++ == 0) {
      try (Stream<Path> folders = Files.list(Files.createDirectories(all))) {
        folders
            .filter(Scratch::isAbandoned)
            .forEach(folder -> FileUtils.deleteQuietly(folder.toFile()));
      }
    }
    return Files.createDirectories(root.resolve(Integer.toString(count)));
  }

  @Override
  public synchronized void close() {
    if (count > 0) FileUtils.deleteQuietly(root.toFile());
  }
}

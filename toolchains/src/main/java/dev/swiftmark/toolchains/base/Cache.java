package dev.swiftmark.toolchains.base;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * What can be made again. Each folder two levels down is an entry, and is kept or removed whole.
 * Entries go only while no process is {@linkplain #use using} the cache.
 */
public record Cache(Path root) {
  /** Trimming makes some room, so that the next command need not trim again. */
  private static final double KEPT = 0.8;

  /** Not all that grows is in the tally: a compiler's module cache, or a killed build. */
  private static final Duration TALLY_LIFE = Duration.ofDays(1);

  private record Entry(Path folder, long lastUse, long bytes) {}

  public Lock use(Console console) throws IOException {
    // LLVM puts a random digit for each % in the path of a temporary file, so the folder is not
    // found.
    if (root.toString().contains("%"))
      throw new UserError(
          "The compiler cannot write into "
              + root
              + ", since its path holds a %. Set SWIFTMARK_HOME to a folder whose path has none.");
    return Lock.shared(
        lockFile(), () -> console.say("Waiting for another swiftmark that is trimming the cache."));
  }

  /** The entries that were used last are kept longest. */
  public void touch(Path entry) throws IOException {
    Files.setLastModifiedTime(entry, FileTime.from(Instant.now()));
  }

  /** Adds a new entry to the tally, which spares most commands a walk of the whole cache. */
  public void count(Path entry) throws IOException {
    Files.writeString(
        tally(), bytesOf(entry) + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  public long bytes() throws IOException {
    return entries().stream().mapToLong(Entry::bytes).sum();
  }

  /** It is left for later if another process is using the cache. */
  public void trim(long limit) throws IOException {
    if (isSurelyWithin(limit)) return;
    Optional<Lock> alone = Lock.ifFree(lockFile());
    if (alone.isEmpty()) return;
    try (Lock held = alone.get()) {
      keepAtMost((long) (KEPT * (double) limit));
    }
  }

  /** Removes every entry, and returns how many bytes that freed. */
  public long clear(Console console) throws IOException {
    try (Lock held =
        Lock.exclusive(
            lockFile(),
            () -> console.say("Waiting for another swiftmark that is using the cache."))) {
      return keepAtMost(-1);
    }
  }

  private boolean isSurelyWithin(long limit) throws IOException {
    long age = System.currentTimeMillis() - walked().toFile().lastModified();
    if (age > TALLY_LIFE.toMillis() || !Files.exists(tally())) return false;
    long sum = 0;
    for (String line : Files.readAllLines(tally(), ISO_8859_1)) sum += NumberUtils.toLong(line);
    return sum <= limit;
  }

  private long keepAtMost(long allowed) throws IOException {
    FileUtils.deleteDirectory(trash().toFile());
    List<Entry> entries = entries();
    entries.sort(Comparator.comparingLong(Entry::lastUse));
    long before = entries.stream().mapToLong(Entry::bytes).sum();
    long left = before;
    for (Entry entry : entries) {
      if (left <= allowed) break;
      // Renamed first, so that a kill leaves no entry half removed. That needs no free space.
      FileUtils.forceDelete(Files.move(entry.folder(), trash()).toFile());
      left -= entry.bytes();
    }
    Files.writeString(Files.createDirectories(root).resolve(tally()), left + "\n");
    Files.writeString(walked(), Instant.now() + "\n");
    return before - left;
  }

  private List<Entry> entries() throws IOException {
    List<Entry> entries = new ArrayList<>();
    for (Path kind : Folders.list(root)) {
      // What a link leads to is not ours to remove.
      if (Files.isSymbolicLink(kind)) continue;
      for (Path entry : Folders.list(kind))
        entries.add(new Entry(entry, entry.toFile().lastModified(), bytesOf(entry)));
    }
    return entries;
  }

  /** A file can go while another process builds. */
  private static long bytesOf(Path entry) throws IOException {
    if (!Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) return entry.toFile().length();
    long sum = 0;
    for (String name : Objects.requireNonNullElse(entry.toFile().list(), new String[0]))
      sum += bytesOf(entry.resolve(name));
    return sum;
  }

  /** Beside the cache, which a user may delete by hand. */
  private Path lockFile() throws IOException {
    return Files.createDirectories(root.resolveSibling("locks")).resolve("cache");
  }

  private Path tally() {
    return root.resolve(".tally");
  }

  private Path walked() {
    return root.resolve(".walked");
  }

  private Path trash() {
    return root.resolve(".trash");
  }
}

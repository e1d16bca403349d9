package dev.swiftmark.harness.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.targets.run.Block;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Lock;
import dev.swiftmark.toolchains.base.Once;
import dev.swiftmark.toolchains.base.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import org.apache.commons.io.function.IOPredicate;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * What a run has finished, with a line for each piece of work. The same command takes a piece up
 * after a kill, if the program and the files that it read are as they were.
 */
public final class Journal implements AutoCloseable {
  /** For a run that is not stored, or whose journal another process is using. */
  public static final Journal NONE = new Journal(null, null, () -> false);

  /** Older figures would pass for today's. */
  private static final Duration LIFE = Duration.ofHours(24);

  /**
   * One finished piece of work.
   *
   * @param work which meter ran for which subject of which cell
   * @param filesRead null where they are unknown
   * @param stamp of the program and those files
   * @param blocks those that a program listed
   */
  record Entry(
      String work,
      @Nullable List<String> filesRead,
      String stamp,
      List<Result> results,
      List<Block> blocks) {}

  private final @Nullable Path file;
  private final @Nullable Lock lock;
  private final IOSupplier<Boolean> folderIsUntouched;
  private final Map<String, Entry> earlier = new HashMap<>();
  private final ExecutorService writer = Threads.pool(1);

  private Journal(@Nullable Path file, @Nullable Lock lock, IOSupplier<Boolean> folderIsUntouched) {
    this.file = file;
    this.lock = lock;
    this.folderIsUntouched = folderIsUntouched;
  }

  /**
   * Opens the journal in a folder, and reads what an unfinished run has left there.
   *
   * @param folder one for each command
   * @param untouchedSince whether no file that a program might read was changed after that time. It
   *     is asked where a program's own files are unknown
   */
  public static Journal in(Path folder, IOPredicate<FileTime> untouchedSince, Console console)
      throws IOException {
    Optional<Lock> lock = Lock.ifFree(Files.createDirectories(folder).resolve("lock"));
    if (lock.isEmpty()) return NONE;
    Path file = folder.resolve("journal");
    Path begun = folder.resolve("begun");
    if (!Files.exists(file)
        || System.currentTimeMillis() - begun.toFile().lastModified() > LIFE.toMillis()) {
      Files.deleteIfExists(file);
      Files.writeString(begun, Instant.now() + "\n");
    }
    Once<Path, Boolean> asked = new Once<>();
    Journal journal =
        new Journal(
            file,
            lock.get(),
            () -> asked.get(begun, () -> untouchedSince.test(Files.getLastModifiedTime(begun))));
    if (Files.exists(file)) journal.read(file);
    if (!journal.earlier.isEmpty())
      console.say(
          "Taking up an unfinished run of this command. What has changed since is measured again.");
    return journal;
  }

  private void read(Path lines) throws IOException {
    for (String line : new String(Files.readAllBytes(lines), UTF_8).lines().toList()) {
      try {
        Entry entry = JsonMapper.shared().readValue(line, Entry.class);
        earlier.put(entry.work(), entry);
      } catch (JacksonException cutShortByTheKill) {
        // That piece is done again.
      }
    }
  }

  /** The program is asked for only where there is an entry to check. */
  Optional<Entry> find(String work, IOSupplier<Path> program) throws IOException {
    Entry entry = earlier.get(work);
    if (entry == null || (entry.filesRead() == null && !folderIsUntouched.get()))
      return Optional.empty();
    return stampOf(program.get(), entry.filesRead()).equals(entry.stamp())
        ? Optional.of(entry)
        : Optional.empty();
  }

  void add(
      String work,
      IOSupplier<Path> program,
      Optional<List<Path>> filesRead,
      List<Result> results,
      List<Block> blocks)
      throws IOException {
    if (file == null) return;
    List<String> files =
        filesRead.map(paths -> paths.stream().map(Path::toString).toList()).orElse(null);
    Entry entry = new Entry(work, files, stampOf(program.get(), files), results, blocks);
    // Jackson is slow to start, and measuring need not wait for it.
    writer.execute(() -> append(file, entry));
  }

  private static void append(Path file, Entry entry) {
    try {
      // The line begins with its break, so that it never joins one that a kill cut short.
      Files.writeString(
          file,
          "\n" + JsonMapper.shared().writeValueAsString(entry),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException fullDisk) {
      // The run goes on, and after a kill this piece is done again.
    }
  }

  /** Waits until all that was added is written. */
  public void flush() throws IOException {
    if (file != null) Threads.await(writer.submit(() -> null));
  }

  private static String stampOf(Path program, @Nullable List<String> files) throws IOException {
    Digest stamp = new Digest().addStamp(program);
    for (String name : files == null ? List.<String>of() : files) {
      Path file = Path.of(name);
      stamp.addStamp(Files.exists(file) ? file.toRealPath() : file);
    }
    return stamp.finish();
  }

  /** Call it once the whole run is stored, so that the next one measures afresh. */
  public void discard() throws IOException {
    flush();
    if (file != null) Files.deleteIfExists(file);
  }

  @Override
  public void close() throws IOException {
    flush();
    if (lock != null) lock.close();
  }
}

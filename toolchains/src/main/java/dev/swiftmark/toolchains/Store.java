package dev.swiftmark.toolchains;

import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.base.Lock;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOFunction;

/**
 * What swiftmark has installed, a folder each. A folder counts only once it holds its manifest,
 * which is written last and removed first. Renaming a finished folder into place would not do,
 * since a toolchain must be tried out at the path that is written into it.
 */
public final class Store implements AutoCloseable {
  private static final String MANIFEST = "swiftmark.properties";
  private static final String LOCATION = "location";

  /** Fills a folder of the store. */
  public interface Installer {
    /** Fetches the files, and returns the facts to keep about them. */
    Map<String, String> fetch(Path folder) throws IOException;

    /** Makes the files work where they are, proves it, and returns further facts. Repeatable. */
    Map<String, String> settle(Path folder) throws IOException;

    /** The disk that it can take. */
    default String room() {
      return "1.6 GB";
    }
  }

  public record Entry(Path folder, SortedMap<String, String> facts) {
    public String fact(String name) {
      return facts.getOrDefault(name, "");
    }
  }

  private final Path root;
  private final Path locks;
  private final Console console;
  private final Map<Path, Thread> installing = new ConcurrentHashMap<>();

  public Store(Home home, Console console) {
    this.root = home.store();
    this.locks = home.root().resolve("locks");
    this.console = console;
  }

  public boolean has(String name) {
    return Files.exists(root.resolve(name).resolve(MANIFEST));
  }

  /** Of what is installed, the folders whose names begin so. */
  public List<Path> folders(String prefix) throws IOException {
    return Folders.list(root).stream()
        .filter(folder -> folder.getFileName().toString().startsWith(prefix))
        .filter(folder -> Files.exists(folder.resolve(MANIFEST)))
        .toList();
  }

  /** Installs what is absent, and mends what was moved. */
  public Entry obtain(String name, Installer installer) throws IOException {
    Path folder = root.resolve(name);
    Optional<Entry> ready = read(folder).filter(Store::isInPlace);
    if (ready.isPresent())
      return new Entry(Path.of(ready.get().fact(LOCATION)), ready.get().facts());
    return locked(
        name,
        unused -> {
          Optional<Entry> present = read(folder);
          if (present.isEmpty()) return install(folder, installer);
          if (isInPlace(present.get())) return present.get();
          console.say("The store has moved; mending " + name + ".");
          // Half mended, it works nowhere: not even back where it was.
          write(folder, present.get().facts(), "");
          return settle(folder, present.get().facts(), installer);
        });
  }

  /** Returns whether it was installed. What a killed install left goes too. */
  public boolean remove(String name) throws IOException {
    return locked(
        name,
        folder -> {
          boolean installed = Files.deleteIfExists(folder.resolve(MANIFEST));
          FileUtils.deleteDirectory(folder.toFile());
          return installed;
        });
  }

  private <T> T locked(String name, IOFunction<Path, T> work) throws IOException {
    Path lock = Files.createDirectories(locks).resolve(name);
    try (Lock held =
        Lock.exclusive(
            lock,
            () -> console.say("Waiting for another swiftmark that is installing " + name + "."))) {
      return work.apply(root.resolve(name));
    }
  }

  private Entry install(Path folder, Installer installer) throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
    installing.put(folder, Thread.currentThread());
    try {
      return settle(folder, installer.fetch(Files.createDirectories(folder)), installer);
    } catch (InterruptedIOException stopped) {
      throw stopped;
    } catch (IOException failure) {
      String cause = UserError.describe(failure);
      String remedy =
          UserError.isFullDisk(failure)
              ? " It needs up to "
                  + installer.room()
                  + ": free some, or point SWIFTMARK_HOME at a larger disk."
              : "";
      throw new UserError(
          "Cannot install into " + folder + ": " + cause + ". Nothing was installed." + remedy);
    } finally {
      discardUnfinished(folder);
      installing.remove(folder);
    }
  }

  private static void discardUnfinished(Path folder) {
    if (!Files.exists(folder.resolve(MANIFEST))) FileUtils.deleteQuietly(folder.toFile());
  }

  /** Ends the installs that are under way, so that Ctrl-C leaves nothing unverified. */
  @Override
  public void close() {
    installing.values().forEach(Thread::interrupt);
    // One that waits for the network does not notice, but then it writes nothing either.
    for (int waits = 0; waits < 100 && !installing.isEmpty(); waits++)
      LockSupport.parkNanos(20_000_000);
    installing.keySet().forEach(Store::discardUnfinished);
  }

  private static Entry settle(Path folder, Map<String, String> fetched, Installer installer)
      throws IOException {
    SortedMap<String, String> facts = new TreeMap<>(fetched);
    facts.putAll(installer.settle(folder));
    write(folder, facts, folder.toString());
    return read(folder).orElseThrow();
  }

  private static void write(Path folder, Map<String, String> facts, String location)
      throws IOException {
    Properties manifest = new Properties();
    manifest.putAll(facts);
    manifest.put(LOCATION, location);
    Path draft = folder.resolve(MANIFEST + ".draft");
    try (Writer writer = Files.newBufferedWriter(draft)) {
      manifest.store(writer, null);
    }
    Files.move(draft, folder.resolve(MANIFEST), StandardCopyOption.ATOMIC_MOVE);
  }

  // Another spelling of the same folder, as through a link, is no move.
  private static boolean isInPlace(Entry entry) {
    try {
      return !entry.fact(LOCATION).isEmpty()
          && Files.isSameFile(Path.of(entry.fact(LOCATION)), entry.folder());
    } catch (IOException gone) {
      return false;
    }
  }

  private static Optional<Entry> read(Path folder) throws IOException {
    if (!Files.exists(folder.resolve(MANIFEST))) return Optional.empty();
    Properties manifest = new Properties();
    try (Reader reader = Files.newBufferedReader(folder.resolve(MANIFEST))) {
      manifest.load(reader);
    }
    SortedMap<String, String> facts = new TreeMap<>();
    manifest.forEach((name, value) -> facts.put(name.toString(), value.toString()));
    return Optional.of(new Entry(folder, facts));
  }
}

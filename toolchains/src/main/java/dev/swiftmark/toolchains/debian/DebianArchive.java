package dev.swiftmark.toolchains.debian;

import dev.swiftmark.toolchains.archive.Unpacker;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Scratch;
import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.download.Download;
import dev.swiftmark.toolchains.download.Downloader;
import dev.swiftmark.toolchains.host.Host;
import dev.swiftmark.toolchains.host.SearchPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Predicate;

/** Unpacks packages of Debian's archive into a folder: apt resolves, and the rest is done here. */
public final class DebianArchive {
  /** The prefix of the facts that give each package's version and hash. */
  static final String PACKAGE = "package.";

  private static final int PARALLEL_DOWNLOADS = 3;

  /**
   * What to fetch.
   *
   * @param withDependencies whether what the packages depend on comes too
   * @param wantedPackages which of all those are fetched, by name
   * @param wantedFiles which paths are unpacked
   */
  public record Order(
      String suite,
      List<String> packages,
      boolean withDependencies,
      Predicate<String> wantedPackages,
      Predicate<String> wantedFiles) {}

  private final Map<String, Apt> indexes = new HashMap<>();
  private final Scratch scratch;
  private final Host host;
  private final Console console;

  public DebianArchive(Host host, Scratch scratch, Console console) {
    this.scratch = scratch;
    this.host = host;
    this.console = console;
  }

  /** Why packages cannot be fetched on this machine, with the remedy. */
  public Optional<String> obstacle() throws IOException {
    if (SearchPath.find("apt-get").isEmpty()) {
      return Optional.of("this machine has no apt-get");
    }
    if (!Files.isReadable(Apt.keyring())) {
      return Optional.of(
          Apt.keyring() + " is missing. Run: sudo apt-get install debian-archive-keyring");
    }
    if (Mirrors.candidates(host).isEmpty()) {
      return Optional.of(
          "apt's settings name no Debian mirror. Set "
              + Mirrors.VARIABLE
              + " to the address of one");
    }
    return Optional.empty();
  }

  /**
   * Where Debian's archive cannot be used, as on Ubuntu, the machine's own has the same libraries.
   */
  boolean ownArchiveServes(boolean withDependencies) {
    return !withDependencies && SearchPath.find("apt-get").isPresent();
  }

  /** Returns the version and hash of each package, as facts for the store. */
  public Map<String, String> unpack(Order order, Path root) throws IOException {
    Optional<String> obstacle = obstacle();
    if (obstacle.isPresent() && !ownArchiveServes(order.withDependencies()))
      throw new UserError(
          "Cannot fetch Debian's packages: " + obstacle.get() + ". Or use --toolchain latest.");
    Apt apt =
        obstacle.isPresent() ? Apt.ofThisMachine(host, scratch.newFolder()) : index(order.suite());
    List<Download> downloads =
        (order.withDependencies() ? apt.resolve(order.packages()) : apt.locate(order.packages()))
            .stream()
                .filter(download -> order.wantedPackages().test(field(download, 0)))
                // The largest takes longest, so it starts first.
                .sorted(Comparator.comparingLong(Download::size).reversed())
                .toList();

    fetch(downloads, new Downloader(apt.proxies()), new Unpacker(root, order.wantedFiles()), root);

    Map<String, String> facts = new TreeMap<>();
    downloads.forEach(
        each -> facts.put(PACKAGE + field(each, 0), field(each, 1) + " " + each.sha256()));
    return facts;
  }

  /** Read once for all that one command installs. */
  private synchronized Apt index(String suite) throws IOException {
    if (!indexes.containsKey(suite)) {
      console.say("Reading Debian's index for " + suite + ".");
      Apt apt = new Apt(host, scratch.newFolder());
      apt.update(suite);
      indexes.put(suite, apt);
    }
    return indexes.get(suite);
  }

  private void fetch(List<Download> downloads, Downloader downloader, Unpacker unpacker, Path root)
      throws IOException {
    long total = downloads.stream().mapToLong(Download::size).sum();
    console.say(
        "Downloading %d packages (%d MB) into %s."
            .formatted(downloads.size(), total / 1_000_000, root));
    try (Console.Progress progress = console.bytes("Installing", total)) {
      List<Callable<Download>> jobs = new ArrayList<>();
      for (Download download : downloads) {
        jobs.add(
            () -> {
              downloader.fetch(download, progress, unpacker::unpackDeb);
              return download;
            });
      }
      Threads.all(PARALLEL_DOWNLOADS, jobs);
    }
    unpacker.link();
  }

  private static String field(Download download, int index) {
    return download.name().split("_", -1)[index];
  }
}

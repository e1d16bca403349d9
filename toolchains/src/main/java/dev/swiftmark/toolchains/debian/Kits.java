package dev.swiftmark.toolchains.debian;

import dev.swiftmark.toolchains.Store;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Once;
import dev.swiftmark.toolchains.base.Unavailable;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.download.Downloads;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds kits on this machine or in the store, and fetches the others at first use. */
public final class Kits {
  /** Stable, so that a kit is the same from one month to the next. */
  private static final String SUITE = "trixie";

  private final Store store;
  private final Host host;
  private final DebianArchive archive;
  private final Downloads downloads;
  private final Once<String, Kit.Found> found = new Once<>();

  public Kits(Store store, Host host, DebianArchive archive, Downloads downloads) {
    this.host = host;
    this.store = store;
    this.archive = archive;
    this.downloads = downloads;
  }

  /** Throws a {@link UserError} that names what to install. */
  public Kit.Found require(Kit kit) throws IOException {
    return found.get(kit.name(), () -> locate(kit));
  }

  private Kit.Found locate(Kit kit) throws IOException {
    if (!store.has(kit.name())) {
      Optional<Kit.Found> own = kit.program() ? Optional.empty() : onThisMachine(kit);
      if (own.isPresent()) return own.get();
      String needs = "It needs Debian's " + String.join(" and ", kit.packages());
      Optional<String> obstacle = archive.obstacle();
      if (obstacle.isPresent() && !archive.ownArchiveServes(kit.program()))
        throw new Unavailable(
            needs + ", or the like. Install that yourself, since " + obstacle.get() + ".");
      downloads.requireAllowed(needs);
    }
    Store.Entry entry = store.obtain(kit.name(), installer(kit));
    return new Kit.Found(entry.folder(), new Digest().add(entry.facts()).finish());
  }

  private static Optional<Kit.Found> onThisMachine(Kit kit) throws IOException {
    Kit.Found machine = new Kit.Found(Path.of("/"), "");
    Digest stamps = new Digest();
    for (String essential : kit.essential()) {
      Optional<Path> file = machine.find(essential);
      if (file.isEmpty()) return Optional.empty();
      stamps.addStamp(file.get());
    }
    return Optional.of(new Kit.Found(machine.root(), stamps.finish()));
  }

  private Store.Installer installer(Kit kit) {
    return new Store.Installer() {
      @Override
      public Map<String, String> fetch(Path folder) throws IOException {
        // A program's other dependencies serve its installation and its services.
        Predicate<String> used = name -> kit.packages().contains(name) || name.matches("z?lib.*");
        return archive.unpack(
            new DebianArchive.Order(
                SUITE, kit.packages(), kit.program(), used, kit.wanted().asMatchPredicate()),
            folder);
      }

      @Override
      public Map<String, String> settle(Path folder) throws IOException {
        Kit.Found fetched = new Kit.Found(folder, "");
        List<Path> files = new ArrayList<>();
        for (String essential : kit.essential()) files.add(fetched.get(essential));
        if (kit.program()) keepOnlyWhatLoads(fetched, files);
        return Map.of();
      }
    };
  }

  /** Also proves that the programs can start. */
  private void keepOnlyWhatLoads(Kit.Found kit, List<Path> programs) throws IOException {
    StringBuilder loaded = new StringBuilder();
    for (Path program : programs) {
      Completed listing = host.run(kit.loader().with("--list", program));
      if (!listing.succeeded())
        throw new UserError(
            "Debian's " + program.getFileName() + " cannot start here: " + listing.complaint());
      loaded.append(listing.stdout());
    }
    try (Stream<Path> files = Files.list(kit.libraries())) {
      for (Path file : files.toList()) {
        if (loaded.indexOf(
                "/" + file.getFileName().toString().replaceFirst("(-[\\d.]+)?\\.so.*", ""))
            < 0) Files.delete(file);
      }
    }
  }
}

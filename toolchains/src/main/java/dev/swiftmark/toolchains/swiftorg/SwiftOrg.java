package dev.swiftmark.toolchains.swiftorg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.toolchains.Store;
import dev.swiftmark.toolchains.Trial;
import dev.swiftmark.toolchains.archive.Unpacker;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Environment;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.download.Check;
import dev.swiftmark.toolchains.download.Downloads;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * swift.org's toolchains: those in the store, those that swiftly or a .pkg installed, and the rest.
 */
public record SwiftOrg(
    Store store, Host.ForBuilds host, Downloads downloads, Home home, Console console) {
  private static final String PREFIX = "swift-";
  private static final Pattern ARCHIVE =
      Pattern.compile("(swift-.*?(?:-RELEASE|-\\d{4}-\\d\\d-\\d\\d-[a-z]))-.*\\.(tar\\.gz|pkg)");

  /** A toolchain that is on this machine. */
  public record Found(Version version, Path root, boolean inStore) {}

  /** Newest first. Of two that are alike, the store's comes first. */
  public List<Found> present() throws IOException {
    List<Found> all = new ArrayList<>();
    for (Path folder : store.folders(PREFIX)) {
      Version.ofName(folder.getFileName().toString().substring(PREFIX.length()))
          .ifPresent(version -> all.add(new Found(version, folder, true)));
    }
    for (Path place : otherPlaces()) {
      for (Path folder : Folders.list(place)) {
        Version.ofName(folder.getFileName().toString())
            .filter(unused -> Files.isExecutable(folder.resolve("usr/bin/swiftc")))
            .ifPresent(version -> all.add(new Found(version, folder, false)));
      }
    }
    all.sort(Comparator.comparing(Found::version).reversed());
    return all;
  }

  private static List<Path> otherPlaces() throws IOException {
    Stream<Path> usual =
        HostPlatform.here().isMac()
            ? Stream.of(Environment.home(), Path.of("/"))
                .map(root -> root.resolve("Library/Developer/Toolchains"))
            : Stream.concat(
                    Environment.get("XDG_DATA_HOME").map(Path::of).stream(),
                    Stream.of(Environment.home().resolve(".local/share")))
                .map(data -> data.resolve("swiftly/toolchains"));
    return Stream.concat(Environment.get("SWIFTLY_TOOLCHAINS_DIR").map(Path::of).stream(), usual)
        .distinct()
        .toList();
  }

  /** The newest on this machine that matches, as swiftly chooses. */
  public Optional<Found> find(Version wanted) throws IOException {
    return present().stream().filter(each -> wanted.matches(each.version())).findFirst();
  }

  /** As swiftly, it takes what is here. But `latest` makes a claim, which is checked once a day. */
  public Found resolve(Version wanted, Set<SdkKind> sdks) throws IOException {
    Optional<Found> here = find(wanted);
    if (here.isEmpty()) return install(wanted, sdks);
    if (wanted.equals(Version.LATEST) && !isKnownAsLatest(here.get().version())) {
      try {
        catalog().toolchain(wanted, HostPlatform.here(), sdks);
      } catch (UserError unreachable) {
        console.say("Cannot learn whether there is a newer release. " + unreachable.getMessage());
        return chosen(wanted, here.get());
      }
      return install(wanted, sdks);
    }
    return chosen(wanted, here.get());
  }

  private Found chosen(Version wanted, Found found) {
    if (!wanted.isExact())
      console.say("%s is %s, the newest on this machine.".formatted(wanted, found.version()));
    return found;
  }

  private boolean isKnownAsLatest(Version version) throws IOException {
    return Files.exists(latestFile())
        && System.currentTimeMillis() - latestFile().toFile().lastModified()
            < Duration.ofDays(1).toMillis()
        && Files.readString(latestFile()).equals(version.toString());
  }

  private Path latestFile() {
    return home.cache().root().resolve("latest-release");
  }

  public Catalog catalog() {
    return new Catalog(Site.fromEnvironment(), downloads);
  }

  /** The newest in the catalog that matches. */
  public Found install(Version wanted, Set<SdkKind> sdks) throws IOException {
    Optional<Found> present = wanted.isExact() ? find(wanted) : Optional.empty();
    if (present.isPresent()) return present.get();
    HostPlatform platform = HostPlatform.here();
    Catalog.Listing listing = catalog().toolchain(wanted, platform, sdks);
    console.say("%s is %s, for %s.".formatted(wanted, listing.tag(), platform));
    if (wanted.equals(Version.LATEST))
      FileUtils.write(latestFile().toFile(), listing.version().toString(), UTF_8);
    return install(listing.version(), listing.address(), signatures());
  }

  /** From a file that is named and signed as swift.org's are. Keys beside it save the network. */
  public Found install(Path archive) throws IOException {
    if (!Files.isRegularFile(archive))
      throw new UserError("There is no file " + archive + ". Check the path.");
    if (find(versionOf(archive)).isPresent())
      console.say(
          "Swift "
              + versionOf(archive)
              + " is already here, so "
              + archive.getFileName()
              + " is not read.");
    Path keys = archive.resolveSibling("all-keys.asc");
    return install(
        versionOf(archive),
        archive.toUri(),
        Files.exists(keys) ? signatures().withKeyFile(keys.toUri()) : signatures());
  }

  public static boolean isArchive(Path file) {
    return file.toString().matches(".*\\.(tar\\.gz|pkg)");
  }

  public static Version versionOf(Path archive) {
    Matcher name = ARCHIVE.matcher(String.valueOf(archive.getFileName()));
    return (name.matches() ? Version.ofName(name.group(1)) : Optional.<Version>empty())
        .orElseThrow(
            () ->
                new UserError(
                    archive
                        + " must keep the name that swift.org gave it, such as"
                        + " swift-6.2.3-RELEASE-ubuntu24.04.tar.gz."));
  }

  /** Removes a toolchain with its SDKs, and returns whether it was installed. */
  public boolean remove(Version version) throws IOException {
    PublishedSdks.remove(store, version);
    return store.remove(PREFIX + version);
  }

  private Signatures signatures() {
    return Signatures.of(Site.fromEnvironment(), downloads);
  }

  private Found install(Version version, URI address, Signatures signatures) throws IOException {
    Optional<Found> present = find(version);
    if (present.isPresent()) return present.get();
    Store.Installer installer =
        new Store.Installer() {
          @Override
          public Map<String, String> fetch(Path folder) throws IOException {
            if (address.getPath().endsWith(".pkg")) unpackPackage(address, folder);
            else unpack(downloads, address, signatures.checkFor(address), folder);
            return Map.of("archive", Site.shown(address));
          }

          @Override
          public Map<String, String> settle(Path folder) throws IOException {
            Path swiftc = folder.resolve("usr/bin/swiftc");
            try {
              Trial.buildAndRun(host, swiftc, environment(), folder);
              return Map.of();
            } catch (UserError broken) {
              throw new UserError(
                  "Swift %s %s\n%s\nNothing was installed."
                      .formatted(
                          version, broken.getMessage(), HostPlatform.here().prerequisites()));
            }
          }

          @Override
          public String room() {
            return "4 GB";
          }
        };
    return new Found(version, store.obtain(PREFIX + version, installer).folder(), true);
  }

  /** What a swift.org compiler needs on this machine. */
  public Map<String, String> environment() throws IOException {
    return HostPlatform.here().isMac()
        ? Map.of("SDKROOT", new Xcode(host).sdk().toString())
        : Map.of();
  }

  /** Downloads, checks and unpacks in one pass. */
  static void unpack(Downloads downloads, URI address, Check check, Path folder)
      throws IOException {
    Unpacker unpacker = new Unpacker(folder, name -> true).withoutTopFolder();
    downloads.stream(address, check, unpacker::unpackCompressedTar);
    unpacker.link();
  }

  private void unpackPackage(URI address, Path folder) throws IOException {
    MacPackage file =
        new MacPackage(host, folder.resolve(address.getPath().replaceFirst(".*/", "")));
    Check bySystem =
        new Check() {
          @Override
          public void update(byte[] bytes, int offset, int length) {
            // pkgutil reads the saved file.
          }

          @Override
          public void verify(String name) throws IOException {
            file.verify();
          }
        };
    downloads.save(address, bySystem, folder);
    file.unpack(folder);
    Files.delete(file.file());
  }
}

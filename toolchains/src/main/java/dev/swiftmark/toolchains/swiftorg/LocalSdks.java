package dev.swiftmark.toolchains.swiftorg;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.toolchains.Store;
import dev.swiftmark.toolchains.android.Ndk;
import dev.swiftmark.toolchains.archive.Unpacker;
import dev.swiftmark.toolchains.base.Cache;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Environment;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.base.Once;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOSupplier;

/** The user's own SDK bundles: those that are named, and those that SwiftPM installed. */
public final class LocalSdks {
  private static final String INFO = "info.json";

  private final Store store;
  private final Cache cache;
  private final Console console;
  private final List<Path> places;
  private final Once<String, SdkBundle> opened = new Once<>();

  public LocalSdks(Store store, Cache cache, Console console) {
    this(store, cache, console, swiftPmsPlaces());
  }

  LocalSdks(Store store, Cache cache, Console console, List<Path> places) {
    this.store = store;
    this.cache = cache;
    this.console = console;
    this.places = places;
  }

  private static List<Path> swiftPmsPlaces() {
    return places(
        Environment.get("XDG_CONFIG_HOME").map(Path::of),
        Environment.home(),
        Path.of(System.getProperty("user.home")));
  }

  /**
   * SwiftPM takes the home folder from the password file, whatever HOME is. The two differ in many
   * containers, such as those of GitHub's jobs.
   */
  static List<Path> places(Optional<Path> configuration, Path home, Path homeOfTheAccount) {
    return Stream.concat(
            configuration.map(folder -> folder.resolve("swiftpm")).stream(),
            Stream.of(home, homeOfTheAccount)
                .flatMap(
                    each -> Stream.of(".swiftpm", "Library/org.swift.swiftpm").map(each::resolve)))
        .map(folder -> folder.resolve("swift-sdks"))
        .distinct()
        .toList();
  }

  /** What {@code --sdk} names: a bundle's folder, its archive, or the id of an installed SDK. */
  public List<SdkBundle> open(List<String> names) throws IOException {
    List<SdkBundle> bundles = new ArrayList<>();
    for (String name : names) bundles.add(opened.get(name, () -> open(name.strip())));
    return bundles;
  }

  private SdkBundle open(String name) throws IOException {
    if (name.isEmpty() || name.indexOf(0) >= 0 || name.matches("\\w+://.*"))
      throw new UserError(
          "--sdk takes a bundle's folder, its archive on this machine, or an id that `swift sdk"
              + " list` shows.");
    Path path = Path.of(name);
    // A project's folder of the same name does not hide an installed SDK.
    if (!Files.isRegularFile(path) && !Files.exists(path.resolve(INFO))) {
      Optional<SdkBundle> installed = withId(name);
      if (installed.isPresent()) return installed.get();
      if (!Files.exists(path)) throw unknown(name);
    }
    try {
      SdkBundle bundle =
          Files.isRegularFile(path) ? unpacked(path) : hashed(SdkBundle.read(rootIn(path), ""));
      requireUsable(bundle.main().isPresent(), bundle.artifacts());
      return bundle;
    } catch (UserError error) {
      throw new UserError("Cannot use the SDK " + name + ". " + error.getMessage());
    }
  }

  private Optional<SdkBundle> withId(String id) throws IOException {
    for (SdkBundle bundle : installed()) {
      for (SdkArtifact artifact : bundle.artifacts()) {
        if (!artifact.id().equals(id)) continue;
        requireUsable(artifact.kind().isPresent(), List.of(artifact));
        return Optional.of(hashed(bundle.narrowedTo(artifact)));
      }
    }
    return Optional.empty();
  }

  private UserError unknown(String name) throws IOException {
    List<String> ids =
        installed().stream()
            .flatMap(each -> each.artifacts().stream())
            .map(SdkArtifact::id)
            .toList();
    return new UserError(
        "There is no SDK '%s': it is no file or folder, and `swift sdk install` has installed %s. Name a bundle's folder, its archive, or an installed id."
            .formatted(name, ids.isEmpty() ? "none" : "only " + String.join(", ", ids)));
  }

  private static void requireUsable(boolean isUsable, List<SdkArtifact> artifacts) {
    if (isUsable) return;
    List<String> triples =
        artifacts.stream().flatMap(each -> each.triples().stream()).map(SwiftSdk::triple).toList();
    throw new UserError(
        "The SDK builds for %s. Name one for WASI without threads, for Linux with musl, or for Android."
            .formatted(triples.isEmpty() ? "no system" : String.join(", ", triples)));
  }

  /** They are not {@linkplain #hashed hashed} yet. One that is damaged is left out. */
  List<SdkBundle> installed() throws IOException {
    List<SdkBundle> bundles = new ArrayList<>();
    for (Path place : places) {
      for (Path folder : Folders.list(place)) {
        if (!Files.exists(folder.resolve(INFO))) continue;
        try {
          bundles.add(SdkBundle.read(folder.toRealPath(), ""));
        } catch (UserError damaged) {
          // Naming its folder with --sdk shows what is wrong with it.
        }
      }
    }
    return bundles;
  }

  /** An archive holds the bundle's folder, or at times only what is in that. */
  private static Path rootIn(Path folder) throws IOException {
    if (Files.exists(folder.resolve(INFO))) return folder.toRealPath();
    List<Path> inside =
        Folders.list(folder).stream().filter(each -> Files.exists(each.resolve(INFO))).toList();
    if (inside.size() == 1) return inside.get(0).toRealPath();
    throw new UserError(
        (inside.isEmpty() ? "It holds no " + INFO : "It holds several bundles")
            + ". Name one .artifactbundle, or its archive.");
  }

  /** By its contents, so that it is the same on every machine. */
  SdkBundle hashed(SdkBundle bundle) throws IOException {
    Path root = bundle.folder();
    List<Path> files = walk(root).stream().filter(each -> !isFolder(each)).toList();
    Digest stamps = new Digest();
    for (Path file : files) stamps.addStamp(file).add(file);
    IOSupplier<String> contents =
        () -> {
          Digest digest = new Digest();
          for (Path file : files) {
            digest.add(root.relativize(file));
            if (Files.isSymbolicLink(file)) digest.add(Files.readSymbolicLink(file));
            else if (Files.isRegularFile(file)) digest.addContent(file);
          }
          return digest.finish();
        };
    return bundle.at(root, remembered(stamps, contents));
  }

  private SdkBundle unpacked(Path archive) throws IOException {
    IOSupplier<String> checksum =
        () -> {
          try (InputStream bytes = Files.newInputStream(archive)) {
            return DigestUtils.sha256Hex(bytes);
          }
        };
    String hash = remembered(new Digest().addStamp(archive.toRealPath()), checksum);
    Path folder = inStore(hash.substring(0, 16), into -> unpack(archive, into));
    return SdkBundle.read(rootIn(folder), hash);
  }

  private void unpack(Path archive, Path folder) throws IOException {
    console.say("Unpacking " + archive.getFileName() + ".");
    Unpacker unpacker = new Unpacker(folder, name -> true);
    try (InputStream bytes = Files.newInputStream(archive)) {
      if (archive.toString().endsWith(".zip")) unpacker.unpackZip(archive);
      else if (archive.toString().endsWith(".tar")) unpacker.unpackTar(bytes);
      else unpacker.unpackCompressedTar(bytes);
    } catch (IOException failure) {
      if (UserError.isFullDisk(failure) || Thread.currentThread().isInterrupted()) throw failure;
      throw new UserError(
          "It is not a whole .tar.gz, .tar.xz or .zip (%s). Get the bundle again."
              .formatted(UserError.describe(failure)));
    }
    unpacker.link();
    // What is no bundle is refused here, so that the store does not keep it.
    SdkBundle.read(rootIn(folder), "");
  }

  /** Joining changes a bundle, and the user's files are not ours to change. */
  SdkBundle joined(SdkBundle bundle, Ndk ndk) throws IOException {
    String key = new Digest().add(bundle.hash()).add(ndk).finish().substring(0, 16);
    Path folder =
        inStore(
            key,
            into -> {
              Path copy = copy(bundle.folder(), into.resolve("joined.artifactbundle"));
              bundle.at(copy, "").of(SdkKind.ANDROID).get(0).triples().get(0).join(ndk);
            });
    return bundle.at(rootIn(folder), key);
  }

  private static Path copy(Path from, Path to) throws IOException {
    for (Path path : walk(from)) {
      Path place = to.resolve(from.relativize(path));
      if (isFolder(path)) Files.createDirectories(place);
      else Files.copy(path, place, LinkOption.NOFOLLOW_LINKS);
    }
    return to;
  }

  private Path inStore(String key, IOConsumer<Path> fill) throws IOException {
    Store.Installer installer =
        new Store.Installer() {
          @Override
          public Map<String, String> fetch(Path folder) throws IOException {
            fill.accept(folder);
            return Map.of();
          }

          @Override
          public Map<String, String> settle(Path folder) {
            return Map.of();
          }
        };
    return store.obtain("sdk-own-" + key, installer).folder();
  }

  /** A bundle can take a gigabyte, so it is read again only once a file's size or time changes. */
  private String remembered(Digest stamps, IOSupplier<String> hash) throws IOException {
    Path note = cache.root().resolve("sdks").resolve(stamps.finish());
    String known = Files.exists(note) ? Files.readString(note) : "";
    if (known.endsWith("\n")) return known.strip();
    String fresh = hash.get();
    Files.createDirectories(requireNonNull(note.getParent()));
    Files.writeString(note, fresh + "\n");
    return fresh;
  }

  private static boolean isFolder(Path path) {
    return Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
  }

  private static List<Path> walk(Path root) throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      return paths.sorted().toList();
    } catch (UncheckedIOException unreadable) {
      throw new UserError(
          UserError.describe(requireNonNull(unreadable.getCause())) + ". Check its permissions.");
    }
  }
}

package dev.swiftmark.toolchains.android;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.swiftmark.toolchains.Store;
import dev.swiftmark.toolchains.archive.Unpacker;
import dev.swiftmark.toolchains.base.Environment;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.base.Unavailable;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.download.Check;
import dev.swiftmark.toolchains.download.Downloads;
import dev.swiftmark.toolchains.swiftorg.Version;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Android's C libraries and headers. The compiler and the linker are the Swift toolchain's. */
public record Ndk(Path root, String revision) {
  private static final String LICENCE = "SWIFTMARK_ACCEPT_NDK_LICENSE";
  private static final String PREBUILT = "toolchains/llvm/prebuilt";

  /** The NDK that a Swift SDK's runtime was built against, with the SHA-1 that Google publishes. */
  private record Release(String name, int major, String sha1) {
    static Release of(Version swift) {
      return swift.isBefore(6, 4)
          ? new Release("r27d", 27, "22105e410cf29afcf163760cc95522b9fb981121")
          : new Release("r30", 30, "5107f898313790e449e87eee2183d9a20602dee9");
    }
  }

  /** Throws a {@link UserError} with the remedy. */
  public static Ndk obtain(Version swift, Store store, Downloads downloads) throws IOException {
    Release release = Release.of(swift);
    for (String variable : List.of("ANDROID_NDK_HOME", "ANDROID_NDK_ROOT")) {
      Optional<String> named = Environment.get(variable);
      if (named.isPresent()) return named(variable, Path.of(named.get()), release, swift);
    }
    for (Path sdk : androidSdks().toList()) {
      Optional<Ndk> found = newest(sdk.resolve("ndk"), release.major());
      if (found.isPresent()) return found.get();
    }
    String name = "android-ndk-" + release.name();
    if (!store.has(name)) {
      requireLicence(release);
      downloads.requireAllowed("It needs the NDK " + release.name());
    }
    return at(store.obtain(name, installer(name, release, downloads)).folder()).orElseThrow();
  }

  /** An SDK keeps r27 beside r27d, and Swift asks for the last of them. */
  static Optional<Ndk> newest(Path folder, int major) throws IOException {
    List<Ndk> all = new ArrayList<>();
    for (Path each : Folders.list(folder)) at(each).ifPresent(all::add);
    return all.stream()
        .filter(ndk -> ndk.major() == major)
        .max(Comparator.comparing(Ndk::revision));
  }

  static Stream<Path> androidSdks() {
    return Stream.of("ANDROID_HOME", "ANDROID_SDK_ROOT")
        .flatMap(variable -> Environment.get(variable).stream())
        .map(Path::of);
  }

  private static Ndk named(String variable, Path folder, Release release, Version swift)
      throws IOException {
    String remedy = " Point it at the NDK " + release.name() + ", or unset it.";
    Ndk ndk =
        at(folder.toAbsolutePath())
            .orElseThrow(() -> new Unavailable(variable + ", " + folder + ", is no NDK." + remedy));
    if (ndk.major() >= release.major()) return ndk;
    throw new Unavailable(
        "%s is the NDK %s, which is too old for Swift %s.%s"
            .formatted(variable, ndk.revision, swift, remedy));
  }

  private static Optional<Ndk> at(Path folder) throws IOException {
    Path file = folder.resolve("source.properties");
    if (!Files.isRegularFile(file) || Folders.list(folder.resolve(PREBUILT)).isEmpty())
      return Optional.empty();
    return Pattern.compile("Pkg\\.Revision\\s*=\\s*(\\d{1,4}\\.\\S+)")
        .matcher(new String(Files.readAllBytes(file), UTF_8))
        .results()
        .map(revision -> new Ndk(folder, revision.group(1)))
        .findFirst();
  }

  private int major() {
    return Integer.parseInt(revision.substring(0, revision.indexOf('.')));
  }

  private static void requireLicence(Release release) {
    if (Environment.get(LICENCE).filter(word -> word.matches("(?i)yes|true|1")).isPresent()) return;
    throw new Unavailable(
        "It needs the NDK %s. Set ANDROID_NDK_HOME to one, or read its licence at https://developer.android.com/studio/terms and set %s=yes to have it downloaded."
            .formatted(release.name(), LICENCE));
  }

  /** Linux's archive on any host: the parts that are kept are the same in all. */
  private static Store.Installer installer(String name, Release release, Downloads downloads) {
    return new Store.Installer() {
      @Override
      public Map<String, String> fetch(Path folder) throws IOException {
        String file = name + "-linux.zip";
        URI address =
            Environment.address("SWIFTMARK_NDK_MIRROR")
                .orElse(URI.create("https://dl.google.com/android/repository/"))
                .resolve(file);
        // A mirror can hold another build of the NDK, which only its owner can vouch for.
        String sha1 = Environment.get("SWIFTMARK_NDK_SHA1").orElse(release.sha1());
        Pattern wanted =
            Pattern.compile("source\\.properties|" + PREBUILT + "/[^/]+/(sysroot|lib/clang)/.*");
        Unpacker unpacker = new Unpacker(folder, wanted.asMatchPredicate()).withoutTopFolder();
        // A zip's links and modes are listed at its end, so it cannot be unpacked as it arrives.
        Path zip = downloads.save(address, Check.hash("SHA-1", sha1), folder);
        unpacker.unpackZip(zip);
        Files.delete(zip);
        unpacker.link();
        return Map.of("sha1", sha1);
      }

      @Override
      public Map<String, String> settle(Path folder) throws IOException {
        return Map.of(
            "revision", at(folder).orElseThrow(() -> new IOException("it holds no NDK")).revision);
      }
    };
  }

  private Path prebuilt() throws IOException {
    return Folders.list(root.resolve(PREBUILT)).get(0);
  }

  /** Makes the links that the SDK's own set-up script would. */
  public void join(Path sysroot, Path resources) throws IOException {
    Path usr = prebuilt().resolve("sysroot/usr");
    link(sysroot.resolve("usr/include"), usr.resolve("include"));
    for (Path libraries : Folders.list(usr.resolve("lib")))
      link(sysroot.resolve("usr/lib").resolve(libraries.getFileName()), libraries);
    for (Path clang : Folders.list(prebuilt().resolve("lib/clang")))
      link(resources.resolve("swift/clang"), clang);
    // The driver looks for swiftrt.o under the sysroot.
    for (Path runtime : Folders.list(resources)) {
      String[] kindAndCpu = runtime.getFileName().toString().split("-", 2);
      if (kindAndCpu.length < 2) continue;
      String start = "android/" + kindAndCpu[1] + "/swiftrt.o";
      link(sysroot.resolve("usr/lib/" + kindAndCpu[0] + "/" + start), runtime.resolve(start));
    }
  }

  private static void link(Path link, Path target) throws IOException {
    Files.createDirectories(requireNonNull(link.getParent()));
    Files.deleteIfExists(link);
    Files.createSymbolicLink(link, target);
  }
}

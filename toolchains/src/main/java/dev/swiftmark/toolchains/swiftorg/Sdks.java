package dev.swiftmark.toolchains.swiftorg;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.toolchains.Store;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.Trial;
import dev.swiftmark.toolchains.android.Ndk;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Once;
import dev.swiftmark.toolchains.base.Unavailable;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.download.Check;
import dev.swiftmark.toolchains.download.Downloads;
import dev.swiftmark.toolchains.host.Completed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Swift SDK bundles, each fetched at first use for the one compiler that can read it. */
public final class Sdks {
  /** Packages are planned for this level. Below it, Bionic hides functions that they may call. */
  public static final int ANDROID_API = 28;

  private final Store store;
  private final Downloads downloads;
  private final Once<String, List<SwiftSdk>> bundles = new Once<>();

  private final Map<String, Map<String, String>> used = new ConcurrentHashMap<>();

  public Sdks(Store store, Downloads downloads) {
    this.store = store;
    this.downloads = downloads;
  }

  /** The triples of a toolchain's bundle. Throws a {@link UserError} with the remedy. */
  public List<SwiftSdk> require(Toolchain toolchain, SdkKind kind) throws IOException {
    Version version = toolchain.official();
    if (version == null) throw unmatched(toolchain, kind);
    return bundles.get(toolchain.name() + "\n" + kind, () -> obtain(toolchain, version, kind));
  }

  /**
   * For the triple that begins with {@code cpu}: of Android's API levels, the usual one or else the
   * lowest.
   */
  public SwiftSdk require(Toolchain toolchain, SdkKind kind, String cpu) throws IOException {
    return choose(require(toolchain, kind), cpu)
        .orElseThrow(
            () ->
                new Unavailable(
                    "The %s of %s has nothing for %s. Try a newer --toolchain."
                        .formatted(kind, toolchain.name(), cpu)));
  }

  static Optional<SwiftSdk> choose(List<SwiftSdk> all, String cpu) {
    return all.stream()
        .filter(sdk -> sdk.triple().startsWith(cpu + "-"))
        .min(
            Comparator.comparing(
                    (SwiftSdk sdk) -> !sdk.triple().matches(".*android\\D*" + ANDROID_API))
                .thenComparing(SwiftSdk::triple));
  }

  /** With the tag and the hash of each bundle that it has needed so far, and the NDK's revision. */
  public Toolchain.Identity withUsed(Toolchain.Identity identity) {
    Map<String, String> packages = new TreeMap<>(identity.packages());
    packages.putAll(used.getOrDefault(identity.selector(), Map.of()));
    return new Toolchain.Identity(
        identity.selector(),
        identity.version(),
        identity.triple(),
        identity.assertions(),
        identity.origin(),
        identity.fingerprint(),
        packages);
  }

  /** The Wasm bundle can hold further artifacts: for Embedded Swift, threads and Emscripten. */
  static List<SwiftSdk> triples(Path bundle, String fingerprint) {
    Map<String, List<SwiftSdk>> artifacts = SwiftSdk.readBundle(bundle, fingerprint);
    artifacts.keySet().removeIf(id -> id.contains("_wasm-"));
    if (artifacts.size() > 1)
      throw new UserError(
          "The bundle holds several SDKs, %s, and swiftmark cannot choose. Use another mirror, or upgrade swiftmark."
              .formatted(String.join(" and ", artifacts.keySet())));
    return artifacts.values().stream().flatMap(List::stream).toList();
  }

  /** The product follows the tag after an underscore, or in early Android snapshots a hyphen. */
  static boolean isOf(Version version, String artifact) {
    return Version.ofName(artifact.replaceFirst("[_-](static-linux|wasm|android).*", ""))
        .equals(Optional.of(version));
  }

  private static UserError unmatched(Toolchain toolchain, SdkKind kind) {
    Matcher number =
        Pattern.compile("version (\\d+\\.\\d+(\\.\\d+)?)").matcher(toolchain.identity().version());
    Version same =
        (number.find() ? Version.parse(number.group(1)) : Optional.<Version>empty())
            .filter(version -> !version.isBefore(6, kind.firstMinor()))
            .orElse(Version.LATEST);
    return new Unavailable(
        "The %s fits only a swift.org compiler of its own version on this machine, which %s is not. Use --toolchain %s."
            .formatted(kind, toolchain.name(), same));
  }

  private static String prefix(Version version) {
    return "sdk-" + version + "-";
  }

  static void remove(Store store, Version version) throws IOException {
    for (Path folder : store.folders(prefix(version)))
      store.remove(folder.getFileName().toString());
  }

  private List<SwiftSdk> obtain(Toolchain toolchain, Version version, SdkKind kind)
      throws IOException {
    if (version.isBefore(6, kind.firstMinor())) {
      throw new Unavailable(
          "The %s begins with Swift 6.%d. Use --toolchain latest."
              .formatted(kind, kind.firstMinor()));
    }
    Ndk ndk = kind == SdkKind.ANDROID ? Ndk.obtain(version, store, downloads) : null;
    // Joining changes the bundle, so each NDK has a copy of its own.
    String joined = ndk == null ? "" : "-" + new Digest().add(ndk).finish().substring(0, 8);
    String name = prefix(version) + kind.id() + joined;
    if (!store.has(name)) downloads.requireAllowed("It needs the " + kind + " of " + version);
    Store.Entry entry = store.obtain(name, new Bundle(toolchain, version, kind, ndk));
    Map<String, String> facts =
        used.computeIfAbsent(toolchain.name(), unused -> new ConcurrentHashMap<>());
    facts.put(kind.id(), entry.fact("checked").strip());
    if (ndk != null) facts.put("android-ndk", ndk.revision());
    return triples(entry.folder(), entry.fact("checked") + joined);
  }

  private final class Bundle implements Store.Installer {
    private final Toolchain toolchain;
    private final Version version;
    private final SdkKind kind;
    private final @Nullable Ndk ndk;

    Bundle(Toolchain toolchain, Version version, SdkKind kind, @Nullable Ndk ndk) {
      this.toolchain = toolchain;
      this.version = version;
      this.kind = kind;
      this.ndk = ndk;
    }

    @Override
    public Map<String, String> fetch(Path folder) throws IOException {
      Site site = Site.fromEnvironment();
      Catalog.Listing listing = new Catalog(site, downloads).sdk(version, kind);
      Check check =
          listing.sha256().isEmpty()
              ? Signatures.of(site, downloads).checkFor(listing.address())
              : Check.hash("SHA-256", listing.sha256());
      SwiftOrg.unpack(downloads, listing.address(), check, folder);
      Set<String> ids = SwiftSdk.readBundle(folder, "").keySet();
      if (ids.isEmpty() || !ids.stream().allMatch(id -> isOf(version, id)))
        throw mismatch("it holds " + ids);
      return Map.of("checked", listing.tag() + " " + listing.sha256());
    }

    /** The compiler itself is the judge of whether it can read the SDK's modules. */
    @Override
    public Map<String, String> settle(Path folder) throws IOException {
      SwiftSdk sdk =
          triples(folder, "").stream()
              .findFirst()
              .orElseThrow(() -> mismatch("it lists no target"));
      if (ndk != null) ndk.join(sdk.sysroot(), requireNonNull(sdk.resources().getParent()));
      Completed trial = Trial.typecheck(toolchain, sdk.swiftFlags(false), folder);
      if (!trial.succeeded()) throw mismatch(trial.complaint());
      return Map.of();
    }

    private UserError mismatch(String why) {
      return new UserError(
          "The %s that is published for %s does not fit the compiler, %s: %s\nNothing was installed. Use another mirror, or remove and install the toolchain."
              .formatted(kind, version, toolchain.identity().version(), why));
    }
  }
}

package dev.swiftmark.toolchains.swiftorg;

import dev.swiftmark.toolchains.Store;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.android.Ndk;
import dev.swiftmark.toolchains.base.Cache;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Unavailable;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.download.Check;
import dev.swiftmark.toolchains.download.Downloads;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** swift.org's bundles, each fetched at first use for the compiler of its own version. */
record PublishedSdks(Store store, Downloads downloads, Cache cache) {
  /**
   * The catalog cannot be reached or lists no such bundle, as opposed to a download that is bad.
   */
  static final class NotOffered extends UserError {
    /** A bundle that does not exist is unsupported, and a catalog that is down is a failure. */
    final UserError original;

    NotOffered(UserError original) {
      super(original.getMessage());
      this.original = original;
    }
  }

  private static String prefix(Version version) {
    return "sdk-" + version + "-";
  }

  static void remove(Store store, Version version) throws IOException {
    for (Path folder : store.folders(prefix(version)))
      store.remove(folder.getFileName().toString());
  }

  Sdks.Chosen obtain(Toolchain toolchain, Version version, SdkKind kind) throws IOException {
    if (version.isBefore(6, kind.firstMinor())) {
      throw new Unavailable(
          "The %s begins with Swift 6.%d. Use --toolchain latest, or name another's with --sdk."
              .formatted(kind, kind.firstMinor()));
    }
    Ndk ndk = kind == SdkKind.ANDROID ? Ndk.obtain(version, store, downloads) : null;
    // Joining changes the bundle, so each NDK has a copy of its own.
    String joined = ndk == null ? "" : "-" + new Digest().add(ndk).finish().substring(0, 8);
    String name = prefix(version) + kind.id() + joined;
    if (!store.has(name)) downloads.requireAllowed("It needs the " + kind + " of " + version);
    Store.Entry entry = store.obtain(name, new Installer(toolchain, version, kind, ndk, this));
    String checked = entry.fact("checked");
    return new Sdks.Chosen(SdkBundle.read(entry.folder(), checked + joined), checked.strip(), ndk);
  }

  private record Installer(
      Toolchain toolchain, Version version, SdkKind kind, @Nullable Ndk ndk, PublishedSdks from)
      implements Store.Installer {
    @Override
    public Map<String, String> fetch(Path folder) throws IOException {
      Site site = Site.fromEnvironment();
      Catalog.Listing listing;
      try {
        listing = new Catalog(site, from.downloads).sdk(version, kind);
      } catch (UserError absent) {
        throw new NotOffered(absent);
      }
      Check check =
          listing.sha256().isEmpty()
              ? Signatures.of(site, from.downloads).checkFor(listing.address())
              : Check.hash("SHA-256", listing.sha256());
      SwiftOrg.unpack(from.downloads, listing.address(), check, folder);
      Set<String> ids = SwiftSdk.readBundle(folder, "").keySet();
      if (ids.isEmpty() || !ids.stream().allMatch(id -> Sdks.isOf(version, id)))
        throw mismatch("it holds " + ids);
      return Map.of("checked", listing.tag() + " " + listing.sha256());
    }

    @Override
    public Map<String, String> settle(Path folder) throws IOException {
      // The hash is new each time, so that no earlier trial at this path is taken for this one's.
      List<SdkArtifact> artifacts = SdkBundle.read(folder, "new " + System.nanoTime()).of(kind);
      if (artifacts.isEmpty()) throw mismatch("it lists no target");
      if (ndk != null) artifacts.get(0).triples().get(0).join(ndk);
      Optional<String> complaint = new SdkFit(toolchain, artifacts.get(0)).complaint(from.cache);
      if (complaint.isPresent()) throw mismatch(complaint.get());
      return Map.of();
    }

    private UserError mismatch(String why) {
      return new UserError(
          "The %s that is published for %s does not fit the compiler, %s: %s\nNothing was installed. Use another mirror, or remove and install the toolchain."
              .formatted(kind, version, toolchain.identity().version(), why));
    }
  }
}

package dev.swiftmark.toolchains.swiftorg;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.toolchains.Store;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.android.Ndk;
import dev.swiftmark.toolchains.base.Cache;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Once;
import dev.swiftmark.toolchains.base.Unavailable;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.download.Downloads;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the SDK bundle that a toolchain builds with: one that the user named, or else one that
 * SwiftPM installed, or else swift.org's.
 */
public final class Sdks {
  /** Packages are planned for this level. Below it, Bionic hides functions that they may call. */
  public static final int ANDROID_API = 28;

  /**
   * A bundle that is ready to build with.
   *
   * @param identity what a run file records
   * @param ndk the one that swiftmark joined it to
   */
  record Chosen(SdkBundle bundle, String identity, @Nullable Ndk ndk) {}

  private enum Library {
    FULL,
    EMBEDDED;

    boolean isIn(SdkBundle bundle, SdkKind kind) {
      return bundle.of(kind).stream().anyMatch(each -> each.isEmbedded() == (this == EMBEDDED));
    }
  }

  private record Need(String toolchain, List<SdkBundle> named, SdkKind kind, Library library) {}

  /** The compiler cannot read what the user named. */
  private static final class Misfit extends UserError {
    Misfit(String message) {
      super(message);
    }
  }

  private final LocalSdks local;
  private final PublishedSdks published;
  private final Console console;
  private final Once<Need, Optional<Chosen>> own = new Once<>();
  private final Once<String, Chosen> fetched = new Once<>();
  private final Map<String, Map<String, String>> used = new ConcurrentHashMap<>();
  private final Set<String> said = ConcurrentHashMap.newKeySet();

  public Sdks(LocalSdks local, Store store, Downloads downloads, Cache cache, Console console) {
    this.local = local;
    this.published = new PublishedSdks(store, downloads, cache);
    this.console = console;
  }

  public LocalSdks local() {
    return local;
  }

  /** Refuses the SDKs that were named for these kinds, if the compiler can read none of them. */
  public void requireNamedToFit(Toolchain toolchain, Set<SdkKind> kinds) throws IOException {
    for (SdkKind kind : kinds) {
      if (named(toolchain, kind).isEmpty()) continue;
      try {
        ownOrMisfit(toolchain, kind, Library.FULL);
      } catch (Misfit misfit) {
        throw misfit;
      } catch (UserError lacking) {
        // Such as an NDK. The cells that need it say so, and the others go on.
      }
    }
  }

  /** The triples with the full standard library. Throws a {@link UserError} with the remedy. */
  public List<SwiftSdk> require(Toolchain toolchain, SdkKind kind) throws IOException {
    Optional<Chosen> usersOwn = own(toolchain, kind, Library.FULL);
    Chosen chosen;
    try {
      chosen = usersOwn.isPresent() ? usersOwn.get() : fetched(toolchain, kind);
    } catch (PublishedSdks.NotOffered absent) {
      throw absent.original;
    }
    Optional<SdkArtifact> full = chosen.bundle().full(kind);
    if (full.isEmpty() || !full.get().triples().get(0).hasSwift())
      throw new Unavailable(
          "The SDK %s lacks the full standard library. Name another with --sdk."
              .formatted(chosen.bundle().of(kind).get(0).id()));
    use(toolchain, kind, chosen);
    return full.get().triples();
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
                    "The %s of %s has nothing for %s. Try another --sdk, or a newer --toolchain."
                        .formatted(kind, toolchain.name(), cpu)));
  }

  /**
   * The Wasm bundle's Embedded variant, or where it has none, the full one for its C library. It is
   * empty where the toolchain's own Embedded library must do, on another C library.
   */
  public Optional<SwiftSdk> forEmbeddedWasm(Toolchain toolchain) throws IOException {
    SdkKind kind = SdkKind.WASM;
    boolean wantsABundle = toolchain.official() != null || !named(toolchain, kind).isEmpty();
    Optional<Chosen> chosen = own(toolchain, kind, Library.EMBEDDED);
    if (chosen.isEmpty() && wantsABundle) {
      try {
        chosen = Optional.of(fetched(toolchain, kind));
      } catch (PublishedSdks.NotOffered absent) {
        sayOnce(
            "wasm-embedded uses the Embedded library of %s itself, since its Wasm SDK cannot be had: %s"
                .formatted(toolchain.name(), absent.getMessage()));
      }
    }
    if (chosen.isEmpty()) return Optional.empty();
    SdkBundle bundle = chosen.get().bundle();
    Optional<SdkArtifact> artifact =
        bundle.embedded(kind).or(() -> wantsABundle ? bundle.full(kind) : Optional.empty());
    if (artifact.isPresent()) use(toolchain, kind, chosen.get());
    return artifact.map(each -> each.triples().get(0));
  }

  static Optional<SwiftSdk> choose(List<SwiftSdk> all, String cpu) {
    return all.stream()
        .filter(sdk -> sdk.triple().startsWith(cpu + "-"))
        .min(
            Comparator.comparing(
                    (SwiftSdk sdk) -> !sdk.triple().matches(".*android\\D*" + ANDROID_API))
                .thenComparing(SwiftSdk::triple));
  }

  /**
   * With the name and the hash of each bundle that it has needed so far, and the NDK's revision.
   */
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

  /** The product follows the tag after an underscore, or in early Android snapshots a hyphen. */
  static boolean isOf(Version version, String artifact) {
    return Version.ofName(artifact.replaceFirst("[_-](static-linux|wasm|android).*", ""))
        .equals(Optional.of(version));
  }

  private void use(Toolchain toolchain, SdkKind kind, Chosen chosen) {
    Map<String, String> facts =
        used.computeIfAbsent(toolchain.name(), unused -> new ConcurrentHashMap<>());
    // The two Wasm targets can each have a bundle of their own.
    facts.merge(
        kind.id(),
        chosen.identity(),
        (known, added) ->
            Stream.of((known + ", " + added).split(", "))
                .distinct()
                .sorted()
                .collect(joining(", ")));
    if (chosen.ndk() != null) facts.put("android-ndk", chosen.ndk().revision());
  }

  private void sayOnce(String text) {
    if (said.add(text)) console.say(text);
  }

  private static List<SdkBundle> named(Toolchain toolchain, SdkKind kind) {
    return toolchain.sdks().stream().filter(bundle -> !bundle.of(kind).isEmpty()).toList();
  }

  /** A command that tries every toolchain, as doctor does, meets some that an SDK is not for. */
  private Optional<Chosen> own(Toolchain toolchain, SdkKind kind, Library library)
      throws IOException {
    try {
      return ownOrMisfit(toolchain, kind, library);
    } catch (Misfit misfit) {
      throw new Unavailable(misfit.getMessage());
    }
  }

  private Optional<Chosen> ownOrMisfit(Toolchain toolchain, SdkKind kind, Library library)
      throws IOException {
    if (toolchain.image().isPresent())
      throw new Unavailable(
          "The %s needs a toolchain on this machine. Use --toolchain latest.".formatted(kind));
    return own.get(
        new Need(toolchain.name(), toolchain.sdks(), kind, library),
        () ->
            named(toolchain, kind).isEmpty()
                ? firstInstalled(toolchain, kind, library)
                : Optional.of(firstNamed(toolchain, kind, library)));
  }

  /** Several can be named, one for each of a command's toolchains. */
  private Chosen firstNamed(Toolchain toolchain, SdkKind kind, Library library) throws IOException {
    List<SdkBundle> candidates = new ArrayList<>();
    for (SdkBundle bundle : named(toolchain, kind))
      if (fit(toolchain, bundle, kind).isOfTheSameVersion()) candidates.add(bundle);
    named(toolchain, kind).stream()
        .filter(each -> !candidates.contains(each))
        .forEach(candidates::add);
    candidates.sort(Comparator.comparing(each -> !library.isIn(each, kind)));
    List<String> misfits = new ArrayList<>();
    boolean mayBeDamaged = false;
    for (SdkBundle bundle : candidates) {
      SdkFit fit = fit(toolchain, bundle, kind);
      if (fit.isOfAnotherRelease()) {
        misfits.add(fit.misfit() + ".");
        continue;
      }
      Chosen chosen = prepared(toolchain, bundle, kind);
      Optional<String> complaint = complaint(toolchain, chosen, kind);
      if (complaint.isEmpty()) return chosen;
      misfits.add(fit.misfit() + ": " + complaint.get());
      mayBeDamaged |= fit.isOfTheSameVersion();
    }
    throw new Misfit(
        String.join("\n", misfits)
            + (mayBeDamaged
                ? "\n"
                    + "The versions agree, so the bundle may be damaged: get it again. If it is"
                    + " whole, use the very --toolchain that built it."
                : "\n"
                    + "Use the --toolchain that built the SDK, or the --sdk that this compiler"
                    + " built."));
  }

  private Optional<Chosen> firstInstalled(Toolchain toolchain, SdkKind kind, Library library)
      throws IOException {
    List<SdkBundle> candidates = new ArrayList<>();
    for (SdkBundle bundle : local.installed())
      if (!bundle.of(kind).isEmpty() && fit(toolchain, bundle, kind).isOfTheSameVersion())
        candidates.add(bundle);
    candidates.sort(Comparator.comparing(each -> !fit(toolchain, each, kind).isNamedForIt()));
    // Embedded Swift can make do with the C library of a full SDK, but not the other way round.
    if (library == Library.FULL) candidates.removeIf(each -> !library.isIn(each, kind));
    else candidates.sort(Comparator.comparing(each -> !library.isIn(each, kind)));
    for (SdkBundle bundle : candidates) {
      Chosen chosen = prepared(toolchain, local.hashed(bundle), kind);
      if (complaint(toolchain, chosen, kind).isPresent()) continue;
      sayOnce(
          "%s can use the SDK %s, which `swift sdk install` installed."
              .formatted(toolchain.name(), bundle.of(kind).get(0).id()));
      return Optional.of(chosen);
    }
    return Optional.empty();
  }

  private static SdkFit fit(Toolchain toolchain, SdkBundle bundle, SdkKind kind) {
    return new SdkFit(toolchain, bundle.of(kind).get(0));
  }

  private Optional<String> complaint(Toolchain toolchain, Chosen chosen, SdkKind kind)
      throws IOException {
    return fit(toolchain, chosen.bundle(), kind).complaint(published.cache());
  }

  /** An Android bundle comes without a C library, unless its owner has run its set-up script. */
  private Chosen prepared(Toolchain toolchain, SdkBundle bundle, SdkKind kind) throws IOException {
    SdkArtifact artifact = bundle.of(kind).get(0);
    String identity = artifact.id() + " " + bundle.hash();
    if (kind != SdkKind.ANDROID
        || Files.exists(artifact.triples().get(0).sysroot().resolve("usr/include")))
      return new Chosen(bundle, identity, null);
    Version swift = SdkFit.numberIn(toolchain.identity().version()).orElse(Version.LATEST);
    Ndk ndk = Ndk.obtain(swift, published.store(), published.downloads());
    return new Chosen(local.joined(bundle, ndk), identity, ndk);
  }

  private Chosen fetched(Toolchain toolchain, SdkKind kind) throws IOException {
    Version version = toolchain.official();
    if (version != null)
      return fetched.get(
          toolchain.name() + "\n" + kind, () -> published.obtain(toolchain, version, kind));
    Version same =
        SdkFit.numberIn(toolchain.identity().version())
            .filter(number -> !number.isBefore(6, kind.firstMinor()))
            .orElse(Version.LATEST);
    throw new Unavailable(
        "swift.org's %s fits only its own compiler, which %s is not. Use --toolchain %s, or name an SDK that this compiler built with --sdk."
            .formatted(kind, toolchain.name(), same));
  }
}

package dev.swiftmark.toolchains;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.toolchains.base.Environment;
import dev.swiftmark.toolchains.base.Unavailable;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.container.Containers;
import dev.swiftmark.toolchains.debian.DebianArchive;
import dev.swiftmark.toolchains.debian.DebianSwift;
import dev.swiftmark.toolchains.host.AbsentHost;
import dev.swiftmark.toolchains.host.Host;
import dev.swiftmark.toolchains.host.OsRelease;
import dev.swiftmark.toolchains.host.SearchPath;
import dev.swiftmark.toolchains.swiftorg.SdkKind;
import dev.swiftmark.toolchains.swiftorg.SwiftOrg;
import dev.swiftmark.toolchains.swiftorg.Version;
import dev.swiftmark.toolchains.swiftorg.Xcode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.input.BOMInputStream;

/** Resolves selectors to toolchains, and installs those that come from a catalog. */
public record Toolchains(
    Store store,
    Host.ForBuilds host,
    DebianArchive debian,
    SwiftOrg swiftOrg,
    Containers containers) {
  /** The toolchain to use when none is asked for, and why it is that one. */
  public record Choice(Selector selector, String reason) {}

  public static Choice defaultFor(Path folder) throws IOException {
    for (Path above = folder.toAbsolutePath(); above != null; above = above.getParent()) {
      Path file = above.resolve(".swift-version");
      if (Files.isRegularFile(file))
        return new Choice(readVersionFile(file, above), "named by " + file);
    }
    if (SearchPath.find("swiftc").isPresent())
      return new Choice(new Selector.OnPath(), "swiftc is on PATH");
    return isDebian()
        ? new Choice(Selector.SID, "the newest Swift in Debian's archive")
        : new Choice(Selector.LATEST, "swift.org's newest release");
  }

  /** What a list suggests installing. */
  public static List<Selector> offered() throws IOException {
    return isDebian() ? List.of(Selector.SID, Selector.TRIXIE) : List.of(Selector.LATEST);
  }

  private static boolean isDebian() throws IOException {
    return OsRelease.here().field("ID").equals("debian");
  }

  private static Selector readVersionFile(Path file, Path folder) throws IOException {
    try (InputStream bytes = BOMInputStream.builder().setPath(file).get()) {
      String text = new String(bytes.readNBytes(4096), UTF_8).strip();
      if (text.lines().count() != 1 || text.indexOf(0) >= 0)
        throw new UserError("It must hold one toolchain selector, such as 6.2, in UTF-8.");
      return Selector.parse(text, folder);
    } catch (UserError error) {
      throw new UserError(file + ": " + error.getMessage());
    }
  }

  /** Whether it is absent, and would be downloaded at first use. */
  public boolean awaitsDownload(Selector selector) throws IOException {
    return isInstallable(selector) && !isPresent(selector);
  }

  public static boolean isInstallable(Selector selector) {
    return selector instanceof Selector.Debian || selector instanceof Selector.Official;
  }

  /** Those that can be used without a download. */
  public List<Selector> present() throws IOException {
    Set<Selector> all = new LinkedHashSet<>();
    swiftOrg.present().forEach(found -> all.add(new Selector.Official(found.version())));
    for (Selector selector : Selector.NAMED) if (isPresent(selector)) all.add(selector);
    return List.copyOf(all);
  }

  /** Whether it can be used without a download. */
  public boolean isPresent(Selector selector) throws IOException {
    if (selector instanceof Selector.Debian suite) return store.has(suite.storeName());
    if (selector instanceof Selector.OfXcode) return SearchPath.find("xcrun").isPresent();
    if (selector instanceof Selector.OnPath) return SearchPath.find("swiftc").isPresent();
    Optional<Version> version = versionOf(selector);
    return version.isEmpty() || swiftOrg.find(version.get()).isPresent();
  }

  public Toolchain resolve(Selector selector) throws IOException {
    return resolve(selector, Set.of());
  }

  /** A snapshot is fetched to go with those SDKs. */
  public Toolchain resolve(Selector selector, Set<SdkKind> sdks) throws IOException {
    if (selector instanceof Selector.Debian suite) {
      DebianSwift swift = new DebianSwift(suite, debian, host);
      return swift.toolchain(store.obtain(suite.storeName(), swift));
    }
    if (selector instanceof Selector.Official official)
      return official(selector, swiftOrg.resolve(official.version(), sdks));
    if (selector instanceof Selector.Archive archive)
      return official(selector, swiftOrg.install(archive.path()));
    if (selector instanceof Selector.InImage image) return inImage(image);
    return unmanaged(selector);
  }

  /** As {@link #resolve}, but an image's without an engine is one whose cells are unsupported. */
  public Toolchain resolveForRun(Selector selector, Set<SdkKind> sdks) throws IOException {
    try {
      return resolve(selector, sdks);
    } catch (Unavailable lacking) {
      if (!(selector instanceof Selector.InImage)) throw lacking;
      Path none = Path.of("");
      var unknown =
          new Toolchain.Identity(
              selector.name(), "not started", "unknown-linux-gnu", false, "image", "", Map.of());
      return new Toolchain(
          new AbsentHost(lacking.getMessage()), none, none, none, none, Map.of(), null, unknown);
    }
  }

  /** As {@link #resolve}, but takes the newest that swift.org has. */
  public Toolchain update(Selector selector, Set<SdkKind> sdks) throws IOException {
    return selector instanceof Selector.Official official
        ? official(selector, swiftOrg.install(official.version(), sdks))
        : resolve(selector, sdks);
  }

  /** Returns the full name of the toolchain that was removed, or nothing if none was installed. */
  public Optional<String> remove(Selector selector) throws IOException {
    if (selector instanceof Selector.Debian suite)
      return store.remove(suite.storeName()) ? Optional.of(suite.name()) : Optional.empty();
    UserError foreign =
        new UserError(
            "swiftmark did not install '" + selector.name() + "', so it will not remove it.");
    Version wanted = versionOf(selector).orElseThrow(() -> foreign);
    List<Version> ours =
        swiftOrg.present().stream()
            .filter(found -> found.inStore() && wanted.matches(found.version()))
            .map(SwiftOrg.Found::version)
            .toList();
    if (ours.size() > 1)
      throw new UserError("'" + wanted + "' matches several: " + ours + ". Name each in full.");
    if (ours.isEmpty() && swiftOrg.find(wanted).isPresent()) throw foreign;
    Version version = ours.isEmpty() ? wanted : ours.get(0);
    return swiftOrg.remove(version) ? Optional.of(version.toString()) : Optional.empty();
  }

  private static Optional<Version> versionOf(Selector selector) {
    if (selector instanceof Selector.Official official) return Optional.of(official.version());
    return selector instanceof Selector.Archive archive
        ? Optional.of(SwiftOrg.versionOf(archive.path()))
        : Optional.empty();
  }

  private Toolchain official(Selector selector, SwiftOrg.Found found) throws IOException {
    Path swiftc = found.root().resolve("usr/bin/swiftc");
    return CompilerFacts.ask(host, swiftc, swiftOrg.environment())
        .toolchain(selector, Toolchain.Identity.SIGNED + found.version(), found.version());
  }

  private Toolchain inImage(Selector.InImage selector) throws IOException {
    return CompilerFacts.ask(containers.withTools(selector.image()), Path.of("swiftc"), Map.of())
        .toolchain(selector, "image " + selector.image(), null);
  }

  private Toolchain unmanaged(Selector selector) throws IOException {
    Path swiftc = findCompiler(selector);
    Map<String, String> environment = new TreeMap<>(swiftOrg.environment());
    for (String name : List.of("SDKROOT", "LD_LIBRARY_PATH", "DEVELOPER_DIR", "TOOLCHAINS"))
      Environment.get(name).ifPresent(value -> environment.put(name, value));
    CompilerFacts compiler = CompilerFacts.ask(host, swiftc, environment);
    String origin =
        selector instanceof Selector.AtPath
            ? "path"
            : selector instanceof Selector.OnPath ? "PATH" : "Xcode";
    return compiler.toolchain(selector, origin, compiler.officialVersion().orElse(null));
  }

  private Path findCompiler(Selector selector) throws IOException {
    if (selector instanceof Selector.OfXcode) return new Xcode(host).swiftc();
    if (!(selector instanceof Selector.AtPath given)) {
      return SearchPath.find("swiftc")
          .orElseThrow(
              () ->
                  new UserError(
                      "There is no swiftc on PATH. Put one there, or use --toolchain latest or"
                          + " debian:sid."));
    }
    return Stream.of("", "usr/bin/swiftc", "bin/swiftc", "swiftc")
        .map(given.path()::resolve)
        .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
        .findFirst()
        .orElseThrow(
            () ->
                new UserError(
                    "There is no swiftc at "
                        + given.path()
                        + ". Name a toolchain's folder, or its swiftc."));
  }
}

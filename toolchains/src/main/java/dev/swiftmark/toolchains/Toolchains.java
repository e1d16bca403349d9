package dev.swiftmark.toolchains;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.debian.DebianArchive;
import dev.swiftmark.toolchains.debian.DebianSwift;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Host;
import dev.swiftmark.toolchains.host.SearchPath;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.input.BOMInputStream;

/** Resolves selectors to toolchains, and installs those that come from a catalog. */
public final class Toolchains {
  /** The toolchain to use when none is asked for, and why it is that one. */
  public record Choice(Selector selector, String reason) {}

  private final Store store;
  private final Host host;
  private final DebianArchive debian;

  public Toolchains(Store store, Host host, DebianArchive debian) {
    this.store = store;
    this.host = host;
    this.debian = debian;
  }

  public static Choice defaultFor(Path folder) throws IOException {
    for (Path above = folder.toAbsolutePath(); above != null; above = above.getParent()) {
      Path file = above.resolve(".swift-version");
      if (Files.isRegularFile(file))
        return new Choice(readVersionFile(file, above), "named by " + file);
    }
    if (SearchPath.find("swiftc").isPresent())
      return new Choice(new Selector.OnPath(), "swiftc is on PATH");
    return new Choice(Selector.SID, "the newest Swift in Debian's archive");
  }

  private static Selector readVersionFile(Path file, Path folder) throws IOException {
    try (InputStream bytes = BOMInputStream.builder().setPath(file).get()) {
      String text = new String(bytes.readNBytes(4096), UTF_8).strip();
      if (text.lines().count() != 1 || text.indexOf(0) >= 0) {
        throw new UserError("It must hold one toolchain selector, such as debian:sid, in UTF-8.");
      }
      return Selector.parse(text, folder);
    } catch (UserError error) {
      throw new UserError(file + ": " + error.getMessage());
    }
  }

  /** Whether it can be used without a download. */
  public boolean isPresent(Selector selector) {
    if (selector instanceof Selector.Debian suite) return store.has(suite.storeName());
    return findCompiler(selector).isPresent();
  }

  public Toolchain resolve(Selector selector) throws IOException {
    if (selector instanceof Selector.Debian suite) {
      DebianSwift swift = new DebianSwift(suite, debian, host);
      return swift.toolchain(store.obtain(suite.storeName(), swift));
    }
    return external(selector, findCompiler(selector).orElseThrow(() -> noCompiler(selector)));
  }

  /** Returns whether it was installed. */
  public boolean remove(Selector selector) throws IOException {
    if (selector instanceof Selector.Debian suite) return store.remove(suite.storeName());
    throw new UserError(
        "swiftmark did not install '" + selector.name() + "', so it will not remove it.");
  }

  private static Optional<Path> findCompiler(Selector selector) {
    if (!(selector instanceof Selector.AtPath given)) return SearchPath.find("swiftc");
    return Stream.of("", "usr/bin/swiftc", "bin/swiftc", "swiftc")
        .map(given.path()::resolve)
        .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
        .findFirst();
  }

  private static UserError noCompiler(Selector selector) {
    return new UserError(
        selector instanceof Selector.AtPath given
            ? "There is no swiftc at "
                + given.path()
                + ". Name a toolchain's folder, or its swiftc."
            : "There is no swiftc on PATH. Put one there, or use --toolchain debian:sid.");
  }

  private Toolchain external(Selector selector, Path swiftc) throws IOException {
    Map<String, String> environment =
        Command.of().inheriting("SDKROOT", "LD_LIBRARY_PATH").environment();
    CompilerFacts facts = CompilerFacts.ask(host, swiftc, environment);
    Path bin = facts.resources().resolve("../../bin").normalize();
    // A proxy such as swiftly's picks a compiler by the current folder, and builds run in another.
    boolean proxy = swiftc.toRealPath().endsWith("swiftly");
    Digest fingerprint = new Digest().add(facts.version()).add(environment);
    for (Path part :
        List.of(
            swiftc,
            bin.resolve("swift-frontend"),
            facts.clang(),
            facts.resources().resolve("linux/libswiftCore.so"))) {
      fingerprint.addStamp(part);
    }
    String origin = selector instanceof Selector.OnPath ? "PATH" : "path";
    return new Toolchain(
        Path.of(swiftc.toString().replaceFirst("(?<=.)(/usr)?(/bin)?/[^/]+$", "")),
        proxy ? bin.resolve("swiftc") : swiftc,
        facts.clang(),
        facts.resources(),
        environment,
        new Toolchain.Identity(
            selector.name(),
            facts.version(),
            facts.triple(),
            facts.assertions(),
            origin,
            fingerprint.finish(),
            Map.of()));
  }
}

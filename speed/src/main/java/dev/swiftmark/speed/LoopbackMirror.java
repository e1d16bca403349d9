package dev.swiftmark.speed;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Hardware;
import dev.swiftmark.toolchains.host.Host;
import dev.swiftmark.toolchains.host.LocalHost;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import tools.jackson.databind.json.JsonMapper;

/** A mirror of swift.org on this machine, which signs with gpg. The tests use it too. */
public final class LoopbackMirror implements AutoCloseable {
  private static final String PLATFORM = "ubuntu24.04";

  private final Host host = new LocalHost(Console.silent());
  private final Path folder;
  private final HttpServer server;
  private final String fingerprint;
  private final Map<String, List<Map<String, Object>>> releases = new LinkedHashMap<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private volatile double bytesPerSecond = Double.POSITIVE_INFINITY;

  public LoopbackMirror(Path folder) throws IOException {
    this.folder = folder;
    Files.createDirectories(folder.resolve("keys"));
    Files.createDirectories(folder.resolve("gpg"));
    run(gpg("--passphrase", "", "--quick-generate-key", "Mirror", "rsa2048", "sign"));
    run(gpg("--armor", "--output", folder.resolve("keys/all-keys.asc"), "--export"));
    fingerprint =
        run(gpg("--with-colons", "--list-keys")).replaceFirst("(?s).*fpr:+(\\w+):.*", "$1");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::serve);
    server.setExecutor(Threads.UNBOUNDED);
    server.start();
  }

  /** What points swiftmark at it. */
  public Map<String, String> environment() {
    return Map.of(
        "SWIFTMARK_SWIFT_ORG", address(folder),
        "SWIFTMARK_SWIFT_ORG_FINGERPRINTS", fingerprint,
        "SWIFTMARK_PLATFORM", PLATFORM);
  }

  public String address(Path file) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + folder.relativize(file);
  }

  /** The paths that were asked for. */
  public List<String> requests() {
    return requests;
  }

  /** Lists a release, and returns where its archive belongs. */
  public Path toolchain(String version) throws IOException {
    String arm = Hardware.ARCHITECTURE.equals("x86_64") ? "" : "-" + Hardware.ARCHITECTURE;
    list(version, Map.of("name", "Ubuntu 24.04", "platform", "Linux"));
    return place(version, "ubuntu2404" + arm, "-" + PLATFORM + arm + ".tar.gz");
  }

  public Path place(String version, String product, String suffix) {
    String tag = tag(version);
    return folder.resolve(Path.of(tag.toLowerCase(Locale.ROOT), product, tag, tag + suffix));
  }

  /** In place of any entry for the same platform. */
  public void list(String version, Map<String, Object> platform) throws IOException {
    List<Map<String, Object>> platforms =
        releases.computeIfAbsent(version, key -> new ArrayList<>());
    platforms.removeIf(each -> Objects.equals(each.get("platform"), platform.get("platform")));
    platforms.add(platform);
    List<Object> all = new ArrayList<>();
    releases.forEach(
        (name, each) -> all.add(Map.of("name", name, "tag", tag(name), "platforms", each)));
    JsonMapper.shared()
        .writeValue(
            Files.createDirectories(folder.resolve("api/v1/install")).resolve("releases.json"),
            all);
  }

  public static String tag(String version) {
    return "swift-" + version + "-RELEASE";
  }

  /** Packs a Debian toolchain's own files in swift.org's layout. They still need its C library. */
  public Path publish(String version, Path debianRoot, Predicate<String> wanted, int compression)
      throws IOException {
    Path file = toolchain(version);
    try (Tarball archive = new Tarball(file, tag(version) + "-" + PLATFORM, compression)) {
      archive.copy("usr", debianRoot.resolve("usr/libexec/swift"), wanted);
    }
    return sign(file);
  }

  public Path sign(Path file) throws IOException {
    run(gpg("--yes", "--output", file + ".sig", "--detach-sign", file));
    return file;
  }

  Command gpg(Object... words) {
    return Command.of("gpg", "--batch", "--homedir", folder.resolve("gpg"))
        .with(words)
        .inheriting("PATH");
  }

  public void limitTo(double newBytesPerSecond) {
    bytesPerSecond = newBytesPerSecond;
  }

  private String run(Command command) throws IOException {
    Completed outcome = host.run(command);
    if (!outcome.succeeded()) throw new IOException("gpg failed: " + outcome.complaint());
    return outcome.stdout();
  }

  private void serve(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    requests.add(path);
    Path file = folder.resolve("." + path).normalize();
    try (exchange) {
      boolean found = file.startsWith(folder) && Files.isRegularFile(file);
      exchange.sendResponseHeaders(found ? 200 : 404, found ? Files.size(file) : -1);
      if (found) send(file, exchange.getResponseBody());
    }
  }

  /** As a real link, it does not make up for time in which the client was not reading. */
  private void send(Path file, OutputStream client) throws IOException {
    long due = System.nanoTime();
    try (InputStream bytes = Files.newInputStream(file)) {
      for (byte[] part = bytes.readNBytes(1 << 16);
          part.length > 0;
          part = bytes.readNBytes(1 << 16)) {
        due =
            Math.max(due, System.nanoTime() - 10_000_000)
                + (long) (part.length * 1e9 / bytesPerSecond);
        Threads.sleep(Math.max(0, due - System.nanoTime()) / 1_000_000);
        client.write(part);
      }
    }
  }

  @Override
  public void close() throws IOException {
    server.stop(0);
    host.run(
        Command.of("gpgconf", "--homedir", folder.resolve("gpg"), "--kill", "all")
            .inheriting("PATH"));
  }
}

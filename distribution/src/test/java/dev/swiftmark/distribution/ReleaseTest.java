package dev.swiftmark.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.swiftmark.speed.Tarball;
import dev.swiftmark.testing.Needs;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.LocalHost;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The scripts of a release, with small stand-ins for its archives on a loopback server. */
class ReleaseTest {
  private static final Path SCRIPTS = Path.of("release").toAbsolutePath();
  private static final List<String> PLATFORMS =
      List.of("linux-x86_64", "linux-aarch64", "macos-x86_64", "macos-aarch64");
  private static final String HERE = " " + StandaloneArchive.PLATFORM + "\n";

  @TempDir Path folder;
  private HttpServer server;
  private volatile boolean cutsArchives;

  @BeforeEach
  void start() throws IOException {
    Needs.programs("curl", "shasum");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::serve);
    server.start();
    Files.createDirectory(folder.resolve("my home"));
    publish("1.0.0", "echo");
  }

  @AfterEach
  void stop() {
    if (server != null) server.stop(0);
  }

  private void serve(HttpExchange exchange) throws IOException {
    Path file = folder.resolve("." + exchange.getRequestURI().getPath());
    try (exchange) {
      if (!Files.exists(file)) {
        exchange.sendResponseHeaders(404, -1);
        return;
      }
      byte[] bytes = Files.readAllBytes(file);
      boolean isCut = cutsArchives && file.toString().endsWith(".tar.gz");
      exchange.sendResponseHeaders(200, bytes.length);
      exchange.getResponseBody().write(bytes, 0, isCut ? bytes.length / 2 : bytes.length);
      exchange.getResponseBody().flush();
    }
  }

  private Path release(String version) {
    return folder.resolve("team/swiftmark/releases/download/v" + version);
  }

  private Path archive(String version, String platform) {
    return release(version).resolve("swiftmark-%s-%s.tar.gz".formatted(version, platform));
  }

  /** Each archive's swiftmark gives its version and its platform to the command. */
  private void publish(String version, String command) throws IOException {
    for (String platform : PLATFORMS) {
      String top = "swiftmark-%s-%s".formatted(version, platform);
      try (var tar = new Tarball(archive(version, platform), top, Deflater.BEST_SPEED)) {
        tar.script("bin/swiftmark", "#!/bin/sh\n%s %s %s\n".formatted(command, version, platform));
        tar.script("share/man/man1/swiftmark.1", version);
      }
    }
    Files.writeString(release(version).resolve("swiftmark-" + version + ".tar.gz"), "plain");
    output(
        "\"$SCRIPTS/complete\" '%s' %s \"$GITHUB_SERVER_URL/team/swiftmark\""
            .formatted(release(version), version));
  }

  private Completed shell(String script) throws IOException {
    try (var host = new LocalHost(Console.silent())) {
      return host.run(
          Command.of("sh", "-c", "cd \"$FOLDER\" && export HOME=\"$PWD/my home\" && " + script)
              .withEnvironment(
                  Map.of(
                      "FOLDER",
                      folder.toString(),
                      "SCRIPTS",
                      SCRIPTS.toString(),
                      "no_proxy",
                      "127.0.0.1",
                      "SWIFTMARK_RELEASES",
                      "",
                      "GITHUB_SERVER_URL",
                      "http://127.0.0.1:" + server.getAddress().getPort())));
    }
  }

  private String output(String script) throws IOException {
    Completed done = shell(script);
    assertThat(done.succeeded()).as(done.stderr()).isTrue();
    return done.stdout();
  }

  /** The script comes through a pipe, as in the manual. */
  private String installing(String version) {
    return "cat '%s/install.sh' | sh".formatted(release(version));
  }

  private String installedVersion() throws IOException {
    return output("~/.local/bin/swiftmark");
  }

  private List<String> installs() throws IOException {
    return output("ls -A ~/.local/lib/swiftmark")
        .lines()
        .map(name -> name.replaceFirst("\\.\\w{6}$", ""))
        .toList();
  }

  @Test
  void anUpgradeSwitchesTheCommandAndKeepsOnlyTheInstallBefore() throws IOException {
    assertThat(output(installing("1.0.0"))).contains("Installed swiftmark 1.0.0", "PATH");
    assertThat(installedVersion()).isEqualTo("1.0.0" + HERE);

    publish("1.1.0", "echo");
    output(installing("1.1.0"));
    assertThat(installedVersion()).isEqualTo("1.1.0" + HERE);
    assertThat(output("cat ~/.local/share/man/man1/swiftmark.1")).isEqualTo("1.1.0");
    assertThat(installs()).containsExactly("1.0.0", "1.1.0", "previous");

    output(installing("1.0.0") + " -s -- --version v1.1.0");
    assertThat(installedVersion()).isEqualTo("1.1.0" + HERE);
    assertThat(installs()).containsExactly("1.1.0", "1.1.0", "previous");
  }

  @Test
  void aFailedUpgradeSaysWhyAndChangesNothing() throws IOException {
    output(installing("1.0.0"));
    publish("1.1.0", "false");
    assertRefused(installing("1.1.0"), "does not start here");
    assertRefused(installing("1.1.0") + " -s -- --version 9.9.9", "Cannot download");
    assertRefused(installing("1.1.0") + " -s -- --version ../1.1.0", "Name a release");

    cutsArchives = true;
    assertRefused(installing("1.1.0"), "Cannot download");

    cutsArchives = false;
    Path archive = archive("1.1.0", StandaloneArchive.PLATFORM);
    Files.write(archive, Files.readAllBytes(archive("1.0.0", StandaloneArchive.PLATFORM)));
    assertRefused(installing("1.1.0"), "does not match its checksum");
    Files.writeString(Path.of(archive + ".sha256"), "");
    assertRefused(installing("1.1.0"), "does not match its checksum");
  }

  private void assertRefused(String script, String reason) throws IOException {
    Completed refused = shell(script);
    assertThat(refused.status()).as(refused.stderr()).isEqualTo(2);
    assertThat(refused.stderr()).contains(reason);
    assertThat(installedVersion()).isEqualTo("1.0.0" + HERE);
    assertThat(installs()).containsExactly("1.0.0");
  }

  @Test
  void aMacUnderRosettaGetsItsOwnProcessorsArchive() throws IOException {
    String mac =
        """
        mkdir mac && export PATH=$PWD/mac:$PATH
        printf '#!/bin/sh\\n[ $1 = -s ] && echo Darwin || echo x86_64' >mac/uname
        printf '#!/bin/sh\\necho 1' >mac/sysctl && chmod +x mac/*
        """;
    output(mac + installing("1.0.0") + " -s -- --prefix relative");
    assertThat(output("relative/bin/swiftmark")).isEqualTo("1.0.0 macos-aarch64\n");
  }

  @Test
  void theFormulaGivesEachArchiveItsOwnChecksum() throws IOException {
    String formula = Files.readString(release("1.0.0").resolve("swiftmark.rb"));
    assertThat(formula).doesNotContainPattern("@[\\w-]+@");
    for (String platform : PLATFORMS) {
      Path archive = archive("1.0.0", platform);
      assertThat(formula)
          .containsIgnoringWhitespaces(
              "/%s\" sha256 \"%s\""
                  .formatted(
                      folder.relativize(archive),
                      DigestUtils.sha256Hex(Files.readAllBytes(archive))));
    }
    assertThat(Folders.list(release("1.0.0"))).hasSize(12);
  }

  @Test
  void theActionInstallsTheReleaseOfItsTagAndBuildsAnyOtherCommit() throws IOException {
    assertThat(action("v1.0.0", "")).matches("command=.*/temp/swiftmark/bin/swiftmark\n");
    assertThat(output("temp/swiftmark/bin/swiftmark")).isEqualTo("1.0.0" + HERE);
    assertThat(action("main", "1.0.0")).contains("/temp/swiftmark/bin/swiftmark");
    Needs.program("git");
    assertThat(action("main", "")).matches("command=.*/main/scripts/swiftmark\npoms=\\w{40}\n");
    assertThat(action("v1.0.0", "source")).contains("/v1.0.0/scripts/swiftmark");
  }

  private String action(String ref, String version) throws IOException {
    return output(
        """
        export GITHUB_ACTION_PATH=$PWD/_actions/team/swiftmark/%s RUNNER_TEMP=$PWD/temp VERSION=%s
        mkdir -p "$GITHUB_ACTION_PATH/module" && touch "$GITHUB_ACTION_PATH/pom.xml" "$GITHUB_ACTION_PATH/module/pom.xml"
        "$SCRIPTS/for-action"
        """
            .formatted(ref, version));
  }
}

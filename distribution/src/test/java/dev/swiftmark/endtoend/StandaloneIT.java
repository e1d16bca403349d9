package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.distribution.StandaloneArchive;
import dev.swiftmark.harness.sources.BuiltIn;
import dev.swiftmark.testing.Needs;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is special to the archive that has its own Java. The other tests measure with it. */
class StandaloneIT {
  private static Path installed;

  @TempDir Path folder;

  /** Its files get new dates and an awkward path, as a copy or a package manager may give them. */
  @BeforeAll
  static void unpack(@TempDir Path shared) throws Exception {
    Needs.that(Files.exists(Swiftmark.STANDALONE), "This JDK cannot link a runtime.");
    installed = shared.resolve("opt β").resolve(Swiftmark.STANDALONE_NAME);
    Swiftmark.in(shared)
        .with("ARCHIVE", Swiftmark.STANDALONE)
        .shell(
            """
            mkdir 'opt β' && tar -xzmf "$ARCHIVE" -C 'opt β' && chmod -R a-w 'opt β'
            ln -s "$PWD/opt β"/*/bin/swiftmark link
            """);
  }

  private Swiftmark withoutJava() {
    return Swiftmark.in(folder)
        .with("JAVA_HOME", folder.resolve("absent"))
        .with("SWIFTMARK_HOME", folder.resolve("home"))
        .with("LC_ALL", "C")
        .with("LINK", installed.resolve("../../link").normalize());
  }

  @Test
  void itIsSmallAndWholeAndHasItsLicences() throws Exception {
    assertThat(Files.size(Swiftmark.STANDALONE)).isLessThanOrEqualTo(80_000_000);
    try (Stream<Path> files = Files.walk(installed)) {
      assertThat(files.filter(Files::isSymbolicLink)).isEmpty();
    }
    assertThat(installed.resolve("lib/runtime/legal/java.base/LICENSE"))
        .content()
        .contains("CLASSPATH");
    assertThat(installed.resolve("THIRD-PARTY.txt")).content().contains("picocli");
    // A store that failed to be filled has a few bytes.
    assertThat(Files.size(installed.resolve("lib/runtime/lib/security/cacerts")))
        .isGreaterThan(50_000);
  }

  @Test
  void itsFirstStartTakesItsClassesFromTheArchiveEvenWithMuchMemory() throws Exception {
    var listed =
        withoutJava()
            .with("_JAVA_OPTIONS", "-XX:MaxRAM=256g -Xlog:class+load:file=loaded.txt")
            .script("\"$LINK\" list")
            .expect(0);

    assertThat(listed.stderr()).doesNotContain("Preparing", "WARNING");
    assertThat(folder.resolve("loaded.txt"))
        .content()
        .contains("cli.Main source: shared objects file");
    for (var benchmark : BuiltIn.all()) assertThat(listed.stdout()).contains(benchmark.name());
  }

  /** Releases are built with Java 25, which archives classes in another way than Java 17. */
  @Test
  void oneOfJava25HasArchivedNearlyAllThatARunLoads() throws Exception {
    String java25 = System.getenv("JAVA_HOME_25");
    Needs.that(java25 != null, "JAVA_HOME_25 is not set.");
    Swiftmark.in(folder)
        .with("JAVA_HOME", java25)
        .with("ARCHIVE", Swiftmark.ARCHIVE)
        .with("CLASSPATH", System.getProperty("java.class.path"))
        .shell(
            """
            cp "$ARCHIVE" . && "$JAVA_HOME/bin/java" %s . %s && tar -xzmf %s.tar.gz
            """
                .formatted(
                    StandaloneArchive.class.getName(),
                    System.getProperty("swiftmark.version"),
                    Swiftmark.STANDALONE_NAME));

    Swiftmark.in(folder)
        .with("_JAVA_OPTIONS", "-XX:AOTMode=on -XX:MaxRAM=256g -Xlog:class+load:file=loaded.txt")
        .shell(
            Swiftmark.STANDALONE_NAME
                + "/bin/swiftmark run arc/cycle --toolchain debian:sid --target linux-dynamic"
                + " --metric launch,size,retains,leaks");

    List<String> loaded = Files.readAllLines(folder.resolve("loaded.txt"));
    assertThat(loaded)
        .filteredOn(line -> !line.contains("source: shared objects file"))
        .hasSizeLessThan(loaded.size() / 10);
  }

  @Test
  void overTlsItTrustsOnlyKnownAuthoritiesAndThoseThatItIsGiven() throws Exception {
    Swiftmark.in(folder)
        .shell(
            """
            keytool() { "$JAVA_HOME/bin/keytool" -J-XX:TieredStopAtLevel=1 -keystore keys -storepass secret "$@"; }
            keytool -genkeypair -keyalg EC -dname CN=mirror -ext san=ip:127.0.0.1 &&
            keytool -exportcert -rfc -file mirror.pem
            """);
    try (var server = new MockWebServer()) {
      server.useHttps(contextOf(folder.resolve("keys")).getSocketFactory());
      server.enqueue(new MockResponse.Builder().code(404).build());
      server.start(InetAddress.getLoopbackAddress(), 0);
      Swiftmark user =
          withoutJava()
              .with("SWIFTMARK_PLATFORM", "debian12")
              .with("SWIFTMARK_SWIFT_ORG", "https://127.0.0.1:" + server.getPort());
      String install = "\"$LINK\" toolchain install latest";

      assertThat(user.script(install).expect(2).stderr()).contains("not trusted", "SSL_CERT_FILE");
      assertThat(user.with("SSL_CERT_FILE", "mirror.pem").script(install).expect(2).stderr())
          .contains("answered 404");
    }
  }

  private static SSLContext contextOf(Path keys) throws Exception {
    char[] password = "secret".toCharArray();
    var managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    managers.init(KeyStore.getInstance(keys.toFile(), password), password);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(managers.getKeyManagers(), null, null);
    return context;
  }
}

package dev.swiftmark.endtoend;

import dev.swiftmark.testing.Needs;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okio.Buffer;

/** A signed Debian archive on loopback, whose Swift is a shell script. The real apt reads it. */
final class FakeMirror extends Dispatcher implements AutoCloseable {
  private static final String MAKE =
      """
      set -e
      export GNUPGHOME=$PWD/gpg
      arch=$(dpkg --print-architecture) index=dists/sid/main/binary-$(dpkg --print-architecture)
      bin=swiftlang/usr/libexec/swift/bin
      mkdir -m 700 gpg
      mkdir -p pool "$index" $bin "swiftlang/usr/lib/$(uname -m)-linux-gnu"
      install swiftc $bin/swiftc
      install swiftc $bin/clang
      for name in swiftlang swiftlang-dev libswiftlang libc6-dev g++; do
        mkdir -p $name/DEBIAN
        printf 'Package: %s\\nVersion: 1:1\\nArchitecture: all\\nMaintainer: none\\nDescription: none\\n' $name > $name/DEBIAN/control
        dpkg-deb -Zxz -b $name pool/$name.deb
        cat $name/DEBIAN/control >> "$index/Packages"
        printf 'Filename: pool/%s.deb\\nSize: %s\\nSHA256: %s\\n\\n' $name $(stat -c %s pool/$name.deb) $(sha256sum < pool/$name.deb | cut -c -64) >> "$index/Packages"
      done
      printf 'Suite: sid\\nDate: %s\\nComponents: main\\nArchitectures: %s\\nSHA256:\\n %s %s %s\\n' "$(date -Ru)" $arch \\
        $(sha256sum < "$index/Packages" | cut -c -64) $(stat -c %s "$index/Packages") "${index#dists/sid/}/Packages" > Release
      gpg --batch --passphrase '' --quick-generate-key test ed25519 sign
      gpg --export > keyring.gpg
      gpg --clearsign -o dists/sid/InRelease Release
      gpgconf --kill all
      """;

  /** Answers as a compiler does, and builds a program that prints what $ANSWER says. */
  private static final String COMPILER =
      """
      #!/bin/sh
      case $1 in
        --version) ;;
        -print-target-info) echo '{"compilerVersion": "Stand-in 1", "paths": {"runtimeResourcePath": "'"${0%/*}"'/../lib/swift"}}' ;;
        *) printf '#!/bin/sh\\necho $ANSWER' > main; chmod +x main ;;
      esac
      """;

  final AtomicInteger downloads = new AtomicInteger();
  volatile CountDownLatch gate = new CountDownLatch(0);
  volatile boolean corrupt;

  private final MockWebServer server = new MockWebServer();
  private final Path root;

  FakeMirror(Path root, String answer) throws Exception {
    StandIns.needsGpg();
    Needs.programs("dpkg", "dpkg-deb");
    this.root = Files.createDirectories(root);
    Files.writeString(root.resolve("swiftc"), COMPILER.replace("$ANSWER", answer));
    Swiftmark.in(root).shell(MAKE);
    server.setDispatcher(this);
    server.start(InetAddress.getLoopbackAddress(), 0);
  }

  Swiftmark serving(Swiftmark swiftmark) {
    return swiftmark
        .with("SWIFTMARK_DEBIAN_MIRROR", "http://127.0.0.1:" + server.getPort())
        .with("SWIFTMARK_DEBIAN_KEYRING", root.resolve("keyring.gpg"));
  }

  @Override
  public MockResponse dispatch(RecordedRequest request) throws InterruptedException {
    Path file = root.resolve(String.join("/", request.getUrl().pathSegments()));
    try {
      byte[] bytes = Files.readAllBytes(file);
      if (file.endsWith("swiftlang.deb")) {
        downloads.incrementAndGet();
        gate.await();
        if (corrupt) bytes[bytes.length - 40] ^= 1;
      }
      return new MockResponse.Builder().body(new Buffer().write(bytes)).build();
    } catch (IOException absent) {
      return new MockResponse.Builder().code(404).build();
    }
  }

  @Override
  public void close() {
    gate.countDown();
    server.close();
  }
}

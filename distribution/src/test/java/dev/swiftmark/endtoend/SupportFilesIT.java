package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.testing.Needs;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.LocalHost;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The C files for systems that cannot be had here, against the real headers that Zig carries. */
class SupportFilesIT {
  private static final Path SUPPORT =
      Path.of("../targets/src/main/resources/dev/swiftmark/targets/support").toAbsolutePath();
  private static final List<String> IN_A_PROGRAM =
      List.of(
          "launch.c", "blocks.c", "counter-full.c", "leaks.c", "survivors.c", "sites.c", "probe.c");

  @TempDir Path folder;

  /** Android's own headers are not among them, so its branches are compiled against musl's. */
  @ParameterizedTest
  @CsvSource({
    "arm64-apple-macos13, DYNAMIC, any-macos-any",
    "x86_64-apple-macos13, DYNAMIC, any-macos-any",
    "aarch64-linux-musl, STATIC_ALL, aarch64-linux-musl generic-musl",
    "x86_64-linux-musl, STATIC_ALL, x86_64-linux-musl generic-musl",
    "aarch64-linux-android28, STATIC_SWIFT, aarch64-linux-musl generic-musl",
    "armv7-linux-android28, STATIC_SWIFT, arm-linux-musl generic-musl",
    "wasm32-wasip1, STATIC_ALL, wasm-wasi-musl generic-musl"
  })
  void theyCompileWithoutAWarning(String triple, String linkage, String headers) throws Exception {
    Path include =
        Needs.program("zig").toRealPath().resolve("../../lib/zig/libc/include").normalize();
    List<Path> folders = Stream.of(headers.split(" ")).map(include::resolve).toList();
    Needs.that(folders.stream().allMatch(Files::isDirectory), "This Zig lacks " + folders + ".");
    Path clang = StandIns.installSid(Swiftmark.in(folder)).resolve("usr/libexec/swift/bin/clang");
    Stream<String> own =
        triple.startsWith("wasm")
            ? Stream.of("wasi.c", "embedded-platform.c")
            : triple.endsWith("linux-musl")
                ? Stream.of("posix.c", "profile.c", "sampler.c", "instructions.c")
                : Stream.of("posix.c", "profile.c", "sampler.c");

    Completed compiled =
        new LocalHost(Console.silent())
            .run(
                Command.of(
                        clang,
                        "--target=" + triple,
                        "-Wall",
                        "-Werror",
                        "-nostdlibinc",
                        "-c",
                        "-DLINKAGE_" + linkage)
                    .withEach("-idirafter", folders)
                    .with(Stream.concat(own, IN_A_PROGRAM.stream()).map(SUPPORT::resolve).toList())
                    .in(folder));

    assertThat(compiled.succeeded()).as(compiled.complaint()).isTrue();
  }
}

package dev.swiftmark.endtoend;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.binary.Size;
import dev.swiftmark.testing.Needs;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmbeddedIT {
  private static final String BOARDS = "embedded-cortex-m4,embedded-riscv32,embedded-aarch64";
  private static final String ALL = "wasm-embedded," + BOARDS;
  private static final String COUNTS = "retains,releases,allocations,leaks";
  private static final String OWN_BOARDS =
      """
      [boards.stellaris]
      triple = "armv7-none-none-eabi"
      cpu = "cortex-m3"
      machine = "lm3s6965evb"
      flash = { origin = 0, size = "32K" }
      ram = { origin = 0x20000000, size = "64K" }

      [boards.microbit]
      triple = "armv6m-none-none-eabi"
      cpu = "cortex-m0"
      machine = "microbit"
      flash = { origin = 0, size = "256K" }
      ram = { origin = 0x20000000, size = "16K" }

      [boards.m4f]
      triple = "armv7em-none-none-eabihf"
      cpu = "cortex-m4"
      machine = "mps2-an386"
      flash = { origin = 0, size = "256K" }
      ram = { origin = 0x20000000, size = "64K" }

      [boards.rv32]
      triple = "riscv32-none-none-eabi"
      cpu = "generic-rv32"
      machine = "virt"
      flash = { origin = 0x80000000, size = "256K" }
      ram = { origin = 0xa0000000, size = "1M" }

      [boards.a53]
      triple = "aarch64-none-none-elf"
      cpu = "cortex-a53"
      machine = "virt"
      flash = { origin = 0x04000000, size = "256K" }
      ram = { origin = 0x80000000, size = "1M" }
      """;

  static final Path PROGRAMS = Path.of("src/test/resources/embedded").toAbsolutePath();

  @TempDir Path folder;

  private Swiftmark copyOf(String program) throws Exception {
    FileUtils.copyDirectory(PROGRAMS.resolve(program).toFile(), folder.resolve(program).toFile());
    return Swiftmark.in(folder);
  }

  /** swiftmark cannot fetch Node and Wasmer. */
  private static String runtimes() {
    return Stream.concat(Stream.of("wasmkit", "wasmedge"), Needs.anyOf("node", "wasmer").stream())
        .collect(joining(","));
  }

  private static Swiftmark.Outcome run(Swiftmark swiftmark, String line) throws Exception {
    return swiftmark.run("run --format json --toolchain debian:sid " + line);
  }

  @Test
  void countsAgreeWithLinuxFromTheSameSource() throws Exception {
    var swiftmark =
        Swiftmark.in(folder)
            .write(
                "ops.swift",
                """
                import Swiftmark
                final class Dog { var friend: Dog? }
                let dog = Dog()
                benchmark("new") { blackHole(Dog()) }
                final class Mourned { deinit { blackHole(opaque(self)) } }
                benchmark("deinit") { blackHole(Mourned()) }
                benchmark("pair of \\(2)") { blackHole(Array(repeating: dog, count: opaque(2))) }
                final class Kennel {
                  var dog: Dog?
                  @inline(never) func borrow(_ dog: borrowing Dog) { self.dog = copy dog }
                  @inline(never) func take(_ dog: consuming Dog) { self.dog = dog }
                }
                let kennel = Kennel()
                benchmark("borrowed") { kennel.borrow(dog) }
                benchmark("consuming") { kennel.take(Dog()) }
                benchmark("cycle") {
                  let first = opaque(Dog())
                  first.friend = Dog()
                  first.friend!.friend = first
                }
                """);

    var run =
        run(swiftmark, "ops.swift --metric " + COUNTS + " --target linux-static," + ALL).expect(0);

    assertThat(run.results()).allMatch(Result::measured);
    assertThat(run.scores("ops/borrowed", "retains")).hasSize(5).containsOnly(1.0);
    assertThat(run.scores("ops/consuming", "retains")).containsOnly(0.0);
    assertThat(run.scores("ops/cycle", "leaks")).containsOnly(2.0);
    assertThat(run.scores("ops/new", "releases")).containsOnly(1.0);
    // Only the full runtime carries out a retain within a deinit.
    assertThat(run.scores("ops/deinit", "retains")).containsExactly(1.0, 0.0, 0.0, 0.0, 0.0);
    assertThat(run.scores("ops/pair of 2", "allocations")).containsOnly(1.0);
  }

  @Test
  void theNewerRuntimesBoxesErrorsAndWeakLoadsAreCounted() throws Exception {
    // Each of these returns a pair of pointers in another way.
    var run =
        run(
                copyOf("runtime"),
                "runtime --metric "
                    + COUNTS
                    + " --target wasm-embedded,embedded-riscv32,embedded-aarch64")
            .expect(0);

    Map.of(
            "box", List.of(1.0, 3.0, 2.0, 0.0),
            "error", List.of(1.0, 2.0, 1.0, 0.0),
            "leaked box", List.of(0.0, 0.0, 1.0, 1.0),
            "weak", List.of(1.0, 1.0, 0.0, 0.0),
            "husk", List.of(0.0, 1.0, 1.0, 0.0))
        .forEach(
            (block, expected) ->
                assertThat(COUNTS.split(","))
                    .as(block)
                    .extracting(metric -> run.scores("runtime/" + block, metric))
                    .isEqualTo(expected.stream().map(each -> List.of(each, each, each)).toList()));
  }

  /** Each level has a runtime of its own, and each target a link of its own. */
  @ParameterizedTest
  @CsvSource({
    "wasm-embedded, O",
    "embedded-cortex-m4, Osize",
    "embedded-riscv32, O",
    "embedded-aarch64, Onone"
  })
  void stringsLinkAndTheBooksBalance(String target, String level) throws Exception {
    var swiftmark =
        Swiftmark.in(folder)
            .write(
                "words.swift",
                """
                var counts: [String: [Int]] = [:]
                for i in 0..<50 { counts["a café with a long name \\(i % 7)", default: []].append(i) }
                precondition(counts["a cafe\\u{301} with a long name 0"]?.count == 8)
                """);

    var run =
        run(
                swiftmark,
                "words.swift --metric %s --target %s --opt %s".formatted(COUNTS, target, level))
            .expect(0);

    assertThat(run.scores("words", "leaks")).containsExactly(0.0);
    double balance =
        run.scores("words", "allocations").get(0)
            + run.scores("words", "retains").get(0)
            - run.scores("words", "releases").get(0);
    assertThat(run.results("words", "leaks").get(0).details())
        .containsEntry("references", (int) balance);
  }

  @ParameterizedTest
  @CsvSource({"wasm-embedded, O", "embedded-aarch64, Onone"})
  void leaksAreThoseOfTheModelWith32BitsAndWith64(String target, String level) throws Exception {
    var run =
        Swiftmark.in(folder)
            .run(
                "run --format json --toolchain debian:sid --metric leaks",
                "--target=" + target,
                "--opt=" + level,
                CountsIT.LEAKS.resolve("graphs.swift"),
                CountsIT.LEAKS.resolve("exits.swift"))
            .expect(0);

    assertThat(run.scores("graphs", "leaks")).containsExactly(5000.0);
    assertThat(run.scores("exits", "leaks")).containsExactly(300.0);
  }

  @Test
  void aBlockHasTheLeaksAndThePeakOfOneOperationWith32Bits() throws Exception {
    CountsIT.measureMemoryOfBlocks(folder, "wasm-embedded,embedded-cortex-m4", Integer.BYTES);
  }

  @Test
  void everyRuntimeGivesEveryMetric() throws Exception {
    var run =
        run(
                Swiftmark.in(folder),
                "arc/cycle dispatch/calls --filter cycle|vtable --forks 5 --target wasm-embedded"
                    + " --runner "
                    + runtimes())
            .expect(0);

    assertThat(run.results()).allMatch(Result::measured);
    assertThat(run.scores("arc/cycle", "leaks")).containsOnly(2000.0);
    assertThat(run.results("dispatch/calls/vtable", "time").stream().map(Result::runner))
        .containsExactlyInAnyOrder(runtimes().split(","));
    assertThat(run.results("arc/cycle", "launch"))
        .allSatisfy(launch -> assertThat(launch.details()).containsKey("emptyModule"));
    assertThat(run.results("arc/cycle", "size").get(0).details())
        .containsKeys("code", "data", "gzip", "own");
  }

  @Test
  void aModuleThatPrintsWhileItsMemoryGrowsDoesNotCrashNode() throws Exception {
    Needs.program("node");
    var swiftmark =
        Swiftmark.in(folder)
            .write(
                "grows.swift",
                """
                import Swiftmark
                var kept: [[UInt8]] = []
                for i in 0..<100 {
                  var bytes: [UInt8] = []
                  bytes.reserveCapacity(1 << 20)
                  kept.append(bytes)
                  for _ in 0..<30 { print(i) }
                }
                blackHole(kept)
                """);

    var run =
        run(swiftmark, "grows.swift --metric leaks --target wasm-embedded --runner node").expect(0);

    assertThat(run.scores("grows", "leaks")).containsExactly(0.0);
  }

  @Test
  void instructionsAreExactRepeatableAndTakeTwoEmulatorRuns() throws Exception {
    String program =
"""
import Swiftmark
for i in 0..<opaque(%d) { blackHole(i) }
blackHole([Int](repeating: 1, count: opaque(5000)))
""";
    // Long enough for the Cortex-M's timer to wrap many times.
    var swiftmark = Swiftmark.in(folder);
    for (int millions = 1; millions <= 3; millions++)
      swiftmark.write("n/" + millions + ".swift", program.formatted(millions * 1_000_000 + 1));

    var first = run(swiftmark, "n --metric instructions,launch,size --target " + BOARDS).expect(0);
    var again = run(swiftmark, "n/1.swift --verbose --target " + BOARDS).expect(0);

    assertThat(again.results()).allMatch(Result::measured);
    for (String metric : List.of("instructions", "launch", "size"))
      assertThat(again.results("n/1", metric)).isEqualTo(first.results("n/1", metric));
    assertThat(again.stderr().lines().filter(line -> line.contains("-kernel")))
        .hasSize(2 * 3)
        .allMatch(line -> line.contains("-nic none"));
    for (int board = 0; board < 3; board++) {
      double step =
          first.scores("n/2", "instructions").get(board)
              - first.scores("n/1", "instructions").get(board);
      assertThat(step)
          .isPositive()
          .isEqualTo(
              first.scores("n/3", "instructions").get(board)
                  - first.scores("n/2", "instructions").get(board));
      assertThat(step % 250_000).isZero();
    }
    assertThat(first.results("n/1", "launch"))
        .allSatisfy(launch -> assertThat(launch.unit().toString()).isEqualTo("count"));
    assertThat(first.results("n/1", "size"))
        .allSatisfy(
            size -> {
              assertThat(
                      Stream.of("code", "data", "other")
                          .mapToDouble(part -> (Integer) size.details().get(part))
                          .sum())
                  .isEqualTo(size.score());
              assertThat((Integer) size.details().get("peakHeap")).isBetween(20_000, 41_000);
              assertThat(size.details()).containsKeys("staticRam", "peakStack", "own", "padding");
            });
  }

  @Test
  void eachFaultIsNamedAsWhatItIs() throws Exception {
    var swiftmark =
        Swiftmark.in(folder)
            .write("bad/trap.swift", "fatalError()")
            .write(
                "bad/wild.swift",
                "import Swiftmark\n"
                    + "UnsafeMutablePointer<Int>(bitPattern: opaque(0xfffffff0 as UInt))!.pointee ="
                    + " 1")
            .write(
                "bad/deep.swift",
                "@inline(never) func r(_ n: Int) -> Int { n < 0 ? 0 : r(n &+ 1) &* 3 ^ r(n &+ 2)"
                    + " }\n"
                    + "print(r(1))")
            .write(
                "bad/full.swift",
                "import Swiftmark\n"
                    + "while true { blackHole(UnsafeMutablePointer<Int>.allocate(capacity: 1 <<"
                    + " 18)) }")
            .write("bad/typo.swift", "let x: Int = \"\"");

    var run =
        run(
                swiftmark,
                "bad --timeout 60s --metric launch --target " + ALL + " --runner " + runtimes())
            .expect(3);

    assertThat(run.results()).allMatch(result -> result.status() == Status.FAILED);
    Map.of(
            "trap",
            "a Swift trap",
            "wild",
            "a hard fault|out of bounds",
            "deep",
            "a stack overflow",
            "full",
            "a full heap",
            "typo",
            "cannot convert")
        .forEach(
            (name, cause) ->
                assertThat(run.results("bad/" + name, "launch"))
                    .allSatisfy(result -> assertThat(result.reason()).containsPattern(cause)));
  }

  @Test
  void aFirmwareThatNeverReturnsHasItsSizesWithoutATimeout() throws Exception {
    var swiftmark =
        Swiftmark.in(folder)
            .write("blink/App.swift", "@_cdecl(\"tick\") public func tick() {}")
            .write("blink/main.c", "void tick(void);\nint main(void) { for (;;) tick(); }");

    var run = run(swiftmark, "blink --target embedded-cortex-m4").expect(0);

    assertThat(run.results("blink", "size")).allMatch(Result::measured);
    assertThat(run.results("blink", "instructions").get(0).reason()).contains("never returns");
  }

  @Test
  void anEndlessLoopTimesOutAndStillHasASize() throws Exception {
    var run =
        run(
                Swiftmark.in(folder).write("loop.swift", "while true {}"),
                "loop.swift --timeout 1s --metric size,launch --target"
                    + " wasm-embedded,embedded-riscv32")
            .expect(3);

    assertThat(run.results("loop", "launch")).allMatch(result -> result.status() == Status.TIMEOUT);
    assertThat(run.results("loop", "size")).allMatch(Result::measured);
  }

  @Test
  void aFirmwaresCAndAssemblyAreBuiltWithItOnLinuxAndOnArmV6M() throws Exception {
    var swiftmark = copyOf("firmware").write("swiftmark.toml", OWN_BOARDS);

    var run =
        run(swiftmark, "firmware --metric allocations,size --target linux-dynamic,microbit")
            .expect(0);

    assertThat(run.scores("firmware", "allocations")).containsExactly(123.0, 123.0);
    // Its allocator is its own, so nothing knows the heap's peak.
    assertThat(run.results("firmware", "size").get(1).details())
        .containsKey("peakStack")
        .doesNotContainKey("peakHeap");
  }

  @Test
  void whatEmbeddedSwiftOrTheToolchainLacksIsUnsupportedAndLinuxGoesOn() throws Exception {
    var swiftmark =
        Swiftmark.in(folder).write("mirror.swift", "print(Mirror(reflecting: 1).children.count)");

    var run =
        run(
                swiftmark,
                "mirror.swift launch/foundation --toolchain debian:trixie --metric size --target"
                    + " linux-dynamic,embedded-aarch64")
            .expect(0);

    assertThat(run.results("mirror", "size"))
        .extracting(Result::status)
        .containsExactly(Status.OK, Status.UNSUPPORTED, Status.OK, Status.UNSUPPORTED);
    assertThat(run.results("mirror", "size").get(1).reason()).contains("'Mirror' is unavailable");
    assertThat(run.results("launch/foundation", "size").get(1).reason())
        .contains("no such module 'Foundation'");
    assertThat(run.results("mirror", "size").get(3).reason()).contains("debian:sid");
  }

  @Test
  void aUsersBoardRunsAndRefusesAnImageThatIsTooLarge() throws Exception {
    var swiftmark =
        Swiftmark.in(folder)
            .write("swiftmark.toml", OWN_BOARDS)
            .write(
                "large.swift",
                "var set: Set = [\"é\"]\nprint(set.insert(\"e\\(set.count)\").inserted)");

    var run =
        run(swiftmark, "dispatch/calls large.swift --metric size,instructions --target stellaris")
            .expect(3);

    assertThat(run.scores("dispatch/calls/vtable", "instructions").get(0))
        .isGreaterThan(run.scores("dispatch/calls/direct", "instructions").get(0));
    assertThat(run.results("large", "size").get(0).reason())
        .contains("too large for the board's 32768 bytes of flash");
  }

  @Test
  void aBoardCanHaveHardFloatsAndItsRamCanLieFarIntoVirtsMemory() throws Exception {
    var swiftmark =
        Swiftmark.in(folder)
            .write("swiftmark.toml", OWN_BOARDS)
            .write(
                "sine.swift",
                """
                @_extern(c) func sinf(_ angle: Float) -> Float
                public var angle: Float = 0.5
                precondition(abs(sinf(angle) - 0.4794) < 0.001)
                """);

    var run =
        run(
                swiftmark,
                "sine.swift --metric size --opt Onone --target m4f,embedded-cortex-m4,rv32,a53")
            .expect(0);

    // Only a program that ran to its end has a peak.
    assertThat(run.results("sine", "size"))
        .hasSize(4)
        .allSatisfy(size -> assertThat(size.details()).containsKey("peakStack"));
    List<Double> sizes = run.scores("sine", "size");
    assertThat(sizes.get(0)).isLessThan(sizes.get(1) - 500);
  }

  @Test
  void anEmulatorThatOnlyExitsWithZeroIsNoSuccess() throws Exception {
    var swiftmark = Swiftmark.in(folder).write("bin/qemu-system-aarch64", "#!/bin/sh\n");
    assertThat(folder.resolve("bin/qemu-system-aarch64").toFile().setExecutable(true)).isTrue();

    var run =
        run(
                swiftmark.withFirstOnPath(folder.resolve("bin")),
                "launch/print --metric instructions --target embedded-aarch64")
            .expect(3);

    assertThat(run.results().get(0).reason()).contains("never reported its end");
  }

  @Test
  void theTourVisitsOnlyWhatNeedsNoDownloadAndAMissingKitIsNamed() throws Exception {
    var swiftmark = Swiftmark.in(folder);
    run(swiftmark, "launch/print --metric size --target wasm-embedded").expect(0);
    Path store = Path.of(swiftmark.run("toolchain path debian:sid").stdout().strip()).getParent();
    Path fewer = Files.createDirectories(folder.resolve("home/store"));
    for (String name : List.of("debian-sid", "wasi-libc")) {
      if (Files.exists(store.resolve(name)))
        Files.createSymbolicLink(fewer.resolve(name), store.resolve(name));
    }
    var withoutApt =
        swiftmark
            .with("SWIFTMARK_HOME", folder.resolve("home"))
            .with("SWIFTMARK_DEBIAN_KEYRING", folder.resolve("absent"))
            .write("apt.conf", "Dir \"" + folder + "\";")
            .with("APT_CONFIG", folder.resolve("apt.conf"));

    var tour = run(withoutApt, "--metric size --filter print").expect(0);
    var board = run(withoutApt, "launch/print --metric size --target embedded-riscv32").expect(2);

    assertThat(tour.results("launch/print", "size").stream().map(Result::target))
        .contains("wasm-embedded")
        .doesNotContain("embedded-riscv32");
    assertThat(board.results().get(0).reason()).contains("picolibc-riscv64-unknown-elf");
  }

  @Test
  void aRealMachOFileIsSplitAsLlvmReadsItAloneAndAsTwoSlices() throws Exception {
    var swiftmark =
        Swiftmark.in(folder).write("main.swift", "print(\"a string of \\(1 + 1) parts\")");
    swiftmark.run("toolchain install debian:sid").expect(0);
    String script =
        """
        PATH=$SID/usr/libexec/swift/bin
        swiftc -target arm64-apple-none-macho -enable-experimental-feature Embedded -wmo -O -c main.swift &&
        ld64.lld -arch arm64 -platform_version macos 14.0 14.0 -dead_strip -undefined dynamic_lookup main.o -o thin &&
        llvm-objdump -h thin
        """;
    String root = swiftmark.run("toolchain path debian:sid").stdout().strip();
    String sections = swiftmark.with("SID", root).script(script).expect(0).stdout();
    long code =
        Pattern.compile(" (\\p{XDigit}{8}) \\p{XDigit}{16} TEXT")
            .matcher(sections)
            .results()
            .mapToLong(found -> Long.parseLong(found.group(1), 16))
            .sum();
    byte[] thin = Files.readAllBytes(folder.resolve("thin"));
    ByteBuffer universal = ByteBuffer.allocate(48 + 2 * thin.length).putInt(0xcafebabe).putInt(2);
    for (int slice = 0; slice < 2; slice++)
      universal
          .putInt(0x0100000c)
          .putInt(0)
          .putInt(48 + slice * thin.length)
          .putInt(thin.length)
          .putInt(0);

    Size one = Size.of(folder.resolve("thin"));
    Size two = Size.of(Files.write(folder.resolve("fat"), universal.put(thin).put(thin).array()));

    assertThat(one.details().get("code"))
        .isPositive()
        .isEqualTo(code)
        .isEqualTo(two.details().get("code") / 2);
    assertThat(Stream.of("code", "data", "other").mapToLong(one.details()::get).sum())
        .isEqualTo(thin.length);
    assertThat(one.padding()).isBetween(8_000L, thin.length - code).isEqualTo(two.padding() / 2);
    assertThat(one.method().toString()).isEqualTo("Mach-O file for arm64");
    assertThat(two.method().toString()).contains("whole universal");
  }
}

package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.targets.Status;
import dev.swiftmark.testing.Needs;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a program is given reaches it, and what goes wrong in it is told. */
class ProgramsIT {
  /** It allocates an object for each byte of input, and ends with 7 if it got all the rest. */
  static final String READER =
      """
      import Glibc
      final class Byte {}
      var last: Byte?
      @inline(never) func keep() { last = Byte() }
      while getchar() >= 0 { keep() }
      for path in ["data/linked.txt", "../above/b.txt"] where fopen(path, "r") == nil { exit(1) }
      guard let word = getenv("WORD"), strcmp(word, "it's a,b=c") == 0 else { exit(2) }
      exit(last == nil ? 3 : 7)
      """;

  /** Returns the command in a folder whose settings give {@link #READER} all that it needs. */
  static Swiftmark withAReader(Swiftmark outer) throws Exception {
    outer
        .write("given/above/b.txt", "b")
        .write("given/elsewhere.txt", "a")
        .write("given/project/input.txt", "x".repeat(500))
        .write("given/project/reader.swift", READER)
        .write(
            "given/project/swiftmark.toml",
            """
            [benchmark.reader]
            input = "input.txt"
            data = ["data", "../above"]
            env = ["WORD"]
            expect-status = 7
            """)
        .shell("cd given/project && mkdir data && ln -s ../../elsewhere.txt data/linked.txt");
    return new Swiftmark(outer.folder().resolve("given/project"), outer.environment())
        .with("WORD", "it's a,b=c");
  }

  /** Its list of paths takes a few objects more. */
  static void assertThatItRead(double bytes, Swiftmark.Outcome run) {
    assertThat(run.results("reader", "allocations").get(0).score()).isBetween(bytes, bytes + 5);
  }

  @Test
  void eachLaunchGetsItsInputAndEachFailureItsCause(@TempDir Path folder) throws Exception {
    Swiftmark swiftmark =
        withAReader(Swiftmark.in(folder))
            .write("longer.txt", "x".repeat(1000))
            .write("declarations.swift", "struct Dog {}\n")
            .write(
                "trap.swift",
                """
                import Glibc
                fputs(getenv("TOKEN"), stderr)
                print([1, 2][Int(CommandLine.argc) + 4])
                """);

    var run =
        swiftmark
            .script(
                "swiftmark run reader.swift declarations.swift trap.swift --toolchain debian:sid"
                    + " --target linux-dynamic --metric allocations --env TOKEN=hunter2 --format"
                    + " json <longer.txt")
            .expect(3);

    assertThatItRead(1000, run);
    assertThat(run.results("declarations", "allocations").get(0).details())
        .containsKey("nothingRan");
    assertThat(run.results("trap", "allocations").get(0).reason())
        .contains("***", "trap.swift:3: Fatal error: Index out of range");
    assertThat(run.stdout()).contains("longer.txt").doesNotContain("hunter2", "a,b=c");
  }

  @Test
  void aWasmModuleGetsItsFilesAndABoardSaysWhyItCannot(@TempDir Path folder) throws Exception {
    Needs.program("node");
    Swiftmark swiftmark =
        withAReader(Swiftmark.in(folder))
            .write(
                "reader.swift",
                """
                @_extern(c) func fopen(_: UnsafePointer<UInt8>, _: UnsafePointer<UInt8>) -> OpaquePointer?
                @_extern(c) func getenv(_: UnsafePointer<UInt8>) -> UnsafePointer<UInt8>?
                @_extern(c) func getchar() -> Int32
                @_extern(c) func exit(_: Int32)
                func c(_ text: StaticString) -> UnsafePointer<UInt8> { text.utf8Start }
                if fopen(c("data/linked.txt"), c("r")) == nil || fopen(c("../above/b.txt"), c("r")) == nil { exit(1) }
                if getenv(c("WORD"))?[9] != 99 { exit(2) }
                exit(getchar() == 120 ? 7 : 3)
                """);

    var results =
        swiftmark
            .run(
                "run reader.swift --toolchain debian:sid --target wasm-embedded,embedded-cortex-m4"
                    + " --runner node --metric launch --forks 5 -Xswiftc"
                    + " -enable-experimental-feature -Xswiftc Extern --format json")
            .expect(0)
            .results();

    assertThat(results).extracting(Result::status).containsExactly(Status.OK, Status.UNSUPPORTED);
    assertThat(results.get(1).reason()).contains("A board has no standard input", "input.txt");
  }
}

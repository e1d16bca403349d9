package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.targets.Status;
import dev.swiftmark.testing.Needs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputIT {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "run --target linux-statc, 'linux-static'",
    "run --toolchain debian:trixy, 'debian:trixie'",
    "run --metric retain, 'retains'",
    "run --metrc size, '--metric'",
    "run --opt Osiz, 'Osize'",
    "run --format jmh-jsn, 'jmh-json'",
    "run --runner locl, 'local'",
    "rnu, 'run'",
    "my.swift, swiftmark run my.swift",
    "run --runner node, --target wasm,wasm-embedded",
    "run -Xswiftc -Onone, --opt",
    "run missing.swift, missing.swift",
    "run --filter (, regular expression",
    "run --results /dev/null/x, --results",
    "report, swiftmark run",
    "toolchain path debian:sid, swiftmark toolchain install debian:sid"
  })
  void aMistakeExitsWithTwoBeforeAnythingIsInstalled(String line, String advice) throws Exception {
    var run =
        Swiftmark.in(folder).with("SWIFTMARK_HOME", folder.resolve("home")).run(line).expect(2);

    assertThat(run.stderr()).contains(advice);
    assertThat(run.stdout()).isEmpty();
    assertThat(folder.resolve("home")).doesNotExist();
  }

  @Test
  void aCommitThatIsNamedAsAFileGetsItsSpelling() throws Exception {
    Needs.program("git");
    var run =
        Swiftmark.in(folder)
            .script(
                "git init -q -b main && git commit -q --allow-empty -m first && swiftmark compare"
                    + " main HEAD a.swift");
    assertThat(run.expect(2).stderr()).contains("write git=main");
  }

  @Test
  void aClosedPipeIsNoErrorAndAFullOneIs() throws Exception {
    var swiftmark = Swiftmark.in(folder).with("RUNS", Manual.ROOT.resolve("results"));
    assertThat(
            swiftmark
                .script("set -o pipefail; swiftmark report --results \"$RUNS\" | head -1")
                .expect(0)
                .stderr())
        .isEmpty();
    assertThat(swiftmark.script("swiftmark list > /dev/full").expect(2).stderr())
        .contains("Cannot write");
  }

  @Test
  void eachFailureIsAStatusAndTheOtherCellsFinish() throws Exception {
    var run =
        Swiftmark.in(folder)
            .write("all/typo.swift", "let x: Int = \"one\"")
            .write("all/trap.swift", "fatalError(\"out of biscuits\")")
            .write("all/status.swift", "import Glibc\nexit(7)")
            .write(
                "all/hang.swift",
                "import Glibc\n"
                    + "signal(SIGTERM, SIG_IGN)\n"
                    + "while true { write(2, \"flood\\n"
                    + "\", 6); print(1) }")
            .write("all/long.swift", blockNamed("é".repeat(250)))
            .write("all/longest.swift", blockNamed("é".repeat(230)))
            .write("all/reads.swift", "precondition(readLine() == nil)")
            .write(
                "all/blocks.swift",
                "import Swiftmark\nbenchmark(\"bad\") { fatalError() }\nbenchmark(\"good\") {}")
            .write(
                "all/throws.swift",
                "import Swiftmark; var n = 0; try? benchmark(\"late\") { n += 1; if n == 9 { throw"
                    + " CancellationError() } }")
            .measure("all --timeout 1s --metric launch,leaks")
            .expect(3);

    assertFailure(run, "all/typo", Status.FAILED, "typo.swift:1:14: error: cannot convert value");
    assertFailure(run, "all/trap", Status.FAILED, "SIG", "Fatal error: out of biscuits");
    assertFailure(run, "all/status", Status.FAILED, "status 7");
    assertFailure(run, "all/hang", Status.TIMEOUT, "1 s", "flood");
    assertFailure(run, "all/blocks/bad", Status.FAILED, "crashed");
    assertFailure(run, "all/throws/late", Status.FAILED, "threw");
    assertFailure(run, "all/long", Status.FAILED, "longer than 460 bytes");
    assertThat(run.scores("all/longest/" + "é".repeat(230), "leaks")).containsExactly(0.0);
    assertThat(run.scores("all/reads", "leaks")).containsExactly(0.0);
    assertThat(run.scores("all/blocks/good", "leaks")).containsExactly(0.0);
  }

  private static String blockNamed(String name) {
    return "import Swiftmark\nbenchmark(\"" + name + "\") {}";
  }

  private static void assertFailure(
      Swiftmark.Outcome run, String name, Status status, String... reason) {
    Result result = run.results(name, "leaks").get(0);
    assertThat(result.status()).isEqualTo(status);
    assertThat(result.score()).isNull();
    assertThat(result.reason()).contains(reason).hasSizeLessThan(2000);
  }

  @Test
  void goodSamplesBeforeAFailureAreNoResult() throws Exception {
    var run =
        Swiftmark.in(folder)
            .write(
                "seventh.swift",
"""
import Glibc
let log = open("log", O_CREAT | O_WRONLY | O_APPEND, 0o600)
write(log, "x", 1)
precondition(lseek(log, 0, SEEK_END) != 7)
""")
            .measure("seventh.swift --metric wall")
            .expect(3);

    // On a busy machine a fork has a single launch, which then gets no number.
    assertThat(run.results("seventh", "wall").get(0).reason())
        .containsPattern("in fork \\d(, (measured|warm-up) launch \\d)?\\.");
  }

  @Test
  void aDaemonThatAProgramStartsDoesNotOutliveIt() throws Exception {
    Swiftmark.in(folder)
        .write(
            "daemon.swift",
"""
import Glibc
@_silgen_name("system") func shell(_: UnsafePointer<CChar>) -> Int32
_ = shell("setsid sleep 600 & echo $! >> pids")
""")
        .measure("daemon.swift --metric leaks")
        .expect(0);

    assertThat(Files.readAllLines(folder.resolve("pids")))
        .isNotEmpty()
        .noneMatch(BadInputIT::isAlive);
  }

  private static boolean isAlive(String pid) {
    try {
      return !Files.readString(Path.of("/proc", pid, "stat")).contains(") Z");
    } catch (IOException gone) {
      return false;
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anInterruptedRunKeepsWhatItHadFinishedAndLeavesNoProcess(boolean killed) throws Exception {
    // It hangs from its second run on, when its size is known.
    var started =
        Swiftmark.in(folder)
            .write(
                "stuck.swift",
                "import Glibc\n"
                    + "if mkdir(\"ran\", 0o700) != 0 { mkdir(\"ran/\\(getpid())\", 0o700);"
                    + " sleep(600) }")
            .start(
                "run stuck.swift --toolchain debian:sid --target linux-dynamic --metric size,wall"
                    + " --timeout 10m");
    File ran = folder.resolve("ran").toFile();
    Swiftmark.waitUntil(() -> ran.exists() && ran.list().length > 0);

    if (killed) started.process().destroyForcibly();
    else started.process().destroy();
    started.await();

    Swiftmark.waitUntil(() -> !isAlive(ran.list()[0]));
    if (killed) return;
    Run kept = RunFiles.read(new RunFiles(folder.resolve("results")).latest());
    assertThat(kept.complete()).isFalse();
    assertThat(kept.results())
        .singleElement()
        .extracting(each -> each.metric().id(), Result::status)
        .containsExactly("size", Status.OK);
  }
}

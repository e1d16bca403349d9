package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.targets.Status;
import dev.swiftmark.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlocksIT {
  private static final String SWIFT_6 = " -Xswiftc -swift-version -Xswiftc 6";

  @TempDir Path folder;

  private static Result one(Swiftmark.Outcome run, String block, String metric) {
    assertThat(run.results("main/" + block, metric)).hasSize(1);
    return run.results("main/" + block, metric).get(0);
  }

  /** A busy machine only lengthens a batch. */
  private static double quickest(Result time) {
    return Collections.min(time.samples().stream().flatMap(List::stream).toList());
  }

  @Test
  void onlyTheBodyIsInAFigure() throws Exception {
    var run =
        Swiftmark.in(folder)
            .write(
                "main.swift",
                """
                import Swiftmark
                import Glibc
                final class Item { var n = 0 }
                struct Broken: Error {}
                actor Counter { var n = 0; func bump() -> Int { n += 1; return n } }
                func items(_ count: Int) -> [Item] { (0..<count).map { _ in Item() } }
                func broken() throws -> Item { throw Broken() }
                let counter = Counter(), shared = Item()
                var queue = items(50)

                benchmark("add") { blackHole(opaque(1) &+ 1) }
                benchmark("state", setUp: { items(50) }, tearDown: { _ in blackHole(Item()) }) {
                  precondition($0.count == 50)
                  $0[0] = Item()
                  $0.removeLast()
                }
                benchmark("shared", setUp: { () -> Item in shared.n = 0; return shared }) {
                  $0.n += 1
                  precondition($0.n == 1)
                }
                benchmark("paused") { unmeasured { blackHole(items(1000)) }; blackHole(Item()) }
                benchmark("drain") { while queue.popLast() != nil { blackHole(Item()) } }
                benchmark("cold", cold: true) { while queue.popLast() != nil { blackHole(Item()) } }
                benchmark("square", over: [3, 30].shuffled()) { n in
                  for _ in 0..<n * n { blackHole(Item()) }
                }
                benchmark("none", over: [Int]()) { blackHole($0) }
                try? benchmark("throws", setUp: { try broken() }) { blackHole($0) }
                await benchmark("actor") { blackHole(await counter.bump()) }
                await benchmark("async", setUp: { items(await counter.bump() % 2 + 1) }) {
                  await unmeasured { await Task.yield() }
                  $0[0] = Item()
                }
                """)
            .measure("main.swift --metric time,allocations,retains --forks 5" + SWIFT_6)
            .expect(3);

    Map.of(
            "state",
            1,
            "shared",
            0,
            "paused",
            1,
            "cold",
            50,
            "square/3",
            9,
            "square/30",
            900,
            "actor",
            0,
            "async",
            1)
        .forEach(
            (block, objects) -> {
              assertThat(one(run, block, "allocations").score()).as(block).isEqualTo(objects * 1.0);
              assertThat(one(run, block, "time").status()).as(block).isEqualTo(Status.OK);
            });
    assertThat(one(run, "add", "retains").score()).isZero();
    assertThat(quickest(one(run, "add", "time"))).isLessThan(10);
    assertThat(quickest(one(run, "state", "time"))).isLessThan(500);
    assertThat(quickest(one(run, "paused", "time"))).isLessThan(2000);
    assertThat(quickest(one(run, "actor", "time"))).isLessThan(2000);
    assertThat(one(run, "actor", "time").details()).doesNotContainKey("onMainActor");
    assertThat(one(run, "drain", "allocations").details()).containsEntry("firstCall", 50.0);
    assertThat(one(run, "square/30", "time").series().parameter()).isEqualTo("30");
    assertThat(one(run, "none", "time").reason()).contains("`over:` is empty");
    assertThat(one(run, "throws", "time").reason()).contains("setUp threw");
  }

  @Test
  void aBusyNeighboursTurnsAreLeftOutAndASleepIsNot() throws Exception {
    assumeTrue(Files.exists(Path.of("/proc/thread-self/schedstat")));
    Needs.program("taskset");
    var swiftmark =
        Swiftmark.in(folder)
            .write(
                "main.swift",
                """
                import Swiftmark
                import Glibc
                func cpu() -> Int {
                  var now = timespec()
                  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now)
                  return now.tv_sec * 1_000_000_000 + now.tv_nsec
                }
                benchmark("work") { let end = cpu() + 200_000; while cpu() < end {} }
                benchmark("sleep") { usleep(200) }
                """);
    // Forks are pinned to the last CPU that they may use.
    String busy =
        "taskset -pc $(taskset -pc $$ | grep -o '[0-9]*$') $$ >/dev/null; while :; do :; done";
    Process neighbour = new ProcessBuilder("sh", "-c", busy).start();
    try {
      var run = swiftmark.measure("main.swift --metric time --forks 5").expect(0);

      assertThat(quickest(one(run, "work", "time"))).isBetween(180_000.0, 260_000.0);
      assertThat(one(run, "work", "time").details()).containsKeys("pace", "waitedShare");
      assertThat(quickest(one(run, "sleep", "time"))).isGreaterThan(200_000);
    } finally {
      neighbour.destroyForcibly();
    }
  }

  @Test
  void blocksShareASlowSetUpAndNothingElse() throws Exception {
    var run =
        Swiftmark.in(folder)
            .write("letters.txt", "abc")
            .write(
                "main.swift",
                """
                import Swiftmark
                import Glibc
                final class Node { var me: Node? }
                let log = open("set-ups", O_WRONLY | O_CREAT | O_APPEND, 0o600)
                write(log, "x", 1)
                let letters = open("letters.txt", O_RDONLY)
                usleep(60_000)
                var calls = 0

                for n in 0..<20 {
                  benchmark("own/\\(n)", cold: true) {
                    precondition(calls == 0 && lseek(letters, 1, SEEK_CUR) == 1)
                    calls += 1
                    for _ in 0..<n { blackHole(Node()) }
                  }
                }
                benchmark("periodic") {
                  calls += 1
                  usleep(2500)
                  if calls % 20 == 0 { let node = Node(); node.me = node; blackHole(node) }
                }
                benchmark("hangs", setUp: { _ = sleep(100) }) {}
                await benchmark("main-actor") { calls += 1; await Task.yield() }
                """)
            .measure("main.swift --metric allocations,leaks --timeout 1s" + SWIFT_6)
            .expect(3);

    for (int n = 0; n < 20; n++)
      assertThat(one(run, "own/" + n, "allocations").score()).isEqualTo(n * 1.0);
    assertThat(one(run, "periodic", "leaks").score()).isEqualTo(0.05);
    assertThat(one(run, "hangs", "leaks").status()).isEqualTo(Status.TIMEOUT);
    assertThat(one(run, "hangs", "leaks").reason()).contains("in the block's setUp");
    assertThat(one(run, "main-actor", "leaks").score()).isZero();
    assertThat(Files.size(folder.resolve("set-ups"))).isLessThan(15);
  }

  @Test
  void aCopyIsNotTimedWithThePageFaultsOfItsFork() throws Exception {
    var run =
        Swiftmark.in(folder)
            .write(
                "main.swift",
                """
                import Swiftmark
                import Glibc
                var table = [UInt8](repeating: 1, count: 64 << 20), next = 0
                usleep(60_000)
                benchmark("write", over: [1, 3]) { pages in
                  next = (next + pages * 4096 + 64) % table.count
                  table[next] &+= 1
                }
                """)
            .measure("main.swift --metric time")
            .expect(0);

    assertThat(quickest(one(run, "write/1", "time"))).isLessThan(400);
  }

  @Test
  void onABoardAPauseCostsNothing() throws Exception {
    var run =
        Swiftmark.in(folder)
            .write(
                "main.swift",
                """
                import Swiftmark
                final class Item {}
                benchmark("plain") { blackHole(opaque(1)) }
                benchmark("paused") { unmeasured { blackHole(Item()) }; blackHole(opaque(1)) }
                benchmark("state", over: [100], setUp: { Array(0..<$0) }) { _ in blackHole(opaque(1)) }
                """)
            .run(
                "run main.swift --toolchain debian:sid --target embedded-cortex-m4 --metric"
                    + " instructions --format json")
            .expect(0);

    double plain = one(run, "plain", "instructions").value();
    assertThat(one(run, "paused", "instructions").value()).isBetween(plain - 5, plain + 5);
    assertThat(one(run, "state/100", "instructions").value()).isBetween(plain - 5, plain + 10);
  }
}

package dev.swiftmark.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Metric;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CountsIT {
  private static final String ARC = " --metric retains,releases,allocations,leaks,leaked-bytes";

  /** Each of these programs opens with what it leaks. */
  static final Path LEAKS = Path.of("src/test/resources/leaks").toAbsolutePath();

  @TempDir Path folder;

  @Test
  void consumingSavesOneRetainForEachObjectAndEachCycleLeaksTwo() throws Exception {
    var run =
        Swiftmark.in(folder)
            .measureEverywhere("arc/borrowed arc/consuming arc/cycle" + ARC)
            .expect(0);

    assertThat(run.scores("arc/borrowed", "retains"))
        .hasSize(6)
        .isEqualTo(
            run.scores("arc/consuming", "retains").stream()
                .map(retains -> retains + 1000)
                .toList());
    assertThat(run.scores("arc/cycle", "leaks")).containsOnly(2000.0);
    assertThat(run.scores("arc/cycle", "leaked-bytes")).containsOnly(2000.0 * 24);
    assertThat(run.scores("arc/consuming", "leaks")).containsOnly(0.0);
    assertThat(run.results()).allSatisfy(result -> assertThat(result.error()).isNull());
  }

  @Test
  void theBooksBalanceForTaskGroupsAndForMirror() throws Exception {
    var run =
        Swiftmark.in(folder)
            .write(
                "group.swift",
                """
                final class Box: Sendable { let n: Int; init(_ n: Int) { self.n = n } }
                print(await withTaskGroup(of: Box.self) { group in
                  for n in 0..<100 { group.addTask { Box(n) } }
                  return await group.reduce(0) { $0 + $1.n }
                })
                """)
            .write(
                "mirror.swift",
                """
                final class Node {}
                struct Watcher { weak var node: Node? }
                let node = Node()
                for _ in 0..<10 { print(Watcher(node: node)) }
                """)
            .measureEverywhere("group.swift mirror.swift" + ARC)
            .expect(0);

    for (String name : List.of("group", "mirror")) {
      for (int cell = 0; cell < 6; cell++) assertBalanced(run, name, cell);
      assertThat(run.scores(name, "leaks")).containsOnly(0.0);
      // The runtime and the C library make much for themselves here, and free little of it.
      assertThat(run.scores(name, "leaked-bytes")).containsOnly(0.0);
    }
    assertThat(run.scores("mirror", "retains").subList(0, 3))
        .containsOnly(run.scores("mirror", "retains").get(2));
  }

  @Test
  void theBooksBalanceWhereFoundationFreesAnObjectWithNoRelease() throws Exception {
    var run =
        Swiftmark.in(folder)
            .write(
                "bundle.swift",
                "import Foundation\nprint(Bundle.main.bundlePath, Bundle(path: \"/\") as Any)")
            .measure("bundle.swift" + ARC)
            .expect(0);

    assertBalanced(run, "bundle", 0);
  }

  @Test
  void leaksAreThoseOfTheModelWhateverPointsAtThemOrHoldsTheRest() throws Exception {
    var run =
        Swiftmark.in(folder)
            .run(
                "run --format json --toolchain debian:sid --target linux-dynamic,linux-static"
                    + ARC,
                LEAKS.resolve("graphs.swift"),
                LEAKS.resolve("exits.swift"))
            .expect(0);

    assertThat(run.scores("graphs", "leaks")).containsExactly(5000.0, 5000.0);
    assertThat(run.scores("exits", "leaks")).containsExactly(300.0, 300.0);
    assertThat(run.results("graphs", "leaks")).allMatch(leaks -> leaks.inDoubt() == 0);
    // The locals of the function that calls exit are an array of 50 objects, and two more.
    assertThat(run.results("exits", "leaks")).allMatch(leaks -> leaks.inDoubt() == 53);
    assertThat(run.scores("exits", "leaked-bytes")).containsOnly(200.0 * 32 + 100 * 16);
  }

  @Test
  void aBlockHasTheLeaksAndThePeakOfOneOperation() throws Exception {
    var run = measureMemoryOfBlocks(folder, "linux-dynamic", Long.BYTES);

    Result ring = run.results().get(0);
    assertThat(ring.details()).containsEntry("growth", 1.0);
    assertThat(ring.methodName()).startsWith("unreachable objects, by ");
  }

  /** Checks each block of blocks.swift against the figures in its name. */
  static Swiftmark.Outcome measureMemoryOfBlocks(Path folder, String targets, int word)
      throws Exception {
    var run =
        Swiftmark.in(folder)
            .run(
                "run --format json --toolchain debian:sid --metric leaks,leaked-bytes,peak-heap"
                    + " --target "
                    + targets,
                LEAKS.resolve("blocks.swift"))
            .expect(0);

    assertThat(run.results()).hasSizeGreaterThan(40).allMatch(Result::measured);
    for (Result result : run.results()) {
      Matcher named =
          Pattern.compile(" " + result.metric() + "=(?:(\\d+)\\.\\.)?(\\d+)(words)?")
              .matcher(result.benchmark());
      if (!named.find()) continue;
      double expected = Double.parseDouble(named.group(2)) * (named.group(3) == null ? 1 : word);
      String series = result.series().toString();
      if (named.group(1) == null) {
        assertThat(List.of(result.value(), result.inDoubt()))
            .as(series)
            .containsExactly(expected, 0.0);
      } else {
        assertThat(result.value()).as(series).isBetween(Double.valueOf(named.group(1)), expected);
        assertThat(result.value() + result.inDoubt()).as(series).isCloseTo(expected, within(1e-9));
      }
    }
    return run;
  }

  @Test
  void whatOtherThreadsHoldIsNoLeakAndWhatTheyLeftBehindHidesNone() throws Exception {
    var run =
        Swiftmark.in(folder)
            .write(
                "abandoned.swift",
                """
                final class Node {}
                for _ in 0..<10 {
                  await withCheckedContinuation { started in
                    Task {
                      let node = Node()
                      await withUnsafeContinuation { (_: UnsafeContinuation<Void, Never>) in started.resume() }
                      print(node)
                    }
                  }
                }
                """)
            .measure("abandoned.swift" + ARC, LEAKS.resolve("threads.swift"))
            .expect(0);

    assertThat(run.scores("threads", "leaks")).containsExactly(300.0);
    // One of the objects has a side table for a weak reference.
    assertThat(run.scores("threads", "leaked-bytes")).containsExactly(300.0 * 24 + 32);
    assertThat(run.scores("abandoned", "leaks")).containsExactly(50.0);
    assertBalanced(run, "threads", 0);
  }

  private static void assertBalanced(Swiftmark.Outcome run, String name, int cell) {
    double balance =
        firstRun(run, name, "allocations", cell)
            + firstRun(run, name, "retains", cell)
            - firstRun(run, name, "releases", cell);
    assertThat(run.results(name, "leaks").get(cell).details())
        .containsEntry("references", (int) balance);
  }

  private static double firstRun(Swiftmark.Outcome run, String name, String metric, int cell) {
    Result result = run.results(name, metric).get(cell);
    return result.samples().isEmpty() ? result.value() : result.samples().get(0).get(0);
  }

  @Test
  void blocksAreMeasuredPerOperationWithoutTheirSetUp() throws Exception {
    var run =
        Swiftmark.in(folder)
            .write(
                "ops.swift",
                """
                import Swiftmark
                final class Dog {}
                let dogs = (0..<100).map { _ in Dog() }
                benchmark("new") { blackHole(Dog()) }
                benchmark("nothing") {}
                benchmark("raw") { opaque(UnsafeMutablePointer<Int>.allocate(capacity: 8)).deallocate() }
                benchmark("strings") { blackHole(opaque("a literal that is not a small string")) }
                blackHole(dogs)
                """)
            .measureEverywhere(
                "ops.swift"
                    + Swiftmark.metricsBut(
                        Metric.WALL, Metric.CPU, Metric.PAGE_FAULTS, Metric.PEAK_RSS))
            .expect(0);

    assertThat(run.scores("ops/new", "allocations")).containsOnly(1.0);
    assertThat(run.scores("ops/new", "leaks")).containsOnly(0.0);
    assertThat(run.scores("ops/raw", "allocations")).containsOnly(0.0);
    assertThat(run.scores("ops/raw", "mallocs")).containsOnly(1.0);
    assertThat(run.scores("ops/raw", "allocated-bytes")).containsOnly(64.0);
    assertThat(run.scores("ops/strings", "releases")).containsOnly(0.0);
    assertThat(run.scores("ops/strings", "arc-noops")).allMatch(noops -> noops > 0);
    assertThat(run.results("ops/new", "time"))
        .allSatisfy(time -> assertThat(time.unit().toString()).isEqualTo("ns/op"))
        .allSatisfy(time -> assertThat(time.details()).containsKey("emptyLoop"));
    assertThat(
            run.results().stream()
                .filter(each -> each.benchmark().equals("ops"))
                .map(each -> each.metric().id()))
        .containsOnly("launch", "size", "size-deployed");
  }

  @Test
  void countsThatVaryAreReportedWithTheirSpread() throws Exception {
    var run =
        Swiftmark.in(folder)
            .write(
                "random.swift",
                "print(Array(repeating: 1, count: .random(in: 1...1_000_000)).last!)")
            .measure("random.swift --metric allocated-bytes,allocations")
            .expect(0);

    assertThat(run.results("random", "allocated-bytes").get(0).details())
        .containsKeys("noisy", "min", "max");
    assertThat(run.results("random", "allocations").get(0).error()).isNull();
  }

  @Test
  void aWayOfCountingThatMissesWeakLoadsGivesPlaceToTheNext() throws Exception {
    var swiftmark = Swiftmark.in(folder);
    swiftmark.run("toolchain install debian:sid").expect(0);
    String root = swiftmark.run("toolchain path debian:sid").expect(0).stdout().strip();
    // A compiler whose linker silently drops one interception.
    swiftmark.write(
        "swiftc",
        """
        #!/bin/bash
        exec '%s/usr/bin/swiftc' "${@/%%--wrap=swift_weakLoadStrong/--defsym=__real_swift_weakLoadStrong=swift_weakLoadStrong}"
        """
            .formatted(root));
    assertThat(folder.resolve("swiftc").toFile().setExecutable(true)).isTrue();

    var run =
        swiftmark
            .with("SDKROOT", root)
            .write(
                "weak.swift",
                """
                import Swiftmark
                final class Node {}
                let node = opaque(Node())
                weak var watched = node
                benchmark("load") { blackHole(watched) }
                """)
            .run(
                "run weak.swift --toolchain ./swiftc --target linux-static --metric retains"
                    + " --format json")
            .expect(0);

    Result retains = run.results("weak/load", "retains").get(0);
    assertThat(retains.value()).isEqualTo(1);
    assertThat(String.valueOf(retains.method())).endsWith("on the shared runtime");
  }
}

package dev.swiftmark.speed;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;

/** How far apart the times of 99 blocks are in two runs in a row. */
final class Repeatability {
  private static final String FILE = "blocks.swift";
  private static final double AIM = 0.05;

  private static final String PROGRAM =
      """
      import Swiftmark
      final class Box { let value: Int; init(_ value: Int) { self.value = value } }
      func declare(_ n: Int) {
        let numbers = (0..<n).map { $0 &* 7919 % 10007 }
        let text = numbers.map { String($0) }.joined(separator: " ")
        let things: [Any] = numbers
        benchmark("sort-\\(n)") { blackHole(opaque(numbers).sorted()) }
        benchmark("group-\\(n)") { blackHole(Dictionary(grouping: opaque(numbers)) { $0 % 64 }) }
        benchmark("set-\\(n)") { blackHole(Set(opaque(numbers))) }
        benchmark("hash-\\(n)") { blackHole(opaque(numbers).reduce(0) { $0 &* 31 &+ $1 }) }
        benchmark("filter-\\(n)") { blackHole(opaque(numbers).filter { $0 % 3 == 0 }) }
        benchmark("objects-\\(n)") { blackHole(opaque(numbers).map { Box($0) }) }
        benchmark("cast-\\(n)") { for thing in things { blackHole(thing as? Int) } }
        benchmark("join-\\(n)") { blackHole(opaque(numbers).map { String($0) }.joined()) }
        benchmark("split-\\(n)") { blackHole(opaque(text).split(separator: " ")) }
        benchmark("upper-\\(n)") { blackHole(opaque(text).uppercased()) }
        benchmark("count-\\(n)") { blackHole(opaque(text).count) }
      }
      for n in [5, 10, 20, 50, 100, 200, 300, 500, 1000] { declare(opaque(n)) }
      """;

  private record Apart(String what, List<Double> ascending, double seconds) implements Row {
    @Override
    public List<String> cells() {
      double median = Lab.median(ascending);
      return List.of(
          "%d blocks in two runs, %s (ninth decile %.1f%%, %.0f s a run)"
              .formatted(
                  ascending.size(), what, 100 * ascending.get(ascending.size() * 9 / 10), seconds),
          "%.1f%% apart".formatted(100 * median),
          "",
          "",
          "<= 5%",
          median <= AIM ? "met" : "MISSED");
    }
  }

  private Repeatability() {}

  static List<Row> measure(Lab lab) throws IOException {
    Files.writeString(lab.folder().resolve(FILE), PROGRAM);
    lab.output(lab.measure(FILE, "--target", "linux-static-stdlib", "--metric", "size"));
    Row idle = twoRuns(lab, "idle");
    Process busy = new ProcessBuilder("sh", "-c", "while :; do :; done").start();
    try {
      return List.of(idle, twoRuns(lab, "beside a busy process"));
    } finally {
      busy.destroyForcibly();
    }
  }

  private static Row twoRuns(Lab lab, String what) throws IOException {
    long start = System.nanoTime();
    List<Double> first = scores(lab);
    List<Double> second = scores(lab);
    double seconds = (double) (System.nanoTime() - start) / 2e9;
    List<Double> gaps =
        IntStream.range(0, first.size())
            .mapToObj(i -> Math.expm1(Math.abs(Math.log(first.get(i) / second.get(i)))))
            .sorted()
            .toList();
    return new Apart(what, gaps, seconds);
  }

  private static List<Double> scores(Lab lab) throws IOException {
    Command run =
        lab.measure(
            FILE, "--target", "linux-static-stdlib", "--metric", "time", "--format", "json");
    return RunFiles.read(Files.writeString(lab.folder().resolve("blocks.json"), lab.output(run)))
        .results()
        .stream()
        .map(Result::value)
        .toList();
  }
}

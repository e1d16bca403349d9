package dev.swiftmark.speed;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** Inputs of a given size, for seeing how time and memory grow. */
final class Inputs {
  private static final String TYPE =
      """
      final class Store%1$d {
        private var items: [String: [Int]] = [:]
        var next: Store%1$d?
        func add(_ value: Int, under key: String) { items[key, default: []].append(value &* %1$d) }
        var total: Int {
          items.values.reduce(0) { $0 &+ $1.count } &+ (next?.total ?? 0)
        }
      }
      @inline(never) func use%1$d() -> Int { let store = Store%1$d(); store.add(1, under: "k%1$d"); return store.total }
      sum &+= use%1$d()
      """;

  private Inputs() {}

  static String lines(int count) {
    return IntStream.range(0, count / 10)
        .mapToObj(TYPE::formatted)
        .collect(joining("", "var sum = 0\n", "print(sum)\n"));
  }

  static String blocks(int count) {
    return IntStream.range(0, count)
        .mapToObj(
            "benchmark(\"fill %1$d\") { blackHole(Array(repeating: %1$d, count: opaque(20))) }\n"
                ::formatted)
        .collect(joining("", "import Swiftmark\n", ""));
  }

  static String liveObjects(int count) {
    return """
    final class Node { let value: Int; init(_ value: Int) { self.value = value } }
    let nodes = (0..<%d).map(Node.init)
    print(nodes[nodes.count / 2].value)
    """
        .formatted(count);
  }

  static String retains(int count) {
    return """
    final class Node {}
    final class Slot { var node: Node?; @inline(never) func keep(_ other: Node) { node = other } }
    let (slot, node) = (Slot(), Node())
    for _ in 0..<%d { slot.keep(node) }
    print(slot.node === node)
    """
        .formatted(count);
  }

  /** An object file with a symbol for each 333 bytes, as Swift's runtime has about. */
  static Path objectFile(Lab lab, int megabytes) throws IOException {
    Path source = lab.folder().resolve("bulk" + megabytes + ".s");
    Files.writeString(
        source,
        IntStream.range(0, 3000 * megabytes)
            .mapToObj("bulk_%1$d: .fill 333, 1, %1$d & 127\n.size bulk_%1$d, 333\n"::formatted)
            .collect(
                joining("", ".section .note.GNU-stack,\"\",%progbits\n.section .rodata\n", "")));
    Path object = lab.folder().resolve("bulk" + megabytes + ".o");
    lab.output(lab.toolchain().clang("-c", source, "-o", object).inheriting("PATH"));
    return object;
  }
}

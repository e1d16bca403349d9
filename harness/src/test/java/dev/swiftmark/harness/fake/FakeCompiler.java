package dev.swiftmark.harness.fake;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Stands in for swiftc and clang under the real recipes. A product is a text file that lists what
 * went into it, so the fake sampler can tell which program and which variant it is given.
 */
final class FakeCompiler {
  /** Begins the line of a source file that says which made-up program it is. */
  static final String PROGRAM = "// program ";

  private static final String TOOLCHAIN = "toolchain ";
  private static final String C_FILE = "C ";

  private FakeCompiler() {}

  /** What went into a product. */
  record Product(List<String> lines) {
    static Product at(Path file) throws IOException {
      return new Product(Files.readAllLines(file));
    }

    /** Empty for one of swiftmark's own, such as the counter's probe. */
    Optional<Integer> program() {
      return after(PROGRAM).map(Integer::valueOf);
    }

    String toolchain() {
      return after(TOOLCHAIN).orElseThrow();
    }

    boolean counts() {
      return after(C_FILE + "counter").isPresent();
    }

    private Optional<String> after(String start) {
      return lines.stream()
          .filter(line -> line.startsWith(start))
          .map(line -> line.substring(start.length()))
          .findFirst();
    }
  }

  static String targetInfo(Path toolchain) {
    return """
    {"compilerVersion": "Swift version 6.2 (%s)", "target": {"triple": "x86_64-unknown-linux-gnu"},
     "paths": {"runtimeResourcePath": "%s"}}
    """
        .formatted(toolchain.getFileName(), toolchain.resolve("lib/swift"));
  }

  static void build(Path toolchain, Command command) throws IOException {
    Path folder = requireNonNull(command.folder());
    List<String> words = command.words();
    Set<String> lines = new TreeSet<>(Set.of(TOOLCHAIN + toolchain.getFileName()));
    for (String word : words) {
      Path input = folder.resolve(word);
      if (!Files.isRegularFile(input)) continue;
      if (word.endsWith(".c")) lines.add(C_FILE + input.getFileName());
      if (word.endsWith(".o")) lines.addAll(Files.readAllLines(input));
      if (word.endsWith(".swift"))
        Files.readAllLines(input).stream()
            .filter(line -> line.startsWith(PROGRAM))
            .forEach(lines::add);
    }
    if (words.contains("-o")) Files.write(folder.resolve(valueOf("-o", words)), lines);
    if (words.contains("-emit-module"))
      Files.write(folder.resolve(valueOf("-module-name", words) + ".swiftmodule"), lines);
  }

  private static String valueOf(String option, List<String> words) {
    return words.get(words.lastIndexOf(option) + 1);
  }
}

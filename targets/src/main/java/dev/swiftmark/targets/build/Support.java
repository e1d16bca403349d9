package dev.swiftmark.targets.build;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The C and Swift files that run on a target. */
public final class Support {
  private static final Map<String, Content> LOADED = new ConcurrentHashMap<>();

  private Support() {}

  public static Map<String, Content> files(String... names) {
    Map<String, Content> files = new TreeMap<>();
    for (String name : names)
      files.put(
          name, LOADED.computeIfAbsent("/dev/swiftmark/targets/support/" + name, Support::load));
    return files;
  }

  /** The headers that any of the C files may include. */
  public static Map<String, Content> headers() {
    return files(
        "support.h",
        "heap.h",
        "call-paths.h",
        "heap-full.h",
        "heap-collections.h",
        "heap-ownership.h",
        "heap-frames.h",
        "heap-threads.h",
        "heap-blame.h",
        "heap-lost-locals.h",
        "heap-survivors.h",
        "heap-wasm-globals.h",
        "counter-books.h",
        "memory.h",
        "allocator.h",
        "heap-embedded.h",
        "counter-boxes.h",
        "counter-weak.h",
        "board.h",
        "blocks-machine.h",
        "blocks-sharing.h",
        "blocks-suite.h",
        "profile-darwin.h",
        "profile-linux.h",
        "profile-unwind.h",
        "instructions-cpu.h",
        "instructions-blocks.h",
        "Barriers.h");
  }

  /** A program whose blocks are named for the counts that they must give. */
  public static Sources probe() {
    return new Sources(files("probe.swift", "probe.c", "support.h", "board.h"));
  }

  /** Programs like the probe, each for a feature that only some compilers' Embedded Swift has. */
  public static List<Sources> embeddedProbeParts() {
    return Stream.of("probe-boxes.swift", "probe-errors.swift", "probe-weak.swift")
        .map(name -> new Sources(files(name)))
        .toList();
  }

  static Content code(Class<?> type) {
    return LOADED.computeIfAbsent("/" + type.getName().replace('.', '/') + ".class", Support::load);
  }

  private static Content load(String resource) {
    try (InputStream bytes = Support.class.getResourceAsStream(resource)) {
      return new Content(requireNonNull(bytes, resource).readAllBytes());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}

package dev.swiftmark.targets.build;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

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
        "heap-full.h",
        "heap-collections.h",
        "heap-ownership.h",
        "heap-frames.h",
        "heap-threads.h",
        "memory.h",
        "allocator.h",
        "heap-embedded.h",
        "board.h",
        "Barriers.h");
  }

  /** A program whose blocks are named for the counts that they must give. */
  public static Sources probe() {
    return new Sources(files("probe.swift", "probe.c"));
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

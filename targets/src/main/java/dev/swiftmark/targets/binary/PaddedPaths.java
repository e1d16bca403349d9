package dev.swiftmark.targets.binary;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The room that a link sets aside for the paths of the toolchain. They say where the toolchain is
 * and nothing about the program, so no size counts them.
 */
public final class PaddedPaths {
  /** A whole page, so that what follows lies in its pages as it would without the run path. */
  public static final int RUN_PATH = 4096;

  /** For the folder that the toolchain's own loader is in. */
  public static final int LOADER = 512;

  /** A padded path holds this, and no other does. */
  public static final String MARK = "/".repeat(8);

  private PaddedPaths() {}

  /** The bytes of a library that count, whatever its format. */
  public static long sizeWithout(Path library) throws IOException {
    try (DataInputStream start = new DataInputStream(Files.newInputStream(library))) {
      return Files.size(library)
          - (start.readInt() == Elf.MAGIC ? Elf.open(library).paddedPaths() : 0);
    }
  }

  static int bytesIn(List<String> runPaths, @Nullable String loader) {
    return (runPaths.stream().anyMatch(path -> path.contains(MARK)) ? RUN_PATH : 0)
        + (loader != null && loader.contains(MARK) ? LOADER : 0);
  }
}

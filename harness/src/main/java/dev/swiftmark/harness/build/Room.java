package dev.swiftmark.harness.build;

import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Completed;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** A full disk, a quota or a limit on a file's size is no failure of the program's. */
final class Room {
  /** A diagnostic quotes the program, which can hold any words. */
  private static final Pattern ABOUT_THE_SOURCE =
      Pattern.compile(".*:\\d+:\\d+: (error|warning|note):.*|\\s*\\d*\\s*\\|.*");

  private static final Pattern CRASH = Pattern.compile("Stack dump|due to signal");
  private static final int AMPLE_MIB = 32;
  private static final long LARGEST_PRODUCT = 1L << 30;

  private Room() {}

  /** Throws if the command failed for want of room in that folder. */
  static void require(Path folder, Completed failed) throws IOException {
    String output = failed.stdout() + "\n" + failed.stderr();
    Optional<String> said =
        output
            .lines()
            .filter(ABOUT_THE_SOURCE.asMatchPredicate().negate())
            .flatMap(line -> UserError.lackOfRoomIn(line).stream())
            .findFirst();
    if (said.isPresent()) throw new IOException(folder + ": " + said.get());
    if (Files.getFileStore(folder).getUsableSpace() < AMPLE_MIB << 20)
      throw new IOException(folder + ": No space left on device");
    // A linker that maps its output just crashes, and so does any tool at a limit on file size.
    if (failed.status() > 128 || CRASH.matcher(output).find()) tryWriting(folder);
  }

  /** No portable call tells a quota or a limit, but a write meets both. */
  private static void tryWriting(Path folder) throws IOException {
    Path trial = folder.resolve(".room");
    try (RandomAccessFile file = new RandomAccessFile(trial.toFile(), "rw")) {
      byte[] mebibyte = new byte[1 << 20];
      for (int i = 0; i < AMPLE_MIB; i++) file.write(mebibyte);
      file.setLength(LARGEST_PRODUCT);
    } catch (IOException refused) {
      throw new IOException(folder + ": " + UserError.describe(refused), refused);
    } finally {
      Files.deleteIfExists(trial);
    }
  }
}

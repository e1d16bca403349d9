package dev.swiftmark.toolchains.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.testing.Needs;
import dev.swiftmark.toolchains.host.Command;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ParallelXzStreamTest {
  private static final int BLOCK = 20_000;
  private static final byte[] PLAIN = plain();

  private byte[] inBlocks;

  @BeforeEach
  void compress() {
    inBlocks = xz("-T2", "--block-size=" + BLOCK);
  }

  private static byte[] plain() {
    var random = new Random(1);
    byte[] bytes = new byte[10 * BLOCK + 123];
    for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) random.nextInt(20);
    return bytes;
  }

  private static byte[] xz(String... options) {
    Path xz = Needs.program("xz");
    try {
      Path file = Files.write(Files.createTempFile("plain", ""), PLAIN);
      var builder = new ProcessBuilder(Command.of(xz, "-0", "-c", List.of(options), file).words());
      byte[] compressed = builder.start().getInputStream().readAllBytes();
      Files.delete(file);
      return compressed;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** This is no jqwik property, since one cannot be skipped where xz is absent. */
  @Test
  void whatIsNotIgnoredComesOutAsItWentIn() throws IOException {
    var random = new Random(1);
    for (int tries = 0; tries < 60; tries++) {
      int[] steps = random.ints(random.nextInt(20), -3 * BLOCK, BLOCK + 1).toArray();
      // Steps of whole and half blocks end exactly on the boundaries.
      int unit = tries % 2 == 0 ? 1 : BLOCK / 2;
      assertReadsBack(Arrays.stream(steps).map(step -> step / unit * unit).toArray());
    }
  }

  /** A negative step ignores that many bytes. */
  private void assertReadsBack(int[] steps) throws IOException {
    try (var stream = new ParallelXzStream(new ByteArrayInputStream(inBlocks))) {
      int at = 0;
      for (int step : steps) {
        int count = Math.min(Math.abs(step), PLAIN.length - at);
        if (step < 0) stream.ignore(count);
        byte[] read = stream.readNBytes(count);
        if (step >= 0) assertThat(read).isEqualTo(Arrays.copyOfRange(PLAIN, at, at + count));
        at += count;
      }
      assertThat(stream.readAllBytes()).isEqualTo(Arrays.copyOfRange(PLAIN, at, PLAIN.length));
    }
  }

  @Test
  void anIgnoredBlockIsNeverDecoded() throws IOException {
    byte[] damaged = inBlocks.clone();
    Arrays.fill(damaged, damaged.length * 55 / 100, damaged.length * 56 / 100, (byte) 0xff);

    try (var stream = new ParallelXzStream(new ByteArrayInputStream(damaged))) {
      assertThatThrownBy(stream::readAllBytes).hasMessageContaining("damaged xz data");
    }
    try (var stream = new ParallelXzStream(new ByteArrayInputStream(damaged))) {
      stream.ignore(8L * BLOCK);
      assertThat(stream.readAllBytes())
          .endsWith(Arrays.copyOfRange(PLAIN, 8 * BLOCK, PLAIN.length));
    }
  }

  @Test
  void needsBlocksThatStateTheirSizes() throws IOException {
    assertThat(
            ParallelXzStream.canRead(new BufferedInputStream(new ByteArrayInputStream(inBlocks))))
        .isTrue();
    assertThat(
            ParallelXzStream.canRead(new BufferedInputStream(new ByteArrayInputStream(xz("-T1")))))
        .isFalse();
  }

  @Test
  void ignoringMoreThanThereIsEndsWithTheStream() throws IOException {
    try (var stream = new ParallelXzStream(new ByteArrayInputStream(inBlocks))) {
      stream.ignore(1L << 60);

      assertThat(stream.readNBytes(2 * PLAIN.length)).hasSize(PLAIN.length);
    }
  }
}

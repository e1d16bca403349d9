package dev.swiftmark.toolchains.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ParallelXzStreamTest {
  private static final int BLOCK = 20_000;
  private static final byte[] PLAIN = plain();
  private static final byte[] IN_BLOCKS = xz("-T2", "--block-size=" + BLOCK);

  private static byte[] plain() {
    var random = new Random(1);
    byte[] bytes = new byte[10 * BLOCK + 123];
    for (int i = 0; i < bytes.length; i++) bytes[i] = (byte) random.nextInt(20);
    return bytes;
  }

  private static byte[] xz(String... options) {
    try {
      Path file = Files.write(Files.createTempFile("plain", ""), PLAIN);
      var builder =
          new ProcessBuilder(Command.of("xz", "-0", "-c", List.of(options), file).words());
      byte[] compressed = builder.start().getInputStream().readAllBytes();
      Files.delete(file);
      return compressed;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Property(seed = "1", tries = 60)
  void whatIsNotIgnoredComesOutAsItWentIn(
      @ForAll List<@IntRange(min = -3 * BLOCK, max = BLOCK) Integer> steps) throws IOException {
    try (var stream = new ParallelXzStream(new ByteArrayInputStream(IN_BLOCKS))) {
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
    byte[] damaged = IN_BLOCKS.clone();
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
            ParallelXzStream.canRead(new BufferedInputStream(new ByteArrayInputStream(IN_BLOCKS))))
        .isTrue();
    assertThat(
            ParallelXzStream.canRead(new BufferedInputStream(new ByteArrayInputStream(xz("-T1")))))
        .isFalse();
  }

  @Test
  void ignoringMoreThanThereIsEndsWithTheStream() throws IOException {
    try (var stream = new ParallelXzStream(new ByteArrayInputStream(IN_BLOCKS))) {
      stream.ignore(1L << 60);

      assertThat(stream.readNBytes(2 * PLAIN.length)).hasSize(PLAIN.length);
    }
  }
}

package dev.swiftmark.toolchains.debian;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ElfPatchTest {
  @Test
  void aProgramThatEndsBeforeItsSegmentsIsRefused(@TempDir Path folder) throws IOException {
    // 64-bit, with one segment at offset 64.
    ByteBuffer header = ByteBuffer.allocate(64).putInt(0x7f454c46).put((byte) 2);
    Path program =
        Files.write(folder.resolve("swiftc"), header.put(32, (byte) 64).put(56, (byte) 1).array());

    assertThatThrownBy(() -> ElfPatch.useLoader(program, Path.of("/ld.so")))
        .isInstanceOf(IOException.class)
        .hasMessageContainingAll("swiftc", "cut short");
  }
}

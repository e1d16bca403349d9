package dev.swiftmark.toolchains.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.apache.commons.codec.digest.DigestUtils;

/** A SHA-256 over a sequence of values, in which the boundaries between them count too. */
public final class Digest {
  private final MessageDigest sha256 = DigestUtils.getSha256Digest();

  public Digest add(byte[] bytes) {
    sha256.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
    sha256.update(bytes);
    return this;
  }

  public Digest add(Object value) {
    return add(value.toString().getBytes(UTF_8));
  }

  /** Adds what changes when a file is replaced, for files that are too large to read each time. */
  public Digest addStamp(Path file) throws IOException {
    if (!Files.exists(file)) return add("absent");
    return add(file).add(Files.size(file)).add(Files.getLastModifiedTime(file).toMillis());
  }

  /** Reads the whole file, a part at a time. */
  public Digest addContent(Path file) throws IOException {
    try (InputStream bytes = Files.newInputStream(file)) {
      return add(DigestUtils.sha256(bytes));
    }
  }

  /** The first 128 bits, in hexadecimal. */
  public String finish() {
    return HexFormat.of().formatHex(sha256.digest(), 0, 16);
  }
}

package dev.swiftmark.targets.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** The bytes of a file, as they were when it was read. */
public final class Content {
  private final byte[] bytes;
  private final String sha256;
  private @Nullable List<String> lines;

  public Content(byte[] bytes) {
    this.bytes = bytes.clone();
    this.sha256 = DigestUtils.sha256Hex(bytes);
  }

  public static Content of(String text) {
    return new Content(text.getBytes(UTF_8));
  }

  public String text() {
    return new String(bytes, UTF_8);
  }

  /** Counted from 1. */
  public synchronized Optional<String> line(int number) {
    if (lines == null) lines = text().lines().toList();
    return number <= lines.size() ? Optional.of(lines.get(number - 1)) : Optional.empty();
  }

  public void writeTo(Path file) throws IOException {
    Files.createDirectories(requireNonNull(file.getParent()));
    Files.write(file, bytes);
  }

  /** The hash, which stands for the content in keys. */
  @Override
  public String toString() {
    return sha256;
  }
}

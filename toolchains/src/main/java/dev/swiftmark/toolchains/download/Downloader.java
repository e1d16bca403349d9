package dev.swiftmark.toolchains.download;

import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.UserError;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.HexFormat;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.input.ProxyInputStream;

/** Hands a download to a reader as the bytes arrive, and checks its hash at the end. */
public final class Downloader {
  private final OkHttpClient client =
      new OkHttpClient.Builder().readTimeout(Duration.ofSeconds(30)).build();
  private final Proxies proxies;

  public Downloader(Proxies proxies) {
    this.proxies = proxies;
  }

  /** The reader sees unverified bytes: its caller must discard its work if this throws. */
  public void fetch(Download download, Console.Progress progress, IOConsumer<InputStream> reader)
      throws IOException {
    MessageDigest sha256 = DigestUtils.getSha256Digest();
    try (InputStream source = new DigestInputStream(open(download), sha256)) {
      InputStream bytes = new BufferedInputStream(reporting(source, progress), 1 << 16);
      try {
        reader.accept(bytes);
      } catch (InterruptedIOException stopped) {
        throw stopped;
      } catch (IOException unreadable) {
        // Damage in transit shows first as an archive that makes no sense.
        verify(download, bytes, sha256);
        throw unreadable;
      }
      verify(download, bytes, sha256);
    }
  }

  private InputStream open(Download download) throws IOException {
    if ("file".equals(download.address().getScheme()))
      return Files.newInputStream(Path.of(download.address()));
    HttpUrl address = HttpUrl.parse(download.address().toString());
    if (address == null) {
      throw new UserError(
          "Cannot download over '%s'. Use an http, https or file mirror."
              .formatted(download.address().getScheme()));
    }
    return new ResumingStream(client, proxies, address, download.size());
  }

  private static InputStream reporting(InputStream source, Console.Progress progress) {
    return new ProxyInputStream(source) {
      @Override
      protected void afterRead(int count) throws IOException {
        if (Thread.currentThread().isInterrupted()) throw new InterruptedIOException();
        if (count > 0) progress.advance(count);
      }

      // Skipped bytes must be hashed too.
      @Override
      public long skip(long count) throws IOException {
        return Math.max(0, read(new byte[(int) Math.min(count, 1 << 16)]));
      }
    };
  }

  private static void verify(Download download, InputStream rest, MessageDigest sha256)
      throws IOException {
    rest.transferTo(OutputStream.nullOutputStream());
    String actual = HexFormat.of().formatHex(sha256.digest());
    if (actual.equalsIgnoreCase(download.sha256())) return;
    throw new UserError(
        "The download of %s has the SHA-256 %s, but the index promises %s. Nothing was installed. Try again, or use another mirror."
            .formatted(download.name(), actual, download.sha256()));
  }
}

package dev.swiftmark.toolchains.download;

import dev.swiftmark.toolchains.base.BulkStream;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.UserError;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.LongFunction;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import org.apache.commons.io.function.IOConsumer;

/** Hands a download to a reader as the bytes arrive, and checks it at the end. */
public final class Downloader {
  private static final int LARGEST_DOCUMENT = 32 << 20;

  private final OkHttpClient client;
  private final Proxies proxies;

  public Downloader(Proxies proxies) {
    this.client =
        Authorities.trustedBy(proxies.client()).readTimeout(Duration.ofSeconds(30)).build();
    this.proxies = proxies;
  }

  /** The reader sees unverified bytes: its caller must discard its work if this throws. */
  public void fetch(Download download, Console.Progress progress, IOConsumer<InputStream> reader)
      throws IOException {
    try (InputStream source = open(download.address(), download.size())) {
      Check check = Check.hash("SHA-256", download.sha256());
      read(
          new BufferedInputStream(watched(source, check, progress), 1 << 16),
          download.name(),
          check,
          reader);
    }
  }

  /** The same, for a file whose size only its server knows. */
  void fetch(
      URI address,
      Check check,
      LongFunction<Console.Progress> start,
      IOConsumer<InputStream> reader)
      throws IOException {
    InputStream source = open(address, ResumingStream.UNKNOWN);
    long size =
        source instanceof ResumingStream stream ? stream.size() : Files.size(Path.of(address));
    try (Console.Progress progress = start.apply(size);
        InputStream bytes = new ReadAhead(watched(source, check, progress))) {
      read(bytes, nameOf(address), check, reader);
    }
  }

  /** A small file, whole. swift.org compresses some, whatever the request allows. */
  byte[] document(URI address) throws IOException {
    try (InputStream source = open(address, ResumingStream.UNKNOWN)) {
      byte[] bytes = source.readNBytes(LARGEST_DOCUMENT);
      if (bytes.length < 2 || bytes[0] != 0x1f || bytes[1] != (byte) 0x8b) return bytes;
      return new GZIPInputStream(new ByteArrayInputStream(bytes)).readNBytes(LARGEST_DOCUMENT);
    } catch (EOFException | ZipException damaged) {
      throw cutShort(nameOf(address));
    }
  }

  private static UserError cutShort(String name) {
    return new UserError(
        "The download of " + name + " is cut short or damaged. Try again, or use another mirror.");
  }

  static String nameOf(URI address) {
    return address.getPath().replaceFirst(".*/", "");
  }

  private static void read(
      InputStream bytes, String name, Check check, IOConsumer<InputStream> reader)
      throws IOException {
    IOException unreadable = null;
    try {
      reader.accept(bytes);
    } catch (IOException failure) {
      if (failure instanceof InterruptedIOException || UserError.isFullDisk(failure)) throw failure;
      // Damage in transit shows first as an archive that makes no sense.
      unreadable = failure;
    }
    bytes.transferTo(OutputStream.nullOutputStream());
    // Where the server gives no length, only the archive can tell that its end is missing.
    if (unreadable instanceof EOFException) throw cutShort(name);
    check.verify(name);
    if (unreadable != null) throw unreadable;
  }

  private InputStream open(URI address, long size) throws IOException {
    if ("file".equals(address.getScheme())) {
      Path file = fileAt(address);
      if (Files.isRegularFile(file)) return Files.newInputStream(file);
      throw new NotPublished("There is no file " + file + ".");
    }
    HttpUrl url = HttpUrl.parse(address.toString());
    if (url == null) {
      throw new UserError(
          "Cannot download %s: its mirror's address must be http://HOST, https://HOST or file:///FOLDER."
              .formatted(nameOf(address)));
    }
    return new ResumingStream(client, proxies, url, size);
  }

  private static Path fileAt(URI address) {
    try {
      return Path.of(address);
    } catch (IllegalArgumentException notLocal) {
      throw new UserError(
          "Cannot read %s: a folder's address must be file:///FOLDER, with three slashes."
              .formatted(nameOf(address)));
    }
  }

  /** InputStream skips by reading, so skipped bytes are checked too. */
  private static InputStream watched(InputStream source, Check check, Console.Progress progress) {
    return new BulkStream() {

      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        if (Thread.currentThread().isInterrupted()) throw new InterruptedIOException();
        int count = source.read(buffer, offset, length);
        if (count <= 0) return count;
        check.update(buffer, offset, count);
        progress.advance(count);
        return count;
      }

      @Override
      public void close() throws IOException {
        source.close();
      }
    };
  }
}

package dev.swiftmark.toolchains.archive;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.SingleXZInputStream;

/** One independent block of an xz file, decoded by one thread while another reads it. */
final class XzBlock implements Runnable {
  private static final int CHUNK = 1 << 18;
  static final int MOST_MEMORY_KIB = 100 << 10;

  final long end;
  private final long start;
  private final InputStream compressed;
  private final BlockingQueue<ByteBuffer> chunks = new LinkedBlockingQueue<>();
  private volatile @Nullable Throwable failure;
  private volatile boolean cancelled;
  private ByteBuffer chunk = ByteBuffer.allocate(0);
  private long chunkStart;

  /**
   * Takes the stream's header followed by the block, which to the library is the start of a file.
   */
  XzBlock(InputStream compressed, long start, long end) {
    this.compressed = compressed;
    this.start = start;
    this.chunkStart = start;
    this.end = end;
  }

  @Override
  public void run() {
    // The block's own checksum is skipped: the download's SHA-256 covers it.
    try (InputStream decoded =
        new SingleXZInputStream(
            compressed, MOST_MEMORY_KIB, false, BasicArrayCache.getInstance())) {
      for (long left = end - start; left > 0 && !cancelled; left -= CHUNK) {
        chunks.add(ByteBuffer.wrap(IOUtils.readFully(decoded, (int) Math.min(left, CHUNK))));
      }
    } catch (IOException | RuntimeException | OutOfMemoryError cause) {
      failure = cause;
      chunks.add(ByteBuffer.allocate(0));
    }
  }

  void cancel() {
    cancelled = true;
  }

  /** Reads at a position in the whole decoded stream. Positions never go back. */
  int read(long position, byte[] buffer, int offset, int length) throws IOException {
    while (position >= chunkStart + chunk.limit()) {
      chunkStart += chunk.limit();
      try {
        chunk = chunks.take();
      } catch (InterruptedException interrupted) {
        throw new InterruptedIOException();
      }
      if (chunk.limit() == 0) throw new IOException("damaged xz data: " + failure, failure);
    }
    int index = (int) (position - chunkStart);
    int count = Math.min(length, chunk.limit() - index);
    chunk.get(index, buffer, offset, count);
    return count;
  }
}

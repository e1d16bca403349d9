package dev.swiftmark.toolchains.download;

import dev.swiftmark.toolchains.base.BulkStream;
import dev.swiftmark.toolchains.base.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Reads a stream on a thread of its own. Some parts of an archive unpack more slowly than they
 * arrive, and a link does not make up for the time in which nobody read from it.
 */
final class ReadAhead extends BulkStream {
  private static final int CHUNK = 1 << 18;
  private static final int MOST_CHUNKS = 256;

  private final BlockingQueue<ByteBuffer> chunks = new LinkedBlockingQueue<>(MOST_CHUNKS);
  private final Future<?> reading;
  private @Nullable ByteBuffer chunk;

  /** That thread also closes the source, which no other may touch while it reads. */
  ReadAhead(InputStream source) {
    reading = Threads.UNBOUNDED.submit(() -> pump(source));
  }

  /** An empty chunk is the last, whether the source ended or failed. */
  private boolean pump(InputStream source) throws IOException, InterruptedException {
    try (source) {
      while (true) {
        byte[] bytes = new byte[CHUNK];
        int count = source.readNBytes(bytes, 0, CHUNK);
        if (count == 0) return true;
        chunks.put(ByteBuffer.wrap(bytes, 0, count));
      }
    } finally {
      chunks.put(ByteBuffer.allocate(0));
    }
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    try {
      if (chunk == null || (chunk.limit() > 0 && !chunk.hasRemaining())) chunk = chunks.take();
    } catch (InterruptedException interrupted) {
      throw new InterruptedIOException();
    }
    if (chunk.limit() == 0) {
      Threads.await(reading);
      return -1;
    }
    int count = Math.min(length, chunk.remaining());
    chunk.get(buffer, offset, count);
    return count;
  }

  @Override
  public void close() {
    reading.cancel(true);
    chunks.clear();
  }
}

package dev.swiftmark.toolchains.archive;

import dev.swiftmark.toolchains.base.BulkStream;
import dev.swiftmark.toolchains.base.Threads;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.tukaani.xz.common.DecoderUtil;

/**
 * Decodes an xz stream on several threads as it arrives, and never decodes a block that lies wholly
 * in what the reader {@linkplain #ignore ignores}. It needs block headers that state their sizes,
 * as multi-threaded xz writes them.
 */
public final class ParallelXzStream extends BulkStream {
  private static final int STREAM_HEADER = 12;
  private static final int LARGEST_BLOCK = 32 << 20;
  private static final int BOTH_SIZES = 0xc0;
  // A block takes up to 40 MB, so all streams share one allowance for reading ahead.
  private static final int SPARE_BLOCKS = Math.min(Threads.cores(), 3);
  private static final Semaphore SPARE = new Semaphore(SPARE_BLOCKS);

  private record Header(ByteBuffer bytes, int compressed, int decoded) {}

  private final InputStream source;
  private final byte[] streamHeader;
  private final int checkSize;
  private final ExecutorService decoders =
      Threads.pool(Math.min(Threads.cores(), 1 + SPARE_BLOCKS));
  private final Deque<XzBlock> ahead = new ArrayDeque<>();
  private long position;
  private long ignoredUntil;
  private long split;
  private int borrowed;
  private boolean exhausted;

  public ParallelXzStream(InputStream source) throws IOException {
    this.source = source;
    streamHeader = IOUtils.readFully(source, STREAM_HEADER);
    int check = DecoderUtil.decodeStreamHeader(streamHeader).checkType;
    checkSize = check == 0 ? 0 : 4 << ((check - 1) / 3);
  }

  /** Looks at the first block, and leaves the stream where it was. */
  public static boolean canRead(BufferedInputStream source) throws IOException {
    source.mark(2048);
    try {
      return XZCompressorInputStream.matches(source.readNBytes(STREAM_HEADER), STREAM_HEADER)
          && readHeader(source).isPresent();
    } catch (IOException | IndexOutOfBoundsException unsuitable) {
      return false;
    } finally {
      source.reset();
    }
  }

  /** Declares that the next bytes are of no interest: reading them yields arbitrary values. */
  public void ignore(long count) {
    ignoredUntil = position + count;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (length == 0) return 0;
    keepDecodersBusy(Math.max(position, ignoredUntil));
    int count;
    // A damaged size can reach far past the end.
    long ignored = Math.min(ignoredUntil, split) - position;
    if (ignored > 0) count = (int) Math.min(length, ignored);
    else if (ahead.isEmpty()) return -1;
    else count = ahead.getFirst().read(position, buffer, offset, length);
    position += count;
    return count;
  }

  private void keepDecodersBusy(long wanted) throws IOException {
    while (!ahead.isEmpty() && ahead.getFirst().end <= wanted) ahead.removeFirst().cancel();
    while (!exhausted && hasRoomForABlock()) {
      Optional<Header> header = readHeader(source);
      exhausted = header.isEmpty();
      if (header.isPresent()) splitOff(header.get(), wanted);
    }
  }

  /** A stream's first block is always allowed. */
  private boolean hasRoomForABlock() {
    if (ahead.size() > borrowed && SPARE.tryAcquire()) borrowed++;
    return ahead.size() <= borrowed;
  }

  private void splitOff(Header header, long wanted) throws IOException {
    int rest = (header.compressed() + 3) / 4 * 4 + checkSize;
    long start = split;
    split += header.decoded();
    if (split <= wanted) {
      IOUtils.skipFully(source, rest);
      return;
    }
    ByteBuffer file = ByteBuffer.allocate(STREAM_HEADER + header.bytes().limit() + rest);
    file.put(streamHeader).put(header.bytes());
    IOUtils.readFully(source, file.array(), file.position(), rest);
    XzBlock block = new XzBlock(new ByteArrayInputStream(file.array()), start, split);
    ahead.add(block);
    decoders.execute(block);
  }

  /** Empty at the index, which follows the last block. */
  private static Optional<Header> readHeader(InputStream source) throws IOException {
    int words = new DataInputStream(source).readUnsignedByte();
    if (words == 0) return Optional.empty();
    byte[] bytes = new byte[(words + 1) * 4];
    bytes[0] = (byte) words;
    IOUtils.readFully(source, bytes, 1, bytes.length - 1);
    if ((bytes[1] & BOTH_SIZES) != BOTH_SIZES)
      throw new IOException("an xz block does not state its size");
    InputStream fields = new ByteArrayInputStream(bytes, 2, bytes.length - 2);
    long compressed = DecoderUtil.decodeVLI(fields);
    long decoded = DecoderUtil.decodeVLI(fields);
    if (Math.max(compressed, decoded) > LARGEST_BLOCK)
      throw new IOException("an xz block is too large");
    return Optional.of(new Header(ByteBuffer.wrap(bytes), (int) compressed, (int) decoded));
  }

  /** Leaves the source open, as its remaining bytes are still to be hashed. */
  @Override
  public void close() {
    ahead.forEach(XzBlock::cancel);
    decoders.shutdownNow();
    SPARE.release(borrowed);
    borrowed = 0;
  }
}

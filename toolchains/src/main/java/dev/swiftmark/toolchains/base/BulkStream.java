package dev.swiftmark.toolchains.base;

import java.io.IOException;
import java.io.InputStream;

/** A stream that need only say how to read many bytes. */
public abstract class BulkStream extends InputStream {
  @Override
  public abstract int read(byte[] buffer, int offset, int length) throws IOException;

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }
}

package dev.swiftmark.toolchains.host;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;

/** A place where commands run. Every command, a build's too, goes through one. */
public interface Host {
  /** A command that cannot be started ends with status 127, as in a shell. */
  Completed run(Command command) throws IOException;

  /** Makes a fresh copy of a local file on this host. */
  Copy put(Path file) throws IOException;

  /** A file on a host, which closing removes. */
  record Copy(Path path, Closeable removal) implements AutoCloseable {
    @Override
    public void close() throws IOException {
      removal.close();
    }
  }
}

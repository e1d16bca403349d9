package dev.swiftmark.toolchains.host;

import java.io.IOException;
import java.nio.file.Path;

/** A place where commands run. Every command, a build's too, goes through one. */
public interface Host {
  /**
   * A command that cannot be started ends with status 127, as in a shell. A host that cannot be
   * reached any more throws a {@code UserError}.
   */
  Completed run(Command command) throws IOException;

  /** Makes a local file or folder available on the host, and returns its path there. */
  Path put(Path file) throws IOException;

  /** What the host's timings depend on. */
  Hardware hardware() throws IOException;

  /** A host that a toolchain can live on. It keeps what it is given at the same path. */
  interface ForBuilds extends Host {
    boolean has(Path path) throws IOException;

    /** Changes when what is installed there does, where no local file shows that. */
    String identity();

    /** Returns a local file or folder with the content of the host's. */
    Path get(Path path) throws IOException;
  }
}

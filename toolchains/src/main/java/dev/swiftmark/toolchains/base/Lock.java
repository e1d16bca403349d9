package dev.swiftmark.toolchains.base;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;

/** A lock between processes. The system frees it when its holder dies, however that happens. */
public final class Lock implements AutoCloseable {
  private final FileChannel channel;

  private Lock(FileChannel channel) {
    this.channel = channel;
  }

  public static Lock exclusive(Path file, Runnable beforeWaiting) throws IOException {
    return acquire(file, false, beforeWaiting);
  }

  public static Lock shared(Path file, Runnable beforeWaiting) throws IOException {
    return acquire(file, true, beforeWaiting);
  }

  /** Exclusive, and without waiting. */
  public static Optional<Lock> ifFree(Path file) throws IOException {
    FileChannel channel = open(file);
    if (channel.tryLock() != null) return Optional.of(new Lock(channel));
    channel.close();
    return Optional.empty();
  }

  private static Lock acquire(Path file, boolean shared, Runnable beforeWaiting)
      throws IOException {
    FileChannel channel = open(file);
    // Polled: where threads hold other locks, the kernel mistakes a blocking wait for a deadlock.
    for (boolean first = true; channel.tryLock(0, Long.MAX_VALUE, shared) == null; first = false) {
      if (first) beforeWaiting.run();
      Threads.sleep(20);
    }
    return new Lock(channel);
  }

  private static FileChannel open(Path file) throws IOException {
    try {
      // Other users take the same lock.
      Files.setPosixFilePermissions(
          Files.createFile(file), PosixFilePermissions.fromString("rw-rw-rw-"));
    } catch (FileAlreadyExistsException expected) {
      // An earlier holder made it.
    }
    return FileChannel.open(
        file, StandardOpenOption.READ, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
  }

  /** Leaves this process's id in the file, so that those who wait can say for whom. */
  public void sign() {
    try {
      channel.write(ByteBuffer.allocate(Long.BYTES).putLong(0, ProcessHandle.current().pid()), 0);
    } catch (IOException fullDisk) {
      // The lock holds without it.
    }
  }

  /**
   * The last to sign, if it still runs. Reading frees any lock that this process has on the file.
   */
  public static Optional<ProcessHandle> signer(Path file) {
    ByteBuffer id = ByteBuffer.allocate(Long.BYTES);
    try (FileChannel signed = open(file)) {
      return signed.read(id, 0) == Long.BYTES ? ProcessHandle.of(id.getLong(0)) : Optional.empty();
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}

package dev.swiftmark.toolchains.download;

import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Unavailable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Single files from the web, through the environment's proxies, with their progress shown. */
public final class Downloads {
  /** Ends the reason for something that only needs to be asked for. */
  public static final String AT_FIRST_USE = ", which swiftmark fetches at first use.";

  private final Console console;
  private final boolean allowed;
  private @Nullable Downloader downloader;

  public Downloads(Console console) {
    this(console, true);
  }

  private Downloads(Console console, boolean allowed) {
    this.console = console;
    this.allowed = allowed;
  }

  /** For when nothing may be downloaded. */
  public Downloads forbidden() {
    return new Downloads(console, false);
  }

  public void requireAllowed(String need) {
    if (!allowed) throw new Unavailable(need + AT_FIRST_USE);
  }

  public byte[] document(URI address) throws IOException {
    return downloader().document(address);
  }

  /** The reader sees unverified bytes: its caller must discard its work if this throws. */
  public void stream(URI address, Check check, IOConsumer<InputStream> reader) throws IOException {
    downloader()
        .fetch(
            address,
            check,
            size -> {
              String amount = size < 0 ? "" : " (" + size / 1_000_000 + " MB)";
              console.say("Installing " + Downloader.nameOf(address) + amount + ".");
              return size < 0 ? bytes -> {} : console.bytes("Installing", size);
            },
            reader);
  }

  public Path save(URI address, Check check, Path folder) throws IOException {
    Path file = folder.resolve(Downloader.nameOf(address));
    stream(address, check, bytes -> Files.copy(bytes, file));
    return file;
  }

  // Made late, since most commands download nothing and the client is slow to load.
  private synchronized Downloader downloader() {
    if (downloader == null) downloader = new Downloader(Proxies.from(System.getenv()));
    return downloader;
  }
}

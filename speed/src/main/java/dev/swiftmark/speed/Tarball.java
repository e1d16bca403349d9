package dev.swiftmark.speed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** Writes a .tar.gz that holds one folder, as swift.org's do. */
public final class Tarball implements AutoCloseable {
  private final TarArchiveOutputStream tar;
  private final String top;
  private final Map<Path, String> stored = new HashMap<>();

  public Tarball(Path file, String top, int compression) throws IOException {
    this.top = top;
    tar = new TarArchiveOutputStream(gzip(file, compression));
    tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
  }

  /** For a tar that is already made. */
  public static OutputStream gzip(Path file, int compression) throws IOException {
    Files.createDirectories(requireNonNull(file.getParent()));
    OutputStream gzip =
        new GZIPOutputStream(Files.newOutputStream(file), 1 << 16) {
          {
            def.setLevel(compression);
          }
        };
    return new BufferedOutputStream(gzip, 1 << 16);
  }

  /** Copies a file or a folder. A link that leads out of it is replaced by what it leads to. */
  public Tarball copy(String name, Path source, Predicate<String> wanted) throws IOException {
    Path root = source.toRealPath();
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path path : paths.filter(Files::exists).sorted().toList()) {
        String relative = root.relativize(path).toString();
        String entry = Path.of(name, relative).toString();
        Path real = path.toRealPath();
        if (!wanted.test(relative)) continue;
        if (Files.isSymbolicLink(path) && real.startsWith(root))
          link(entry, requireNonNull(path.getParent()).relativize(real).toString());
        else if (Files.isRegularFile(real)) file(entry, real);
      }
    }
    return this;
  }

  public Tarball script(String name, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    return add(name, bytes.length, new ByteArrayInputStream(bytes));
  }

  public Tarball link(String name, String target) throws IOException {
    return link(name, target, TarConstants.LF_SYMLINK);
  }

  private void file(String name, Path real) throws IOException {
    String earlier = stored.putIfAbsent(real, top + "/" + name);
    if (earlier != null) link(name, earlier, TarConstants.LF_LINK);
    else add(name, Files.size(real), Files.newInputStream(real));
  }

  private Tarball add(String name, long size, InputStream content) throws IOException {
    TarArchiveEntry entry = new TarArchiveEntry(top + "/" + name);
    entry.setSize(size);
    entry.setMode(0755);
    tar.putArchiveEntry(entry);
    try (content) {
      content.transferTo(tar);
    }
    tar.closeArchiveEntry();
    return this;
  }

  private Tarball link(String name, String target, byte kind) throws IOException {
    TarArchiveEntry entry = new TarArchiveEntry(top + "/" + name, kind);
    entry.setLinkName(target);
    tar.putArchiveEntry(entry);
    tar.closeArchiveEntry();
    return this;
  }

  @Override
  public void close() throws IOException {
    tar.close();
  }
}

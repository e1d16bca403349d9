package dev.swiftmark.toolchains.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.apache.commons.compress.archivers.ar.ArArchiveEntry;
import org.apache.commons.compress.archivers.ar.ArArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;

/**
 * Unpacks archives, several at once, into one new folder, and never writes outside it. Links are
 * made last, by {@link #link}, so that no entry can be written through one.
 */
public final class Unpacker {
  private final Path root;
  private final Predicate<String> wanted;
  private final Map<Path, Path> symbolicLinks = new ConcurrentHashMap<>();
  private final Map<Path, Path> hardLinks = new ConcurrentHashMap<>();

  /** {@code wanted} sees paths relative to the root, such as {@code usr/bin/swiftc}. */
  public Unpacker(Path root, Predicate<String> wanted) {
    this.root = root.toAbsolutePath().normalize();
    this.wanted = wanted;
  }

  public void unpackDeb(InputStream deb) throws IOException {
    ArArchiveInputStream members = new ArArchiveInputStream(deb);
    for (ArArchiveEntry member = members.getNextEntry();
        member != null;
        member = members.getNextEntry()) {
      if (member.getName().startsWith("data.tar.")) {
        unpackCompressedTar(members);
        return;
      }
    }
    throw new IOException("the package holds no compressed data.tar");
  }

  public void unpackCompressedTar(InputStream compressed) throws IOException {
    BufferedInputStream source =
        new BufferedInputStream(CloseShieldInputStream.wrap(compressed), 1 << 16);
    if (ParallelXzStream.canRead(source)) {
      try (ParallelXzStream tar = new ParallelXzStream(source)) {
        unpackTar(tar, tar::ignore);
      }
    } else {
      try (InputStream tar = new CompressorStreamFactory().createCompressorInputStream(source)) {
        unpackTar(tar, count -> {});
      }
    }
  }

  private void unpackTar(InputStream bytes, LongConsumer ignore) throws IOException {
    TarArchiveInputStream tar = new TarArchiveInputStream(bytes, UTF_8.name());
    byte[] buffer = new byte[1 << 18];
    for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
      Path path = inside(root, entry.getName(), entry);
      if (!wanted.test(root.relativize(path).toString())) ignore.accept(entry.getSize());
      else if (entry.isDirectory()) Files.createDirectories(path);
      else if (entry.isSymbolicLink())
        symbolicLinks.put(path, inside(parentOf(path), entry.getLinkName(), entry));
      else if (entry.isLink()) hardLinks.put(path, inside(root, entry.getLinkName(), entry));
      else write(tar, path, (entry.getMode() & 0100) != 0, buffer);
    }
  }

  /** An absolute name means the archive's own root. */
  private Path inside(Path base, String name, TarArchiveEntry entry) throws IOException {
    if (name.indexOf(0) < 0) {
      Path path =
          (name.startsWith("/") ? root.resolve("." + name) : base.resolve(name)).normalize();
      if (path.startsWith(root)
          && (entry.isDirectory() || entry.isSymbolicLink() || !path.equals(root))) return path;
    }
    throw new IOException("the archive's entry '" + entry.getName() + "' leads outside its folder");
  }

  private static void write(InputStream content, Path path, boolean executable, byte[] buffer)
      throws IOException {
    Files.createDirectories(parentOf(path));
    try (OutputStream file = Files.newOutputStream(path)) {
      IOUtils.copyLarge(content, file, buffer);
    }
    if (executable)
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  /** Call once, after every archive has been unpacked and verified. */
  public void link() throws IOException {
    for (Map.Entry<Path, Path> link : hardLinks.entrySet()) {
      Files.createDirectories(parentOf(link.getKey()));
      if (Files.isRegularFile(link.getValue())) Files.createLink(link.getKey(), link.getValue());
    }
    // With every parent a real folder and every target in its shortest form, no chain leads out.
    for (Path link : symbolicLinks.keySet()) Files.createDirectories(parentOf(link));
    for (Map.Entry<Path, Path> link : symbolicLinks.entrySet())
      symbolicLink(link.getKey(), link.getValue());
  }

  /** Makes a link that still holds when the whole folder is moved. */
  public static void symbolicLink(Path link, Path target) throws IOException {
    Files.createSymbolicLink(link, Path.of(".").resolve(parentOf(link).relativize(target)));
  }

  private static Path parentOf(Path path) {
    return requireNonNull(path.getParent());
  }
}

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
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.ar.ArArchiveEntry;
import org.apache.commons.compress.archivers.ar.ArArchiveInputStream;
import org.apache.commons.compress.archivers.cpio.CpioArchiveEntry;
import org.apache.commons.compress.archivers.cpio.CpioArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;

/**
 * Unpacks archives, several at once, into one new folder, and never writes outside it. Links are
 * made last, by {@link #link}, so that no entry can be written through one.
 */
public final class Unpacker {
  private static final int BUFFER = 1 << 18;

  private final Path root;
  private final Predicate<String> wanted;
  private final Map<Path, Path> symbolicLinks = new ConcurrentHashMap<>();
  private final Map<Path, Path> hardLinks = new ConcurrentHashMap<>();

  private int topFolders;

  private enum Kind {
    FILE,
    PROGRAM,
    FOLDER,
    SYMBOLIC_LINK,
    HARD_LINK;

    static Kind of(boolean folder, boolean symbolicLink, long mode) {
      if (folder) return FOLDER;
      return symbolicLink ? SYMBOLIC_LINK : (mode & 0100) != 0 ? PROGRAM : FILE;
    }
  }

  /** {@code wanted} sees paths relative to the root, such as {@code usr/bin/swiftc}. */
  public Unpacker(Path root, Predicate<String> wanted) {
    this.root = root.toAbsolutePath().normalize();
    this.wanted = wanted;
  }

  /** For an archive that holds one folder, whose content is then what the root gets. */
  public Unpacker withoutTopFolder() {
    topFolders = 1;
    return this;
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
      try (InputStream tar = decompressed(source)) {
        unpackTar(tar);
      }
    }
  }

  /** The JDK's gzip takes larger bites than the library's. */
  private static InputStream decompressed(BufferedInputStream source) throws IOException {
    return CompressorStreamFactory.detect(source).equals(CompressorStreamFactory.GZIP)
        ? new BufferedInputStream(new GZIPInputStream(source, BUFFER), BUFFER)
        : new CompressorStreamFactory(false, XzBlock.MOST_MEMORY_KIB)
            .createCompressorInputStream(source);
  }

  public void unpackTar(InputStream bytes) throws IOException {
    unpackTar(bytes, count -> {});
  }

  private void unpackTar(InputStream bytes, LongConsumer ignore) throws IOException {
    TarArchiveInputStream tar = new TarArchiveInputStream(bytes, UTF_8.name());
    byte[] buffer = new byte[BUFFER];
    for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
      Kind kind =
          entry.isLink()
              ? Kind.HARD_LINK
              : Kind.of(entry.isDirectory(), entry.isSymbolicLink(), entry.getMode());
      InputStream content =
          entry.isLink() || entry.isSymbolicLink()
              ? IOUtils.toInputStream(entry.getLinkName(), UTF_8)
              : tar;
      if (!add(entry.getName(), kind, content, buffer)) ignore.accept(entry.getSize());
    }
  }

  /** In the old format that Apple writes, each name of a file has its own copy of the content. */
  public void unpackCompressedCpio(InputStream compressed) throws IOException {
    var cpio =
        new CpioArchiveInputStream(decompressed(new BufferedInputStream(compressed)), UTF_8.name());
    byte[] buffer = new byte[BUFFER];
    try {
      for (CpioArchiveEntry entry = cpio.getNextEntry(); entry != null; entry = cpio.getNextEntry())
        add(
            entry.getName(),
            Kind.of(entry.isDirectory(), entry.isSymbolicLink(), entry.getMode()),
            cpio,
            buffer);
    } catch (IllegalArgumentException | ArithmeticException damaged) {
      throw new IOException("a cpio header is damaged", damaged);
    }
  }

  public void unpackZip(Path file) throws IOException {
    byte[] buffer = new byte[BUFFER];
    try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        try (InputStream content = zip.getInputStream(entry)) {
          add(
              entry.getName(),
              Kind.of(entry.isDirectory(), entry.isUnixSymlink(), entry.getUnixMode()),
              content,
              buffer);
        }
      }
    }
  }

  /** A link's content is its target. Returns whether the entry was wanted. */
  private boolean add(String name, Kind kind, InputStream content, byte[] buffer)
      throws IOException {
    Path path = place(name, name);
    if (path.equals(root) && kind != Kind.FOLDER && topFolders == 0) throw leadsOutside(name);
    if (path.equals(root) || !wanted.test(root.relativize(path).toString())) return false;
    switch (kind) {
      case FOLDER -> Files.createDirectories(path);
      case SYMBOLIC_LINK -> symbolicLinks.put(path, inside(parentOf(path), target(content), name));
      case HARD_LINK -> hardLinks.put(path, place(target(content), name));
      case FILE, PROGRAM -> write(content, path, kind == Kind.PROGRAM, buffer);
    }
    return true;
  }

  private static String target(InputStream link) throws IOException {
    return new String(link.readNBytes(4096), UTF_8);
  }

  private Path place(String name, String entry) throws IOException {
    Path relative = root.relativize(inside(root, name, entry));
    int depth = relative.getNameCount();
    return depth > topFolders ? root.resolve(relative.subpath(topFolders, depth)) : root;
  }

  /** An absolute name means the archive's own root. */
  private Path inside(Path base, String name, String entry) throws IOException {
    if (name.indexOf(0) >= 0) throw leadsOutside(entry);
    Path path = (name.startsWith("/") ? root.resolve("." + name) : base.resolve(name)).normalize();
    if (!path.startsWith(root)) throw leadsOutside(entry);
    return path;
  }

  private static IOException leadsOutside(String entry) {
    return new IOException("the archive's entry '" + entry + "' leads outside its folder");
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

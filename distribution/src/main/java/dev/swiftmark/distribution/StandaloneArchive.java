package dev.swiftmark.distribution;

import dev.swiftmark.toolchains.archive.Unpacker;
import dev.swiftmark.toolchains.host.Hardware;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.apache.commons.io.FileUtils;

/** Makes the archive that needs no Java: the plain one, with a runtime in place of its jar. */
public final class StandaloneArchive {
  /** The install script and the formula know the systems by these names too. */
  public static final String PLATFORM =
      (Hardware.IS_MAC ? "macos-" : "linux-") + Hardware.ARCHITECTURE;

  private StandaloneArchive() {}

  /** Takes the folder that holds the plain archive, and the version. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path target = Path.of(arguments[0]).toAbsolutePath();
    String version = arguments[1];
    String plain = "swiftmark-" + version;
    String name = plain + "-" + PLATFORM;
    Path archive = target.resolve(name + ".tar.gz");
    Path work = target.resolve("standalone");
    Files.deleteIfExists(archive);
    FileUtils.deleteDirectory(work.toFile());

    unpack(target.resolve(plain + ".tar.gz"), work);
    Path lib = work.resolve(plain).resolve("lib");
    Path module = work.resolve("module.jar");
    JarModule.write(lib.resolve("swiftmark.jar"), version, module);
    Files.delete(lib.resolve("swiftmark.jar"));
    Files.delete(lib.resolve("prepare"));
    try {
      LinkedRuntime.link(module, lib.resolve("runtime"))
          .archiveClasses(lib.resolve("jvm.options"), work.resolve("rehearsal"));
      pack(work.resolve(plain), name, work.resolve("draft"));
      Files.move(work.resolve("draft"), archive);
    } catch (LinkedRuntime.CannotLink failure) {
      System.err.printf(
          "[WARNING] Only the plain archive was made. %s needs a JDK that has jlink and its jmods."
              + " %s%n",
          archive.getFileName(), failure.getMessage());
    }
    FileUtils.deleteDirectory(work.toFile());
  }

  private static void unpack(Path archive, Path folder) throws IOException {
    var unpacker = new Unpacker(Files.createDirectories(folder), entry -> true);
    try (InputStream tar = new GZIPInputStream(Files.newInputStream(archive), 1 << 16)) {
      unpacker.unpackTar(tar);
    }
  }

  /** Links become copies, and nothing records who built it or with what umask. */
  private static void pack(Path folder, String top, Path archive) throws IOException {
    var gzip = new GzipParameters();
    // The default level takes twice as long, and saves a twentieth.
    gzip.setCompressionLevel(4);
    gzip.setBufferSize(1 << 16);
    try (var file = new GzipCompressorOutputStream(Files.newOutputStream(archive), gzip);
        var tar = new TarArchiveOutputStream(new BufferedOutputStream(file, 1 << 16));
        Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      for (Path path : paths.sorted().toList()) {
        boolean isFolder = Files.isDirectory(path);
        var entry =
            new TarArchiveEntry(
                Path.of(top).resolve(folder.relativize(path)) + (isFolder ? "/" : ""));
        entry.setMode(Files.isExecutable(path) ? 0755 : 0644);
        if (!isFolder) entry.setSize(Files.size(path));
        tar.putArchiveEntry(entry);
        if (!isFolder) Files.copy(path, tar);
        tar.closeArchiveEntry();
      }
    }
  }
}

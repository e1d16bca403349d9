package dev.swiftmark.distribution;

import dev.swiftmark.toolchains.archive.Unpacker;
import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.host.Hardware;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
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
      var runtime = LinkedRuntime.link(module, lib.resolve("runtime"));
      var classes =
          new FutureTask<>(
              () -> runtime.archiveClasses(lib.resolve("jvm.options"), work.resolve("rehearsal")));
      Path folder = work.resolve(plain);
      List<Path> files = filesIn(folder);
      // Archiving the classes takes as long as compressing all the rest, so the two overlap.
      new Thread(classes).start();
      try (TarArchiveOutputStream tar = create(work.resolve("draft"))) {
        for (Path file : files) add(tar, file, Path.of(name).resolve(folder.relativize(file)));
        Path last = Threads.await(classes);
        add(tar, last, Path.of(name).resolve(folder.relativize(last)));
      }
      Files.move(work.resolve("draft"), archive);
    } catch (LinkedRuntime.ToolFailed failure) {
      System.err.printf(
          "[WARNING] Only the plain archive was made. %s needs a HotSpot JDK that has jlink and its"
              + " jmods. %s%n",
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

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return paths.sorted().toList();
    }
  }

  private static TarArchiveOutputStream create(Path archive) throws IOException {
    var gzip = new GzipParameters();
    // Higher levels cost the build seconds, and save little.
    gzip.setCompressionLevel(4);
    gzip.setBufferSize(1 << 16);
    var compressed = new GzipCompressorOutputStream(Files.newOutputStream(archive), gzip);
    var tar = new TarArchiveOutputStream(new BufferedOutputStream(compressed, 1 << 16));
    tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
    return tar;
  }

  /** A link becomes a copy, and the builder's umask does not show. */
  private static void add(TarArchiveOutputStream tar, Path file, Path name) throws IOException {
    boolean isFolder = Files.isDirectory(file);
    var entry = new TarArchiveEntry(name + (isFolder ? "/" : ""));
    entry.setMode(Files.isExecutable(file) ? 0755 : 0644);
    if (!isFolder) entry.setSize(Files.size(file));
    tar.putArchiveEntry(entry);
    if (!isFolder) Files.copy(file, tar);
    tar.closeArchiveEntry();
  }
}

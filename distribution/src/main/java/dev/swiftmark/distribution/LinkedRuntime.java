package dev.swiftmark.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.harness.cli.Rehearsal;
import dev.swiftmark.toolchains.base.OwnCode;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A Java runtime that has swiftmark linked in, made from the JDK that runs the build. */
record LinkedRuntime(Path home) {
  /**
   * With more than 64 GB of memory Java would choose wide pointers, which the archive of classes
   * does not fit. Native access is for the container client.
   */
  private static final String BUILT_IN_OPTIONS =
      "-XX:+UseCompressedOops --enable-native-access=" + JarModule.NAME;

  private static final String REHEARSAL = JarModule.NAME + "/" + Rehearsal.class.getName();

  /** Some JDKs lack jlink or the modules that it reads, and some cannot archive classes. */
  static final class ToolFailed extends IOException {
    ToolFailed(String message) {
      super(message);
    }
  }

  /**
   * jlink copies the settings, the authorities and the licences from the JDK's modules, and not the
   * links into /etc that a Linux distribution puts in their place.
   */
  static LinkedRuntime link(Path moduleJar, Path home) throws IOException, InterruptedException {
    Command jlink =
        Command.of(OwnCode.JAVA_HOME.resolve("bin/jlink"))
            .with("-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-Xms512m")
            .with("--module-path", moduleJar, "--add-modules", JarModule.NAME)
            .with("--no-header-files", "--no-man-pages", "--add-options=" + BUILT_IN_OPTIONS)
            .with("--output", home);
    run(new ProcessBuilder(jlink.words()));
    return new LinkedRuntime(home);
  }

  /** Archives the classes that a {@link Rehearsal} loads, and returns the file. */
  Path archiveClasses(Path options, Path emptyFolder) throws IOException, InterruptedException {
    Command java = Command.of(home.resolve("bin/java"), "@" + options);
    Files.createDirectories(emptyFolder);
    return Runtime.version().feature() >= 25
        ? archiveLinked(java, emptyFolder)
        : archiveParsed(java, emptyFolder);
  }

  /** An ahead-of-time cache, which the launcher names. Commands start a third sooner with it. */
  private Path archiveLinked(Command java, Path folder) throws IOException, InterruptedException {
    Path cache = home.resolve("classes.aot");
    // Its adapters would be machine code for the builder's processor, and crash on older ones.
    Command portable = java.with("-XX:+UnlockDiagnosticVMOptions", "-XX:-AOTAdapterCaching");
    runIn(folder, portable.with("-XX:AOTCacheOutput=" + cache, "-m", REHEARSAL));
    return cache;
  }

  /** A class data archive, which Java reads by default. */
  private Path archiveParsed(Command java, Path folder) throws IOException, InterruptedException {
    Path list = folder.resolve("classes.list");
    Path classes = home.resolve("lib/server/classes.jsa");
    runIn(folder, java.with("-XX:DumpLoadedClassList=" + list, "-m", REHEARSAL));
    runIn(
        folder,
        java.with("-Xshare:dump", "-XX:SharedClassListFile=" + list)
            .with("-XX:SharedArchiveFile=" + classes, "-m", JarModule.NAME));
    return classes;
  }

  /** The builder's own settings, such as a class path, must not become part of the archive. */
  private static void runIn(Path folder, Command command) throws IOException, InterruptedException {
    var process = new ProcessBuilder(command.words()).directory(folder.toFile());
    process.environment().keySet().removeIf(name -> !name.equals("PATH"));
    process.environment().put("LC_ALL", "C.UTF-8");
    process.environment().put("SWIFTMARK_HOME", folder.toString());
    process.environment().put("HOME", folder.toString());
    run(process);
  }

  private static void run(ProcessBuilder command) throws IOException, InterruptedException {
    String tool = command.command().get(0);
    if (!Files.isExecutable(Path.of(tool))) throw new ToolFailed("There is no " + tool + ".");
    Process process = command.redirectErrorStream(true).start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) throw new ToolFailed(tool + " failed: " + output.strip());
  }
}

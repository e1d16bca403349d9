package dev.swiftmark.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.harness.cli.Rehearsal;
import dev.swiftmark.toolchains.base.OwnCode;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A Java runtime that has swiftmark linked in, made from the JDK that runs the build. */
record LinkedRuntime(Path home) {
  /**
   * With more than 64 GB of memory Java would choose wide pointers, which the archive of classes
   * does not fit. Native access is for the container client.
   */
  private static final String BUILT_IN_OPTIONS =
      "-XX:+UseCompressedOops --enable-native-access=" + JarModule.NAME;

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

  /** Archives the classes that commands load, and returns the file, which Java reads by default. */
  Path archiveClasses(Path options, Path emptyFolder) throws IOException, InterruptedException {
    Command java = Command.of(home.resolve("bin/java"), "@" + options);
    Path list = emptyFolder.resolve("classes.list");
    Path classes = home.resolve("lib/server/classes.jsa");
    var rehearsal =
        new ProcessBuilder(
            java.with("-XX:DumpLoadedClassList=" + list)
                .with("-m", JarModule.NAME + "/" + Rehearsal.class.getName())
                .words());
    var dump =
        new ProcessBuilder(
            java.with("-Xshare:dump", "-XX:SharedClassListFile=" + list)
                .with("-XX:SharedArchiveFile=" + classes, "-m", JarModule.NAME)
                .words());
    for (ProcessBuilder step : List.of(rehearsal, dump)) {
      // The builder's own settings, such as a class path, must not become part of the archive.
      step.environment().keySet().removeIf(name -> !name.equals("PATH"));
      step.environment().put("LC_ALL", "C.UTF-8");
      step.environment().put("SWIFTMARK_HOME", emptyFolder.toString());
      step.environment().put("HOME", emptyFolder.toString());
      run(step.directory(Files.createDirectories(emptyFolder).toFile()));
    }
    return classes;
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

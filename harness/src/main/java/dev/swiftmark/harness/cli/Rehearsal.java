package dev.swiftmark.harness.cli;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.measure.MachineLock;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.commons.io.FileUtils;

/**
 * Goes through what most commands do, with stand-ins for the compiler and the sampler, so that Java
 * can archive the classes involved. It must run in an empty folder, which is also SWIFTMARK_HOME
 * and is thrown away with its made-up figures.
 */
public final class Rehearsal {
  private static final String BUILD = " --toolchain ./bin/swiftc --target linux-dynamic";

  /** Not instructions, for which Valgrind might have to be fetched. */
  private static final String METRICS =
      " --metric launch,wall,time,size,size-deployed,retains,allocations,leaks";

  private static final String ARCHIVE = "swift-1.0-RELEASE-none.tar.gz";

  private static final List<String> COMMANDS =
      List.of(
          "run plain.swift" + BUILD + METRICS + " -- plain",
          "run plain.swift" + BUILD + METRICS + " -- plain",
          "run blocks.swift" + BUILD + METRICS,
          "compare opt=O opt=Osize plain.swift --metric size,retains" + BUILD + " -- plain",
          "explain plain.swift --metric size" + BUILD,
          "inspect plain.swift" + BUILD,
          "report",
          "dashboard",
          "toolchain install ./" + ARCHIVE,
          "--help");

  private Rehearsal() {}

  public static void main(String[] arguments) throws IOException {
    // Nothing is really timed, so other commands need not wait for this one, nor it for them.
    System.setProperty(MachineLock.FILE_PROPERTY, "timing.lock");
    Path bin = Files.createDirectory(Path.of("bin"));
    install("rehearsal-compiler.sh", bin.resolve("swiftc"));
    install("rehearsal-compiler.sh", bin.resolve("clang"));
    install("rehearsal-sampler.sh", bin.resolve("sampler"));
    // Any small executable will do for reading sizes.
    Files.copy(Path.of(System.getProperty("java.home"), "bin", "java"), bin.resolve("program"));
    Files.createFile(Path.of(ARCHIVE));
    Files.createFile(Path.of(ARCHIVE + ".sig"));
    Files.writeString(Path.of("swiftmark.toml"), "forks = 5", StandardOpenOption.CREATE_NEW);
    Files.writeString(Path.of("plain.swift"), "print(1)");
    Files.writeString(Path.of("blocks.swift"), "import Swiftmark");
    for (String command : COMMANDS) {
      Main.execute(List.of(command.split(" ", -1)));
      // Each command holds its locks until the process ends, which a process can do only once.
      FileUtils.deleteDirectory(new File("locks"));
    }
  }

  private static void install(String script, Path file) throws IOException {
    try (InputStream text = requireNonNull(Rehearsal.class.getResourceAsStream(script))) {
      Files.copy(text, file);
    }
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }
}

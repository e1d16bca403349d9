package dev.swiftmark.toolchains.host;

import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** A machine, as far as timings depend on it. */
public record Hardware(String cpu, int cores, String os) {
  public static final boolean IS_MAC = System.getProperty("os.name").startsWith("Mac");

  /** This machine's, as Linux names it: x86_64 or aarch64. */
  public static final String ARCHITECTURE = architecture(System.getProperty("os.arch"));

  public static String architecture(String name) {
    return name.replace("amd64", "x86_64").replace("arm64", "aarch64");
  }

  public static Hardware here() throws IOException {
    if (!IS_MAC) {
      return new Hardware(
          cpuIn(Files.readString(Path.of("/proc/cpuinfo"))).orElse(ARCHITECTURE),
          Threads.cores(),
          OsRelease.here().description() + " " + ARCHITECTURE);
    }
    Command sysctl = Command.of("/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string");
    return new Hardware(
        new LocalHost(Console.silent()).run(sysctl).stdout().strip(),
        Threads.cores(),
        "macOS " + System.getProperty("os.version") + " " + ARCHITECTURE);
  }

  public static Optional<String> cpuIn(String cpuinfo) {
    return Stream.of("model name", "CPU part")
        .flatMap(field -> cpuinfo.lines().filter(line -> line.startsWith(field)))
        .map(line -> line.replaceFirst("^[^:]*:", "").strip())
        .findFirst();
  }
}

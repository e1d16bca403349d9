package dev.swiftmark.harness.cli;

import dev.swiftmark.targets.binary.Size;
import dev.swiftmark.toolchains.host.Hardware;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.commons.io.FileUtils;

/**
 * Goes through what most commands do, with a compiler that builds nothing, so that the launcher can
 * archive the classes involved. It must run in an empty folder, which is also SWIFTMARK_HOME.
 */
public final class Rehearsal {
  private static final String COMPILER =
      """
      #!/bin/sh
      echo '{"compilerVersion": "none", "target": {"triple": "any-linux-gnu"}, "paths": {"runtimeResourcePath": "'"${0%/*}"'/../lib/swift"}}'
      """;
  private static final String BUILD = " arc/cycle --toolchain ./bin/swiftc --target linux-dynamic";
  private static final List<String> COMMANDS =
      List.of(
          "run" + BUILD,
          "explain" + BUILD,
          "inspect" + BUILD,
          "compare opt=O opt=Osize" + BUILD,
          "report",
          "dashboard",
          "toolchain install ./swift-1.0-RELEASE-none.tar.gz",
          "--help");

  private Rehearsal() {}

  public static void main(String[] arguments) throws IOException {
    Path bin = Files.createDirectory(Path.of("bin"));
    for (String tool : List.of("swiftc", "clang"))
      Files.setPosixFilePermissions(
          Files.writeString(bin.resolve(tool), COMPILER),
          PosixFilePermissions.fromString("rwx------"));
    for (String name :
        List.of("swift-1.0-RELEASE-none.tar.gz", "swift-1.0-RELEASE-none.tar.gz.sig"))
      Files.createFile(Path.of(name));
    Files.writeString(Path.of("swiftmark.toml"), "forks = 5", StandardOpenOption.CREATE_NEW);
    for (String command : COMMANDS) {
      Main.execute(List.of(command.split(" ", -1)));
      // Each command holds its locks until the process ends, which a process can do only once.
      FileUtils.deleteDirectory(new File("locks"));
    }
    if (!Hardware.IS_MAC) Size.of(Path.of(System.getProperty("java.home"), "bin", "java"));
  }
}

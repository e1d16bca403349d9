package dev.swiftmark.toolchains;

import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOFunction;

/** An install counts only once a compiler has been seen to work with it. */
public final class Trial {
  private Trial() {}

  /** The message of its {@link UserError} follows the toolchain's name. */
  public static void buildAndRun(Host host, Path swiftc, Map<String, String> environment, Path root)
      throws IOException {
    Completed outcome =
        in(
            root,
            folder -> {
              Completed built =
                  host.run(compile(Command.of(swiftc).withEnvironment(environment), folder));
              return built.succeeded() ? host.run(Command.of(folder.resolve("main"))) : built;
            });
    if (outcome.succeeded() && outcome.stdout().equals("42\n")) return;
    throw new UserError(
        "cannot build and run a program here: "
            + (outcome.succeeded() ? "the program printed the wrong answer" : outcome.complaint()));
  }

  public static Completed typecheck(Toolchain toolchain, List<String> flags, Path root)
      throws IOException {
    return in(
        root,
        folder -> toolchain.host().run(compile(toolchain.swiftc(flags, "-typecheck"), folder)));
  }

  private static Command compile(Command swiftc, Path folder) {
    return swiftc
        .with("-module-cache-path", folder, "main.swift")
        .withTemporaryFolder(folder)
        .inheriting("PATH")
        .within(Duration.ofMinutes(10))
        .in(folder);
  }

  private static Completed in(Path root, IOFunction<Path, Completed> work) throws IOException {
    Path folder = Files.createDirectories(root.resolve(".trial"));
    try {
      Files.writeString(folder.resolve("main.swift"), "print(6 * 7)\n");
      return work.apply(folder);
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }
}

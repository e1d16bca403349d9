package dev.swiftmark.harness.plan;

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

/**
 * The files of a commit, outside the working tree. The user's tree, index and refs are not touched.
 */
public record GitTree(Host host, Path folder) {
  /** Returns the place in the copy that corresponds to {@link #folder}. */
  public Path checkOut(String revision, Path scratch) throws IOException {
    Completed top = host.run(git("rev-parse", "--show-toplevel"));
    if (!top.succeeded()) throw new UserError("git finds no repository here: " + top.complaint());
    Completed commit =
        host.run(
            git("rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"));
    if (!commit.succeeded())
      throw new UserError(
          "git knows no commit '"
              + revision
              + "'. Check the name, or fetch it: a CI checkout is often shallow.");
    Path root = Path.of(top.stdout().strip());
    // Under the same name, since a benchmark can be named for its folder.
    Path copy = scratch.resolve("tree").resolve(String.valueOf(root.getFileName()));
    for (Command command :
        List.of(
            git("read-tree", commit.stdout().strip()),
            git("checkout-index", "--all", "--prefix=" + copy + "/"))) {
      Completed outcome =
          host.run(
              command
                  .in(root)
                  .withEnvironment(Map.of("GIT_INDEX_FILE", scratch.resolve("index").toString())));
      if (!outcome.succeeded())
        throw new UserError("git cannot check it out: " + outcome.complaint());
    }
    return Files.createDirectories(copy.resolve(root.relativize(folder)));
  }

  private Command git(String... arguments) {
    // A split index would be written into the user's repository.
    return Command.of(
            "git", "-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", List.of(arguments))
        .inheriting("PATH", "HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL")
        .in(folder)
        .within(Duration.ofMinutes(10));
  }
}

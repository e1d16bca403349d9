package dev.swiftmark.toolchains.swiftorg;

import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Host;
import dev.swiftmark.toolchains.host.SearchPath;
import java.io.IOException;
import java.nio.file.Path;

/** Apple's developer tools, as xcrun finds them. */
public record Xcode(Host host) {
  public Path swiftc() throws IOException {
    return ask("--find", "swiftc");
  }

  /** A swift.org toolchain has no SDK of its own. */
  public Path sdk() throws IOException {
    return ask("--sdk", "macosx", "--show-sdk-path");
  }

  public static Command xcrun(Object... words) {
    return Command.of("xcrun")
        .with(words)
        .inheriting("PATH", "HOME", "DEVELOPER_DIR", "TOOLCHAINS");
  }

  private Path ask(Object... question) throws IOException {
    if (SearchPath.find("xcrun").isEmpty())
      throw new UserError("There is no xcrun on PATH: Xcode needs a Mac. Try --toolchain latest.");
    Completed answer = host.run(xcrun(question));
    if (answer.succeeded()) return Path.of(answer.stdout().strip());
    throw new UserError(
        "xcrun fails: " + answer.complaint() + "\nInstall Xcode, or run: xcode-select --install");
  }
}

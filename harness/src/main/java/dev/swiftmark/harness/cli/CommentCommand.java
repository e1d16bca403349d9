package dev.swiftmark.harness.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.harness.jobs.PullRequestComment;
import dev.swiftmark.toolchains.base.Environment;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.download.Proxies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
    description = "Keep a report in one comment on a GitHub pull request.",
    footer =
        "%nIt reads GITHUB_TOKEN, GITHUB_REPOSITORY and GITHUB_API_URL. Where GitHub refuses, it"
            + " says so and exits with 0.")
final class CommentCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "NUMBER", description = "The pull request.")
  private long number;

  @Parameters(index = "1", paramLabel = "FILE", description = "What --format markdown printed.")
  private String file = "";

  @Option(names = "--key", paramLabel = "TEXT", description = "Each key has a comment of its own.")
  private String key = "";

  @Override
  public Integer call() throws IOException {
    if (number < 1) throw new UserError(number + " is not the number of a pull request.");
    String report = new String(Files.readAllBytes(Path.of(file)), UTF_8);
    Main.ERR.println(
        new PullRequestComment(number, Environment::get, Proxies.from(System.getenv()))
            .keep(key, report));
    return ExitStatus.FINE;
  }
}

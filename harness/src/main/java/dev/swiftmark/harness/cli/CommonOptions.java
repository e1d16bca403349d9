package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.jobs.Workspace;
import dev.swiftmark.toolchains.base.Home;
import picocli.CommandLine.Option;

/** What every command that works with toolchains or the cache takes. */
final class CommonOptions {
  @Option(
      names = {"-v", "--verbose"},
      description = "Print each command, ready to paste.")
  private boolean verbose;

  Workspace open() {
    return Workspace.in(Home.fromEnvironment(), Main.console(verbose));
  }
}

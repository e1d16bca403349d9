package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.measure.Recorder;
import dev.swiftmark.harness.measure.Session;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.Store;
import dev.swiftmark.toolchains.Toolchains;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.base.Scratch;
import dev.swiftmark.toolchains.debian.DebianArchive;
import dev.swiftmark.toolchains.debian.Kits;
import dev.swiftmark.toolchains.host.Host;
import dev.swiftmark.toolchains.host.LocalHost;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

/** What a command works with on this machine. Commands that still run end with the process. */
record Workspace(
    Home home,
    Console console,
    Host host,
    DebianArchive debian,
    Toolchains toolchains,
    Kits kits,
    Scratch scratch) {
  /** The folder that swiftmark was started in. */
  static final Path HERE = Path.of("");

  static final class Options {
    @Option(
        names = {"-v", "--verbose"},
        description = "Print each command, ready to paste.")
    private boolean verbose;

    Workspace open() {
      Home home = Home.fromEnvironment();
      // The launcher can tell whether standard error is a terminal, which Java cannot.
      Console console = new Console(Main.ERR, Boolean.getBoolean("swiftmark.terminal"), verbose);
      Scratch scratch = new Scratch(home);
      LocalHost host = new LocalHost(scratch, console);
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(
                  () -> {
                    host.close();
                    scratch.close();
                  }));
      DebianArchive debian = new DebianArchive(host, scratch, console);
      Store store = new Store(home, console);
      return new Workspace(
          home,
          console,
          host,
          debian,
          new Toolchains(store, host, debian),
          new Kits(store, host, debian),
          scratch);
    }
  }

  /** The toolchain for when none is named. The choice is printed. */
  Selector defaultSelector() throws IOException {
    Toolchains.Choice choice = Toolchains.defaultFor(HERE);
    console.say("Using the toolchain " + choice.selector().name() + " (" + choice.reason() + ").");
    return choice.selector();
  }

  /** Those that can be used without a download. */
  List<Selector> presentSelectors() {
    return Selector.NAMED.stream().filter(toolchains::isPresent).toList();
  }

  Session session(Plan plan, Recorder recorder) throws IOException {
    return new Session(plan, recorder, host, kits, home, console);
  }
}

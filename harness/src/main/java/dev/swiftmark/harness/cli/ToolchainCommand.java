package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.report.Table;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(description = "List, install, remove and locate toolchains.")
final class ToolchainCommand {
  private static final String SELECTOR = "debian:sid, debian:trixie, system or a path.";

  @CommandLine.Command(description = "Show the toolchains that are here.")
  void list(@Mixin Workspace.Options options) {
    Workspace workspace = options.open();
    Main.OUT.print(table(workspace));
    for (Selector absent : Selector.DEBIAN) {
      if (!workspace.toolchains().isPresent(absent))
        workspace.console().say("To add one: swiftmark toolchain install " + absent.name());
    }
  }

  static Table table(Workspace workspace) {
    Table table = new Table(3);
    for (Selector selector : workspace.presentSelectors()) {
      try {
        Toolchain toolchain = workspace.toolchains().resolve(selector);
        table.add(selector.name(), toolchain.identity().version(), toolchain.root().toString());
      } catch (UserError | IOException broken) {
        table.add(selector.name(), "does not work: see `swiftmark doctor`");
      }
    }
    return table;
  }

  @CommandLine.Command(
      description = "Download toolchains, and see that they build and run a program.")
  void install(
      @Mixin Workspace.Options options,
      @Parameters(paramLabel = "SELECTOR", description = SELECTOR) @Nullable List<String> names)
      throws IOException {
    Workspace workspace = options.open();
    for (Selector selector : names == null ? List.of(workspace.defaultSelector()) : parse(names)) {
      Toolchain toolchain = workspace.toolchains().resolve(selector);
      workspace.console().say(selector.name() + " is ready: " + toolchain.identity().version());
    }
  }

  @CommandLine.Command(description = "Delete toolchains that swiftmark installed.")
  void remove(
      @Mixin Workspace.Options options,
      @Parameters(arity = "1..*", paramLabel = "SELECTOR", description = SELECTOR)
          List<String> names)
      throws IOException {
    Workspace workspace = options.open();
    for (Selector selector : parse(names)) {
      if (!workspace.toolchains().remove(selector))
        throw notInstalled(selector, "`swiftmark toolchain list` shows what is.");
      workspace.console().say("Removed " + selector.name() + ".");
    }
  }

  @CommandLine.Command(
      description = "Print a toolchain's folder, in which usr/bin/swiftc can be called by hand.")
  void path(
      @Mixin Workspace.Options options,
      @Parameters(arity = "0..1", paramLabel = "SELECTOR", description = SELECTOR)
          @Nullable String name)
      throws IOException {
    Workspace workspace = options.open();
    Selector selector =
        name == null ? workspace.defaultSelector() : Selector.parse(name, Workspace.HERE);
    if (selector instanceof Selector.Debian && !workspace.toolchains().isPresent(selector)) {
      throw notInstalled(selector, "Run: swiftmark toolchain install " + selector.name());
    }
    Main.OUT.println(workspace.toolchains().resolve(selector).root());
  }

  private static List<Selector> parse(List<String> names) {
    return names.stream()
        .flatMap(Pattern.compile(",")::splitAsStream)
        .map(name -> Selector.parse(name, Workspace.HERE))
        .toList();
  }

  private static UserError notInstalled(Selector selector, String remedy) {
    return new UserError(selector.name() + " is not installed. " + remedy);
  }
}

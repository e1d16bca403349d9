package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.jobs.Workspace;
import dev.swiftmark.harness.report.Table;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.Toolchains;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.swiftorg.Catalog;
import dev.swiftmark.toolchains.swiftorg.HostPlatform;
import dev.swiftmark.toolchains.swiftorg.SdkBundle;
import dev.swiftmark.toolchains.swiftorg.SwiftOrg;
import dev.swiftmark.toolchains.swiftorg.Version;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(description = "List, install, remove and locate toolchains.")
final class ToolchainCommand {
  private static final String SELECTOR = "Such as " + Selector.FORMS + ".";

  @CommandLine.Command(description = "Show the toolchains that are here.")
  void list(
      @Mixin CommonOptions options,
      @Option(
              names = "--available",
              description = "Show what swift.org has for this machine instead.")
          boolean available)
      throws IOException {
    Workspace workspace = options.open();
    Main.OUT.print(available ? available(workspace.toolchains().swiftOrg()) : table(workspace));
    for (Selector absent : Toolchains.offered()) {
      if (!workspace.toolchains().isPresent(absent))
        workspace.console().say("To add one: swiftmark toolchain install " + absent.name());
    }
  }

  private static Table available(SwiftOrg swiftOrg) throws IOException {
    List<Version> present = swiftOrg.present().stream().map(SwiftOrg.Found::version).toList();
    Table table = new Table(3);
    for (Catalog.Listing each : swiftOrg.catalog().available(HostPlatform.here()))
      table.add(
          each.version().toString(),
          each.tag(),
          present.contains(each.version()) ? "installed" : "");
    return table;
  }

  static Table table(Workspace workspace) throws IOException {
    Table table = new Table(3);
    for (Selector selector : workspace.toolchains().present()) {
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
      description =
          "Download the newest toolchains that match, and see that they build and run a program.")
  void install(
      @Mixin CommonOptions options,
      @Option(
              names = "--target",
              paramLabel = "ID",
              description = "Also fetch what these targets need.")
          @Nullable List<String> targetNames,
      @Parameters(paramLabel = "SELECTOR", description = SELECTOR) @Nullable List<String> names)
      throws IOException {
    Workspace workspace = options.open();
    Targets known = Settings.here().targets();
    List<Target> targets =
        split(targetNames == null ? List.of() : targetNames)
            .flatMap(name -> known.named(name).stream())
            .toList();
    List<SdkBundle> sdks = targets.isEmpty() ? List.of() : workspace.sdksNamedIn(Settings.here());
    for (Selector selector :
        names == null ? List.of(workspace.planner().usualToolchain()) : parse(names)) {
      Toolchain toolchain =
          workspace
              .working(
                  () -> workspace.toolchains().update(selector, Targets.sdksToFetch(targets, sdks)))
              .withSdks(sdks);
      workspace.console().say(selector.name() + " is ready: " + toolchain.identity().version());
      for (Target target : targets) {
        try {
          workspace.working(
              () -> target.recipe(toolchain, target.runners().get(0), workspace.prerequisites()));
        } catch (NotMeasured lacking) {
          if (targets.size() < known.all().size())
            throw new UserError(target.id() + ": " + lacking.reason());
          workspace.console().say(target.id() + ": " + lacking.reason());
        }
      }
    }
  }

  @CommandLine.Command(description = "Delete toolchains that swiftmark installed.")
  void remove(
      @Mixin CommonOptions options,
      @Parameters(arity = "1..*", paramLabel = "SELECTOR", description = SELECTOR)
          List<String> names)
      throws IOException {
    Workspace workspace = options.open();
    for (Selector selector : parse(names)) {
      String removed =
          workspace
              .toolchains()
              .remove(selector)
              .orElseThrow(
                  () -> notInstalled(selector, "`swiftmark toolchain list` shows what is."));
      workspace.console().say("Removed " + removed + ".");
    }
  }

  @CommandLine.Command(
      description = "Print a toolchain's folder, in which usr/bin/swiftc can be called by hand.")
  void path(
      @Mixin CommonOptions options,
      @Parameters(arity = "0..1", paramLabel = "SELECTOR", description = SELECTOR)
          @Nullable String name)
      throws IOException {
    Workspace workspace = options.open();
    Selector selector =
        name == null ? workspace.planner().usualToolchain() : Selector.parse(name, Settings.HERE);
    if (workspace.toolchains().awaitsDownload(selector)) {
      throw notInstalled(selector, "Run: swiftmark toolchain install " + selector.name());
    }
    Main.OUT.println(workspace.toolchains().resolve(selector).root());
  }

  private static List<Selector> parse(List<String> names) {
    return split(names).map(name -> Selector.parse(name, Settings.HERE)).toList();
  }

  private static Stream<String> split(List<String> lists) {
    return lists.stream().flatMap(Pattern.compile(",")::splitAsStream);
  }

  private static UserError notInstalled(Selector selector, String remedy) {
    return new UserError(selector.name() + " is not installed. " + remedy);
  }
}

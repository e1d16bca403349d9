package dev.swiftmark.harness.cli;

import dev.swiftmark.harness.jobs.Workspace;
import dev.swiftmark.harness.measure.Checkup;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.Toolchains;
import dev.swiftmark.toolchains.base.Characters;
import dev.swiftmark.toolchains.base.Folding;
import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.download.Downloads;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.swiftorg.SdkBundle;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
    description =
        "Try what can be built and run here, and say how to get the rest. It downloads nothing.")
final class DoctorCommand implements Callable<Integer> {
  private static final long ROOM_FOR_A_TOOLCHAIN = 1_600_000_000;

  @Mixin private CommonOptions options;

  @Option(
      names = "--toolchain",
      paramLabel = "SELECTOR",
      description = "Try only these (default: all that are here).")
  private List<String> names = new ArrayList<>();

  @Option(names = "--sdk", paramLabel = "PATH|ID", description = "Try them with these Swift SDKs.")
  private List<String> sdkNames = new ArrayList<>();

  private List<SdkBundle> sdks = List.of();
  private boolean healthy = true;

  @Override
  public Integer call() throws IOException {
    Workspace workspace = options.open();
    Settings settings = Settings.here();
    List<Selector> selectors =
        settings
            .typed("toolchain", names)
            .names("toolchain", name -> Selector.parse(name, Settings.HERE));
    sdks = workspace.sdksNamedIn(settings.typed("sdk", sdkNames));
    checkHome(workspace.home());
    for (Selector selector : selectors.isEmpty() ? usual(workspace) : selectors) {
      if (workspace.toolchains().awaitsDownload(selector)) explainAbsence(selector, workspace);
      else checkToolchain(selector, settings.targets(), workspace);
    }
    return healthy ? ExitStatus.FINE : ExitStatus.BAD_INPUT;
  }

  private Set<Selector> usual(Workspace workspace) throws IOException {
    Set<Selector> selectors = new LinkedHashSet<>(Toolchains.offered());
    selectors.addAll(workspace.toolchains().present());
    try {
      Toolchains.Choice choice = Toolchains.defaultFor(Settings.HERE);
      line("ok", "default", choice.selector().name() + " (" + choice.reason() + ")");
      selectors.add(choice.selector());
    } catch (UserError error) {
      problem("default", error.getMessage());
    }
    return selectors;
  }

  private void checkHome(Home home) {
    File existing = home.root().toFile();
    while (!existing.exists()) existing = existing.getParentFile();
    long free = existing.getUsableSpace();
    String remedy = " Point SWIFTMARK_HOME at another folder.";
    if (!existing.isDirectory() || !existing.canWrite())
      problem("home", home.root() + " cannot be written." + remedy);
    else if (free < ROOM_FOR_A_TOOLCHAIN)
      line("low", "home", home.root() + " has no room for another toolchain." + remedy);
    else line("ok", "home", home.root() + ", " + free / 1_000_000_000 + " GB free");
  }

  private void explainAbsence(Selector selector, Workspace workspace) throws IOException {
    Optional<String> obstacle =
        selector instanceof Selector.Debian
            ? workspace.toolchains().debian().obstacle()
            : Optional.empty();
    if (obstacle.isPresent() && workspace.toolchains().present().isEmpty()) healthy = false;
    line(
        "missing",
        selector.name(),
        obstacle
            .map(why -> "It cannot be installed: " + why + ".")
            .orElse("Run: swiftmark toolchain install " + selector.name()));
  }

  private void checkToolchain(Selector selector, Targets targets, Workspace workspace)
      throws IOException {
    Toolchain toolchain;
    try {
      toolchain = workspace.toolchains().resolve(selector).withSdks(sdks);
    } catch (UserError broken) {
      problem(selector.name(), broken.getMessage());
      return;
    }
    line("ok", selector.name(), toolchain.identity().version());
    for (Checkup.Finding finding :
        Checkup.of(toolchain, targets.all(), workspace.offline(), workspace.equipment())) {
      String subject =
          selector.name()
              + " "
              + finding.target().id()
              + finding.runnerId().map(id -> "/" + id).orElse("");
      switch (finding.status()) {
        case OK -> line("ok", subject, finding.text());
        case UNSUPPORTED ->
            line(
                "missing",
                subject,
                finding.text()
                    + (finding.text().contains(Downloads.AT_FIRST_USE)
                        ? fetchCommand(selector, finding)
                        : ""));
        default ->
            problem(
                subject,
                finding.text() + (Toolchains.isInstallable(selector) ? reinstall(selector) : ""));
      }
    }
  }

  private static String fetchCommand(Selector selector, Checkup.Finding finding) {
    return "\nRun: swiftmark run launch/print --toolchain %s --target %s%s"
        .formatted(
            Command.quote(selector.name()),
            finding.target().id(),
            finding.runnerId().map(id -> " --runner " + id).orElse(""));
  }

  private static String reinstall(Selector selector) {
    return "\nRun: swiftmark toolchain remove %s && swiftmark toolchain install %1$s"
        .formatted(selector.name());
  }

  private void problem(String subject, String text) {
    healthy = false;
    line("PROBLEM", subject, text);
  }

  private static void line(String verdict, String subject, String text) {
    String start = "%-8s %-37s ".formatted(verdict, subject);
    String first = text.lines().findFirst().orElse("");
    boolean fits = Characters.width(start + first) <= Folding.WIDTH;
    String whole = fits ? start + text : start.stripTrailing() + "\n" + text;
    Main.OUT.println(Folding.message(whole.replace("\n", "\n" + " ".repeat(9))));
  }
}

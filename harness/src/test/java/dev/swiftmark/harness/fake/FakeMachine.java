package dev.swiftmark.harness.fake;

import dev.swiftmark.harness.jobs.Workspace;
import dev.swiftmark.harness.measure.MachineLock;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.harness.settings.SettingsText;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lets a test plan, build and measure with the real code and no compiler. Its home, its lock, its
 * toolchains and its programs are all in one temporary folder. Sizes cannot be measured on it.
 */
public final class FakeMachine implements AutoCloseable {
  /** Ends a command at a launch, as a kill would. */
  public static final class Killed extends IOException {}

  private final Path folder;
  private final FakeHost host;
  private @Nullable Workspace workspace;

  public FakeMachine(Path temporary) throws IOException {
    folder = temporary.toRealPath();
    host = new FakeHost(folder.resolve("toolchains"));
  }

  /** Writes NAME.swift. Doing so again is an edit, after which it is another program. */
  public FakeProgram program(String name, String... blocks) throws IOException {
    List<FakeProgram> programs = host.sampler.programs;
    String text = FakeCompiler.PROGRAM + programs.size() + "\nwork()\n";
    Path source = write(name + ".swift", blocks.length == 0 ? text : text + "import Swiftmark\n");
    FakeProgram program = new FakeProgram(source, List.of(blocks));
    programs.add(program);
    return program;
  }

  /** Writes a file among the programs. */
  public Path write(String name, String text) throws IOException {
    Path file = folder.resolve("project").resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** Returns the selector of the toolchain with that name, which is installed at first use. */
  public String toolchain(String name) throws IOException {
    Path root = folder.resolve("toolchains").resolve(name);
    Path swiftc = Files.createDirectories(root.resolve("bin")).resolve("swiftc");
    if (!Files.exists(swiftc))
      Files.setPosixFilePermissions(
          Files.createFile(swiftc), PosixFilePermissions.fromString("rwx------"));
    return root.toString();
  }

  /** For these metrics of the programs, on linux-dynamic with the toolchain "usual". */
  public Settings settings(String metrics, FakeProgram... programs) throws IOException {
    return SettingsText.read("target = 'linux-dynamic'")
        .typed("benchmarks", Stream.of(programs).map(FakeProgram::path).toList())
        .typed("metric", metrics.isEmpty() ? List.of() : List.of(metrics))
        .typed("toolchain", toolchain("usual"))
        .typed("results", folder.resolve("results").toString());
  }

  /** Ends the last command, and forgets what it ran. What it left on disk stays. */
  public Workspace newCommand() {
    close();
    host.commands.clear();
    host.sampler.launches.clear();
    Console console = Console.silent();
    workspace =
        Workspace.on(
            host,
            new Home(folder.resolve("home")),
            console,
            new MachineLock(folder.resolve("timing.lock"), console),
            new Random(1));
    return workspace;
  }

  /** Those of this command, in their order. */
  public List<Launch> launches() {
    return List.copyOf(host.sampler.launches);
  }

  public List<Launch> launches(Launch.Purpose purpose) {
    return launches().stream().filter(launch -> launch.purpose() == purpose).toList();
  }

  public List<Command> commands() {
    return List.copyOf(host.commands);
  }

  /** The command throws {@link Killed} in place of the first such launch. */
  public void killAt(Predicate<Launch> when) {
    host.sampler.kills =
        launch -> {
          if (!when.test(launch)) return false;
          host.sampler.kills = later -> false;
          return true;
        };
  }

  /** From now on the counter fails its probe. */
  public void breakTheCounter() {
    host.sampler.counterIsRight = false;
  }

  @Override
  public void close() {
    if (workspace != null) workspace.close();
    workspace = null;
  }
}

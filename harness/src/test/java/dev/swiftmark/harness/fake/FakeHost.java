package dev.swiftmark.harness.fake;

import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Hardware;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A host that starts no process. It has the fake toolchains and a sampler, and no other tool. */
final class FakeHost implements Host.ForBuilds {
  final FakeSampler sampler = new FakeSampler();
  final List<Command> commands = new CopyOnWriteArrayList<>();
  private final Path toolchains;

  FakeHost(Path toolchains) {
    this.toolchains = toolchains;
  }

  @Override
  public Completed run(Command command) throws IOException {
    commands.add(command);
    Path tool = Path.of(command.words().get(0));
    if (tool.endsWith("sampler")) return printing(sampler.run(command));
    if (!tool.startsWith(toolchains)) return new Completed(127, false, "", tool + ": not found");
    Path toolchain = toolchains.resolve(toolchains.relativize(tool).getName(0));
    // Only a build has a folder, so any other command asks the compiler about itself.
    if (command.folder() == null) return printing(FakeCompiler.targetInfo(toolchain));
    FakeCompiler.build(toolchain, command);
    return printing("");
  }

  private static Completed printing(String output) {
    return new Completed(0, false, output, "");
  }

  @Override
  public Path put(Path file) {
    return file;
  }

  @Override
  public Path get(Path path) {
    return path;
  }

  @Override
  public boolean has(Path path) {
    return path.startsWith(toolchains) || Files.exists(path);
  }

  @Override
  public String identity() {
    return "fake";
  }

  @Override
  public Hardware hardware() {
    return new Hardware("fake", 1, "fake");
  }
}

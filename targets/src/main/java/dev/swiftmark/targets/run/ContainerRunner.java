package dev.swiftmark.targets.run;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.container.Containers;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Runs a Linux program in an image, which needs nothing in it: not even a shell. */
public record ContainerRunner(String image) implements Runner {
  private static final String PREFIX = "container:";

  public static Optional<Runner> named(String id) {
    if (!id.startsWith(PREFIX)) return Optional.empty();
    return Optional.of(new ContainerRunner(Containers.imageNamed(id.substring(PREFIX.length()))));
  }

  @Override
  public String id() {
    return PREFIX + image;
  }

  @Override
  public boolean runsValgrind() {
    return true;
  }

  @Override
  public boolean runsNativeCode() {
    return true;
  }

  @Override
  public Launcher launcher(Toolchain toolchain, Prerequisites prerequisites) {
    return new Launcher() {
      @Override
      public Command start(Path program, Task task, List<String> arguments) {
        return Command.of(program, arguments).withEnvironment(task.environment());
      }

      @Override
      public List<String> samplerFlags() {
        return toolchain.image().equals(Optional.of(image)) ? List.of() : List.of("-static");
      }

      @Override
      public Host host(Host local, Path sampler) throws IOException {
        return NotMeasured.containing(() -> prerequisites.containers().of(image, sampler));
      }
    };
  }
}

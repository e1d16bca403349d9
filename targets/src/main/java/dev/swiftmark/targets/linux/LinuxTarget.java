package dev.swiftmark.targets.linux;

import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.run.ContainerRunner;
import dev.swiftmark.targets.run.LocalRunner;
import dev.swiftmark.targets.run.Runner;
import java.util.List;
import java.util.Optional;

/** A Linux program for this machine's architecture, which runs here or in a container. */
interface LinuxTarget extends Target {
  @Override
  default List<Runner> runners() {
    return List.of(LocalRunner.LINUX);
  }

  @Override
  default Optional<Runner> runner(String id) {
    return ContainerRunner.named(id).or(() -> Target.super.runner(id));
  }
}

package dev.swiftmark.targets.run;

import dev.swiftmark.toolchains.host.Command;
import java.nio.file.Path;
import java.util.List;

/** Where a built program runs. */
public interface Runner {
  String id();

  /** The command that starts the program, on the host that the sampler runs on. */
  Command start(Path program, Task task, List<String> arguments);
}

package dev.swiftmark.targets.android;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.run.Launcher;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.targets.run.Task;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.android.Device;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Runs on an Android device. The sampler runs there too, so adb's latency is in no figure.
 *
 * @param serial empty for the only device
 */
record Adb(String serial) implements Runner {
  @Override
  public String id() {
    return serial.isEmpty() ? "adb" : "adb:" + serial;
  }

  @Override
  public boolean runsNativeCode() {
    return true;
  }

  @Override
  public Launcher launcher(Toolchain toolchain, Prerequisites prerequisites) throws IOException {
    Device device = NotMeasured.containing(() -> prerequisites.devices().open(serial));
    return new Launcher() {
      @Override
      public Command start(Path program, Task task, List<String> arguments) {
        return Command.of(program, arguments).withEnvironment(task.environment());
      }

      @Override
      public Host host(Host local, Path sampler) {
        return device;
      }
    };
  }
}

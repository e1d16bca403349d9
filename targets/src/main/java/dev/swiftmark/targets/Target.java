package dev.swiftmark.targets;

import dev.swiftmark.targets.binary.Size;
import dev.swiftmark.targets.build.Recipe;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.swiftorg.SdkKind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A kind of program that Swift can build. It describes builds as data, and starts none. */
public interface Target {
  String id();

  String description();

  /**
   * Throws {@link NotMeasured}, with the remedy, if the toolchain or this machine lacks something.
   * The runner matters only where a device decides what to build for.
   */
  Recipe recipe(Toolchain toolchain, Runner runner, Prerequisites prerequisites) throws IOException;

  /** Those that need no argument, in order of preference. */
  List<Runner> runners();

  /** Also those with an argument, such as container:IMAGE. */
  default Optional<Runner> runner(String id) {
    return runners().stream().filter(runner -> runner.id().equals(id)).findFirst();
  }

  /** The bundle that it needs on a swift.org toolchain. */
  default Optional<SdkKind> sdk() {
    return Optional.empty();
  }

  /** What a package's conditions are judged by. Empty for the toolchain's own system. */
  default String packageTriple() {
    return "";
  }

  default Size size(Path program) throws IOException {
    return Size.of(program);
  }
}

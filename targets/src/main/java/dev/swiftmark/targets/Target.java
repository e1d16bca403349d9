package dev.swiftmark.targets;

import dev.swiftmark.targets.binary.Size;
import dev.swiftmark.targets.build.Recipe;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.debian.Kits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A kind of program that Swift can build. It describes builds as data, and starts nothing. */
public interface Target {
  String id();

  String description();

  /**
   * Throws {@link NotMeasured}, with the remedy, if the toolchain or this machine lacks something.
   */
  Recipe recipe(Toolchain toolchain, Kits kits) throws IOException;

  /** In order of preference. */
  List<Runner> runners();

  /** Whether it runs under an emulator, where instructions are counted and time means nothing. */
  default boolean isBoard() {
    return false;
  }

  /** How the counted variant counts. Only counts of one method are comparable. */
  String countingMethod();

  default Size size(Path program) throws IOException {
    return Size.of(program);
  }

  /** The libraries that must ship with the program. */
  default List<Path> sharedLibraries(Path program) throws IOException {
    return List.of();
  }
}

package dev.swiftmark.targets;

import dev.swiftmark.targets.binary.Size;
import dev.swiftmark.targets.build.Build;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.toolchains.Toolchain;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A kind of program that Swift can build. It describes builds as data, and starts nothing. */
public interface Target {
  String id();

  String description();

  /** Why the toolchain cannot build for this target, with the remedy. */
  Optional<String> obstacle(Toolchain toolchain);

  Step program(Build build, Variant variant);

  /** A program whose blocks are named for the counts that they must give. */
  Sources probe();

  /** How the counted variant counts. Only counts of one method are comparable. */
  String countingMethod();

  Size size(Path program) throws IOException;

  /** The libraries that must ship with the program. */
  List<Path> sharedLibraries(Path program) throws IOException;
}

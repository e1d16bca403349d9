package dev.swiftmark.harness.sources.swiftpm;

import dev.swiftmark.targets.build.Program;
import java.io.IOException;
import java.util.Optional;

/**
 * One way to turn a package into programs, for one toolchain and triple. {@link PlannedPrograms}
 * goes by the plan of SwiftPM's native build system, and {@link DescribedPrograms} by the
 * manifests.
 */
interface PackagePrograms {
  /** Empty for a product that is not written in Swift. */
  Optional<Program> executable(String product) throws IOException;

  /** A program from outside the manifest, with the modules of the package that it imports. */
  Program importing(Program alone) throws IOException;
}

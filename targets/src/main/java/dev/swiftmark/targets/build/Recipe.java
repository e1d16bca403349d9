package dev.swiftmark.targets.build;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** How one toolchain builds for one target. */
public interface Recipe {
  Step program(Build build, Variant variant);

  /** The objects in the plain program that come from its own Swift and C files. */
  List<ObjectFiles> ownObjects(Build build);

  /** The compile steps of the plain program. */
  Compilation compilation();

  /** How the counted variant counts. Only counts of one method are comparable. */
  String countingMethod();

  /**
   * Recipes that differ from this one only in how they count, best first. The first that passes the
   * counter's probe is used.
   */
  default List<Recipe> waysOfCounting() {
    return List.of(this);
  }

  /**
   * Empty for the target's usual build. Where a toolchain has another way to build for it, with
   * other figures, this ends the name of each method, so that the two are never compared.
   */
  default String flavour() {
    return "";
  }

  /** The optimized IR of the program's own code, where that is all the code that it has. */
  default List<Step> intermediateCode(Build build) {
    return List.of();
  }

  /** For clang, where the sampler does not run on the toolchain's own system. */
  default List<String> samplerFlags() {
    return List.of();
  }

  /** The files that the program loads, and that another machine would lack. */
  default List<Path> libraries(Path program) throws IOException {
    return List.of();
  }
}

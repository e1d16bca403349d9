package dev.swiftmark.targets.build;

/** How one toolchain builds for one target. */
public interface Recipe {
  Step program(Build build, Variant variant);
}

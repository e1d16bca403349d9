package dev.swiftmark.harness.sources.swiftpm;

/** A target has something that swiftmark can build only from SwiftPM's plan. */
final class NeedsThePlan extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /**
   * @param obstacle the end of a sentence about the target
   */
  NeedsThePlan(PackageTarget target, String obstacle) {
    super(
        ("The target %s %s. swiftmark needs the plan of SwiftPM's native build system for that, and"
                + " this toolchain gave none. Choose another --toolchain.")
            .formatted(target.name(), obstacle));
  }
}

package dev.swiftmark.targets.linux;

import dev.swiftmark.targets.full.Linkage;

/** Linux, with the Swift runtime in shared libraries. */
public final class LinuxDynamic extends GlibcTarget {
  public LinuxDynamic() {
    super(Linkage.DYNAMIC);
  }

  @Override
  public String id() {
    return "linux-dynamic";
  }

  @Override
  public String description() {
    return "the Swift runtime in shared libraries";
  }
}

package dev.swiftmark.targets.linux;

import dev.swiftmark.targets.full.Linkage;

/** Linux, with no shared library at all. */
public final class LinuxStatic extends GlibcTarget {
  public LinuxStatic() {
    super(Linkage.STATIC_ALL);
  }

  @Override
  public String id() {
    return "linux-static";
  }

  @Override
  public String description() {
    return "-static-executable, on glibc";
  }
}

package dev.swiftmark.targets.linux;

import dev.swiftmark.targets.full.Linkage;

/** Linux, with the Swift runtime linked into the executable. */
public final class LinuxStaticStdlib extends GlibcTarget {
  public LinuxStaticStdlib() {
    super(Linkage.STATIC_SWIFT);
  }

  @Override
  public String id() {
    return "linux-static-stdlib";
  }

  @Override
  public String description() {
    return "-static-stdlib: only the C and C++ libraries are shared";
  }
}

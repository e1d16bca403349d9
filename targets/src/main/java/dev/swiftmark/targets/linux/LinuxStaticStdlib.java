package dev.swiftmark.targets.linux;

/** Linux, with the Swift runtime linked into the executable. */
public final class LinuxStaticStdlib extends LinuxTarget {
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

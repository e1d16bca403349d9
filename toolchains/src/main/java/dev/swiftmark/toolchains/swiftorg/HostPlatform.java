package dev.swiftmark.toolchains.swiftorg;

import dev.swiftmark.toolchains.base.Environment;
import dev.swiftmark.toolchains.host.Hardware;
import dev.swiftmark.toolchains.host.OsRelease;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A system that swift.org builds toolchains for.
 *
 * @param name as in a file's name, such as ubuntu24.04
 * @param architecture x86_64 or aarch64
 */
public record HostPlatform(String name, String architecture) {
  static final String VARIABLE = "SWIFTMARK_PLATFORM";

  private static final String MACOS = "macos";
  private static final Map<String, String> CODENAMES =
      Map.of(
          "focal", "ubuntu20.04",
          "jammy", "ubuntu22.04",
          "noble", "ubuntu24.04",
          "resolute", "ubuntu26.04",
          "bookworm", "debian12",
          "trixie", "debian13");

  public static HostPlatform here() throws IOException {
    String name =
        Environment.get(VARIABLE).orElse(Hardware.IS_MAC ? MACOS : nameOf(OsRelease.here()));
    return new HostPlatform(name.toLowerCase(Locale.ROOT), Hardware.ARCHITECTURE);
  }

  /**
   * A derivative takes its parent's name. One that has none keeps its own, which no catalog lists.
   */
  static String nameOf(OsRelease os) {
    String id = os.field("ID");
    String version = os.field("VERSION_ID");
    if (id.equals("amzn")) return "amazonlinux" + version;
    if (id.equals("centos") && version.matches("[78]")) return id + version;
    Matcher redHat = Pattern.compile("platform:(el|f)(\\d+)").matcher(os.field("PLATFORM_ID"));
    if (redHat.matches()) return (redHat.group(1).equals("f") ? "fedora" : "ubi") + redHat.group(2);
    return Stream.of("UBUNTU_CODENAME", "DEBIAN_CODENAME", "VERSION_CODENAME")
        .map(field -> CODENAMES.get(os.field(field)))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(id.isEmpty() ? "an unknown Linux" : id + version);
  }

  public boolean isMac() {
    return name.equals(MACOS);
  }

  /** As the API names its list of snapshots. */
  String listName() {
    return name.replaceAll("[^a-z0-9]", "");
  }

  String folder() {
    return isMac() ? "xcode" : listName() + suffix();
  }

  String file(String tag) {
    return tag + (isMac() ? "-osx.pkg" : "-" + name + suffix() + ".tar.gz");
  }

  private String suffix() {
    return architecture.equals("x86_64") ? "" : "-" + architecture;
  }

  /** What a toolchain needs of the system, as a remedy. */
  String prerequisites() {
    if (isMac()) return "Install Xcode or its command line tools: xcode-select --install";
    String common = "binutils git libedit-dev libsqlite3-dev libncurses-dev libxml2-dev";
    if (name.matches("(ubuntu|debian).*"))
      return "It needs: sudo apt-get install g++ libcurl4-openssl-dev libz3-dev tzdata "
          + (name.equals("debian13") ? "binutils-gold " : "")
          + common;
    return "It needs: sudo dnf install gcc-c++ binutils git libcurl-devel libedit-devel"
        + " libuuid-devel libxml2-devel sqlite-devel libstdc++-static glibc-static";
  }

  @Override
  public String toString() {
    return isMac() ? name : name + " on " + architecture;
  }
}

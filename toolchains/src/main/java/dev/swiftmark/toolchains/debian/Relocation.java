package dev.swiftmark.toolchains.debian;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.swiftmark.toolchains.archive.Unpacker;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Hardware;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Makes Debian's Swift work outside {@code /usr}, on the C library that came with it. It never sets
 * LD_LIBRARY_PATH, which would break every program of the host that the compiler starts, and it
 * leaves the runtime libraries as Debian built them, since their size is reported.
 */
final class Relocation {
  private final Path root;
  private final Path swift;
  private final String architecture = Hardware.ARCHITECTURE;
  private final Path libraries;

  Relocation(Path root) {
    this.root = root;
    this.swift = root.resolve(DebianSwift.PREFIX);
    this.libraries = root.resolve("usr/lib/" + architecture + "-linux-gnu");
  }

  void apply() throws IOException {
    link(root.resolve("lib"), root.resolve("usr/lib"));
    link(root.resolve("lib64"), root.resolve("usr/lib64"));
    link(root.resolve("usr/lib/swift_static"), swift.resolve("lib/swift_static"));
    useOwnLibraries();
    configureClang();
    supplyWhatSwift60Expects();
    for (String tool : List.of("swift", "swiftc")) wrap(tool);
  }

  /**
   * Every tool and Swift library already searches one of two folders, so the rest are linked there.
   */
  private void useOwnLibraries() throws IOException {
    List<Path> tools = new ArrayList<>(Folders.list(swift.resolve("bin")));
    tools.add(swift.resolve("libexec/swift/linux/swift-backtrace"));
    for (Path library : Folders.list(libraries)) {
      String name = library.getFileName().toString();
      if (!name.matches(".+\\.so\\.[\\d.]+")) continue;
      link(swift.resolve("lib").resolve(name), library);
      link(swift.resolve("lib/swift/linux").resolve(name), library);
      // A static Foundation links these by name, and their -dev packages would bring hundreds more.
      if (name.matches("lib(curl|xml2)\\.so\\.\\d+"))
        link(libraries.resolve(name.replaceFirst("\\.\\d+$", "")), library);
      if (!name.startsWith("ld-linux")) continue;
      for (Path tool : tools) {
        if (Files.isRegularFile(tool, LinkOption.NOFOLLOW_LINKS)) ElfPatch.useLoader(tool, library);
      }
    }
  }

  /**
   * clang reads these beside itself. With --dynamic-linker for --dyld-prefix, static programs
   * crash.
   */
  private void configureClang() throws IOException {
    String options =
        Stream.of(
                "--sysroot=" + root,
                "--dyld-prefix=" + root,
                "-fuse-ld=lld",
                "-Qunused-arguments",
                "-Wl,--disable-new-dtags",
                "-Xlinker",
                "-rpath=" + swift.resolve("lib/swift/linux"))
            .map(option -> '"' + option.replaceAll("[\"\\\\]", "\\\\$0") + "\"\n")
            .collect(joining());
    for (String vendor : List.of("pc", "unknown")) {
      replace(swift.resolve("bin/" + architecture + "-" + vendor + "-linux-gnu.cfg"), options);
    }
  }

  /**
   * It warns without the first, and a static link names ICU archives that it neither ships nor
   * needs.
   */
  private void supplyWhatSwift60Expects() throws IOException {
    replace(
        root.resolve("SDKSettings.json"),
        "{\"CanonicalName\":\"linux\",\"Version\":\"1.0\",\"VersionMap\":{}}\n");
    for (String name : List.of("icui18nswift", "icuucswift", "icudataswift")) {
      Path archive = swift.resolve("lib/swift_static/linux/lib" + name + ".a");
      if (!Files.exists(archive)) replace(archive, "!<arch>\n");
    }
  }

  /** Lets people call usr/bin/swiftc by hand, with nothing to set. */
  private void wrap(String tool) throws IOException {
    Path script = root.resolve("usr/bin").resolve(tool);
    replace(
        script,
        "#!/bin/sh\nSDKROOT=%s exec %s \"$@\"\n"
            .formatted(
                Command.quote(root.toString()),
                Command.quote(swift.resolve("bin").resolve(tool).toString())));
    Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  private static void replace(Path file, String text) throws IOException {
    Files.deleteIfExists(file);
    Files.createDirectories(requireNonNull(file.getParent()));
    Files.writeString(file, text);
  }

  private static void link(Path link, Path target) throws IOException {
    Files.createDirectories(requireNonNull(link.getParent()));
    if (!Files.exists(link, LinkOption.NOFOLLOW_LINKS)) Unpacker.symbolicLink(link, target);
  }
}

package dev.swiftmark.endtoend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.speed.LoopbackMirror;
import dev.swiftmark.speed.Tarball;
import dev.swiftmark.testing.Needs;
import dev.swiftmark.toolchains.host.Hardware;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOConsumer;

/** What swift.org and Google publish, made of debian:sid's real files in upstream's layouts. */
record StandIns(LoopbackMirror mirror, Path sid) {
  static final String CPU = Hardware.ARCHITECTURE;

  /** The only one for which there is a standard library here. */
  static final String TRIPLE = CPU + "-pc-linux-gnu";

  static final Predicate<String> NEEDED =
      Pattern.compile(
              ".*(Foundation\\w*\\.(a|swiftmodule)|Testing|XCTest|SourceKit|Differentiation|Cxx|san[-_]|swift-(package|build)"
                  + "|lib/swift/pm|llvm-(cov|profdata|objdump)|\\.swiftdoc).*")
          .asMatchPredicate()
          .negate();

  static LoopbackMirror mirrorIn(Path folder) throws IOException {
    needsGpg();
    return new LoopbackMirror(folder);
  }

  static void needsGpg() {
    Needs.programs("gpg", "gpg-agent", "gpgconf");
  }

  static Path installSid(Swiftmark swiftmark) throws Exception {
    swiftmark.run("toolchain install debian:sid --target wasm-embedded").expect(0);
    return Path.of(swiftmark.run("toolchain path debian:sid").expect(0).stdout().strip());
  }

  Path swift() {
    return sid.resolve("usr/libexec/swift");
  }

  /** A small archive whose swiftc is a script. */
  Path toolchain(String version, String script) throws IOException {
    Path file = mirror.toolchain(version);
    try (var archive = new Tarball(file, "toolchain", Deflater.NO_COMPRESSION)) {
      archive.script("usr/bin/swiftc", "#!/bin/bash\n" + script + "\n");
      archive.script("usr/share/padding", "x".repeat(100_000));
    }
    return mirror.sign(file);
  }

  Path toolchain(String version) throws IOException {
    return toolchain(version, "exec '" + sid.resolve("usr/bin/swiftc") + "' \"$@\"");
  }

  private Path bundle(
      String version,
      String tag,
      String platform,
      String product,
      String triple,
      IOConsumer<Tarball> content)
      throws IOException {
    Path file = mirror.place(version, platform, "_" + product + ".artifactbundle.tar.gz");
    String id = tag + "_" + product;
    try (var archive = new Tarball(file, id + ".artifactbundle", Deflater.NO_COMPRESSION)) {
      archive.script(
          "info.json",
          """
          {"schemaVersion": "1.0", "artifacts": {"%s": {"type": "swiftSDK", "version": "0.0.1", "variants": [{"path": "sdk"}]}}}
          """
              .formatted(id));
      archive.script(
          "sdk/swift-sdk.json",
          "{\"schemaVersion\": \"4.0\", \"targetTriples\": {" + triple + "}}");
      content.accept(archive);
    }
    list(version, platform, file);
    return file;
  }

  private void list(String version, String platform, Path file) throws IOException {
    try (var bytes = Files.newInputStream(file)) {
      mirror.list(
          version,
          Map.of(
              "platform", platform, "version", "0.0.1", "checksum", DigestUtils.sha256Hex(bytes)));
    }
  }

  /** With glibc where the real one has musl. */
  Path staticSdk(String version) throws IOException {
    return staticSdk(version, LoopbackMirror.tag(version), NEEDED);
  }

  /** With no more than a compiler must read to accept or refuse it. */
  Path bareStaticSdk(String version, String tag) throws IOException {
    return staticSdk(version, tag, name -> name.matches("linux/Swift\\.swiftmodule/.*module"));
  }

  private Path staticSdk(String version, String tag, Predicate<String> wanted) throws IOException {
    return bundle(
        version,
        tag,
        "static-sdk",
        "static-linux-0.0.1",
        """
        "%s": {"sdkRootPath": "root", "swiftResourcesPath": "root/usr/lib/swift_static",
          "swiftStaticResourcesPath": "root/usr/lib/swift_static", "toolsetPaths": ["toolset.json"]}
        """
            .formatted(TRIPLE),
        archive ->
            archive
                .script(
                    "sdk/toolset.json",
                    """
                    {"swiftCompiler": {"extraCLIOptions": ["-static-executable", "-static-stdlib"]}}
                    """)
                .copy("sdk/root/usr/lib/swift_static", swift().resolve("lib/swift_static"), wanted)
                .copy(
                    "sdk/root/usr/lib/swift_static/clang",
                    swift().resolve("lib/swift/clang"),
                    wanted)
                .copy("sdk/root/usr/include", sid.resolve("usr/include"), wanted)
                .copy(
                    "sdk/root/usr/lib",
                    sid.resolve("usr/lib"),
                    wanted.and(name -> name.matches("(gcc|\\w+-linux-gnu)/.*\\.[ao]"))));
  }

  /** It fits debian:sid. The test is skipped where it cannot be had. */
  static Path realWasmSdk() {
    return Needs.sharedData("sdks").resolve("swift-6.2.3-RELEASE_wasm.artifactbundle.tar.xz");
  }

  /** Under swift.org's name for it. Its first bytes tell swiftmark how it is compressed. */
  void publishRealWasmSdk() throws IOException {
    Path file = mirror.place("6.2.3", "wasm-sdk", "_wasm.artifactbundle.tar.gz");
    FileUtils.copyFile(realWasmSdk().toFile(), file.toFile());
    list("6.2.3", "wasm-sdk", file);
  }

  /** As the real one, it has no sysroot and a dangling link until an NDK is joined to it. */
  Path androidSdk(String version) throws IOException {
    String resources = "swift-resources/usr/lib/";
    return bundle(
        version,
        LoopbackMirror.tag(version),
        "android-sdk",
        "android",
        """
        "%1$s": {"sdkRootPath": "ndk-sysroot", "swiftResourcesPath": "%2$sswift-%3$s",
          "swiftStaticResourcesPath": "%2$sswift_static-%3$s"}
        """
            .formatted(TRIPLE, resources, CPU),
        archive -> {
          for (String kind : List.of("swift", "swift_static")) {
            String folder = "sdk/" + resources + kind + "-" + CPU;
            archive
                .copy(
                    folder,
                    swift().resolve("lib").resolve(kind),
                    NEEDED.and(
                        name ->
                            !name.matches("(host|embedded)/.*|.*lib_?Foundation.*|.*\\.so\\..*")))
                .link(folder + "/clang", "../swift/clang")
                .link(folder + "/android", "linux")
                .link("sdk/ndk-sysroot/usr/lib/" + kind + "/linux", "android");
          }
          archive
              .link("sdk/" + resources + "swift/clang", "/home/build/ndk/lib/clang/18")
              .link("sdk/ndk-sysroot/lib", "usr/lib")
              .copy("sdk/ndk-sysroot/lib64", sid.resolve("usr/lib64"), NEEDED);
        });
  }

  /** An installed NDK, whose C library is glibc. */
  Path ndk(Path folder, String revision) throws IOException {
    Path prebuilt = folder.resolve("toolchains/llvm/prebuilt/linux-x86_64");
    for (String part : List.of("include", "lib/gcc", "lib/" + CPU + "-linux-gnu"))
      link(prebuilt.resolve("sysroot/usr").resolve(part), sid.resolve("usr").resolve(part));
    link(prebuilt.resolve("lib/clang/18"), swift().resolve("lib/swift/clang"));
    Files.writeString(folder.resolve("source.properties"), "Pkg.Revision = " + revision + "\n");
    return folder;
  }

  static Path program(Path file, String script) throws IOException {
    FileUtils.write(file.toFile(), "#!/bin/bash\n" + script, UTF_8);
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
  }

  private static void link(Path link, Path target) throws IOException {
    Files.createDirectories(link.getParent());
    Files.createSymbolicLink(link, target);
  }
}

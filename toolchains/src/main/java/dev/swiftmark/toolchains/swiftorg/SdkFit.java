package dev.swiftmark.toolchains.swiftorg;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.Trial;
import dev.swiftmark.toolchains.base.Cache;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.host.Completed;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whether a compiler can read the modules of an SDK. */
record SdkFit(Toolchain toolchain, SdkArtifact artifact) {
  private static final int MODULE_HEADER = 1 << 16;
  private static final Pattern WRITER =
      Pattern.compile("(?:[A-Z][A-Za-z]+ )?Swift version \\d[\\w.-]*(?: \\([^()\\p{Cntrl}]*\\))?");
  private static final Pattern NUMBER =
      Pattern.compile("version (\\d{1,4}\\.\\d{1,4}(\\.\\d{1,4})?)");

  /** The number in what a compiler calls itself. */
  static Optional<Version> numberIn(String banner) {
    Matcher number = NUMBER.matcher(banner);
    return number.find() ? Version.parse(number.group(1)) : Optional.empty();
  }

  /**
   * Told without starting the compiler. Another release could rebuild the library from its
   * interfaces, in minutes, but the program would then link a runtime that is not its compiler's.
   */
  boolean isOfAnotherRelease() throws IOException {
    Optional<List<Integer>> own = releaseIn(toolchain.identity().version());
    Optional<List<Integer>> its = writer().flatMap(SdkFit::releaseIn);
    return own.isPresent() && its.isPresent() && !own.equals(its);
  }

  private static Optional<List<Integer>> releaseIn(String banner) {
    return numberIn(banner).map(version -> version.numbers().subList(0, 2));
  }

  /** Nobody asked for an installed SDK, so it is taken only for the very version that built it. */
  boolean isOfTheSameVersion() throws IOException {
    Optional<String> writer = writer();
    if (writer.isPresent())
      return numberIn(writer.get()).equals(numberIn(toolchain.identity().version()));
    return isNamedForIt();
  }

  boolean isNamedForIt() {
    return toolchain.official() != null && Sdks.isOf(toolchain.official(), artifact.id());
  }

  /** The compiler itself is the judge, and is asked once for each SDK that it accepts. */
  Optional<String> complaint(Cache cache) throws IOException {
    SwiftSdk sdk = artifact.triples().get(0);
    // Embedded Swift needs no more of a Wasm SDK than its C library, which any compiler can use.
    if (!sdk.hasSwift() && artifact.kind().equals(Optional.of(SdkKind.WASM)))
      return Optional.empty();
    String key = new Digest().add(toolchain.identity().fingerprint()).add(sdk).finish();
    Path accepted = cache.root().resolve("sdks").resolve(key);
    if (Files.exists(accepted)) return Optional.empty();
    Path scratch =
        Files.createTempDirectory(Files.createDirectories(accepted.resolveSibling("")), "trial");
    try {
      Completed trial = Trial.typecheck(toolchain, sdk.swiftFlags(false), scratch);
      if (!trial.succeeded()) return Optional.of(trial.complaint());
    } finally {
      Files.deleteIfExists(scratch);
    }
    Files.writeString(accepted, artifact.id() + "\n");
    return Optional.empty();
  }

  /** Names both versions. */
  String misfit() throws IOException {
    return "The SDK %s%s does not fit the compiler, %s (%s)"
        .formatted(
            artifact.id(),
            writer().map(version -> ", built by " + version + ",").orElse(""),
            toolchain.identity().version(),
            toolchain.name());
  }

  /** A module, and its interface too, begins with the version of the compiler that wrote it. */
  private Optional<String> writer() throws IOException {
    List<Path> files = new ArrayList<>();
    for (Path module : artifact.triples().get(0).standardLibraries())
      files.addAll(Folders.list(module));
    for (Path file : files) {
      if (!file.toString().matches(".*\\.swift(module|interface)") || !Files.isRegularFile(file))
        continue;
      try (InputStream bytes = Files.newInputStream(file)) {
        Matcher found = WRITER.matcher(new String(bytes.readNBytes(MODULE_HEADER), ISO_8859_1));
        if (found.find()) return Optional.of(found.group());
      }
    }
    return Optional.empty();
  }
}

package dev.swiftmark.endtoend;

import dev.swiftmark.testing.Needs;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Environment;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.base.Scratch;
import dev.swiftmark.toolchains.debian.DebianArchive;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.LocalHost;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The user whom the end-to-end tests play. The real user's Swift, swiftly, store, cache and
 * settings can neither change a result nor be changed by a test.
 *
 * @param obstacle why Debian's toolchains cannot be had on this machine
 */
record TestUser(Map<String, String> environment, Optional<String> obstacle) {
  /** This SWIFTMARK_HOME outlives a run, so that Debian's toolchains are downloaded once. */
  private static final Path KEPT_HOME = keptHome();

  /** These variables say how this machine reaches Debian's archive and Maven's. */
  private static final Pattern INHERITED =
      Pattern.compile(
          "(?i:(https?|all|no)_proxy)|APT_CONFIG|SWIFTMARK_DEBIAN_\\w+|MAVEN_\\w+|M2_HOME");

  /** swiftmark would prefer these programs to the ones that it installs, or that a test fakes. */
  private static final Pattern HIDDEN =
      Pattern.compile("swift.*|wasmtime|wasmkit|wasmedge|qemu-system-.*|adb|xcrun|pkgutil");

  /** These are often a version manager's scripts, which work only in the real user's home. */
  private static final Set<String> WRAPPED = Set.of("mvn", "node");

  static TestUser in(Path folder) throws IOException {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.keySet().removeIf(INHERITED.asMatchPredicate().negate());
    String exempt = environment.getOrDefault("no_proxy", environment.getOrDefault("NO_PROXY", ""));
    environment.put("no_proxy", exempt.isEmpty() ? "127.0.0.1" : exempt + ",127.0.0.1");
    environment.put("HOME", Files.createDirectories(folder).toString());
    environment.put("PATH", linkPrograms(folder.resolve("bin")).toString());
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("LC_ALL", "C.UTF-8");
    environment.put("SWIFTMARK_HOME", KEPT_HOME.toString());
    // A test that forgets its stand-in fails here, and does not reach the real service.
    Path nowhere = folder.resolve("absent");
    environment.put("SWIFTMARK_SWIFT_ORG", nowhere.toUri().toString());
    environment.put("SWIFTMARK_NDK_MIRROR", nowhere.toUri().toString());
    environment.put("DOCKER_HOST", "unix://" + nowhere);
    environment.put("GIT_CONFIG_NOSYSTEM", "1");
    environment.put("GIT_CONFIG_GLOBAL", writeGitSettings(folder).toString());
    try (var host = new LocalHost(Console.silent())) {
      var archive = new DebianArchive(host, new Scratch(new Home(folder)), Console.silent());
      return new TestUser(Map.copyOf(environment), archive.obstacle());
    }
  }

  void needsDebiansArchive() {
    Needs.that(
        obstacle.isEmpty(), "The end-to-end tests need Debian's archive: " + obstacle.orElse(""));
  }

  private static Path keptHome() {
    Path caches =
        Environment.get("XDG_CACHE_HOME")
            .map(Path::of)
            .orElse(Environment.home().resolve(".cache"));
    String usual = caches.resolve("swiftmark-tests").toString();
    return Path.of(System.getProperty("swiftmark.testHome", usual)).toAbsolutePath();
  }

  /** Fills a folder with the programs of the real PATH, but for the hidden ones. */
  private static Path linkPrograms(Path bin) throws IOException {
    Files.createDirectories(bin);
    for (String folder : System.getenv("PATH").split(File.pathSeparator, -1)) {
      if (!Path.of(folder).isAbsolute() || !Files.isReadable(Path.of(folder))) continue;
      for (Path program : Folders.list(Path.of(folder))) {
        String name = program.getFileName().toString();
        Path link = bin.resolve(name);
        if (HIDDEN.matcher(name).matches()
            || !Files.isRegularFile(program)
            || !Files.isExecutable(program)
            || Files.exists(link, LinkOption.NOFOLLOW_LINKS)) continue;
        if (WRAPPED.contains(name)) wrap(program, link);
        else Files.createSymbolicLink(link, program);
      }
    }
    return bin;
  }

  private static void wrap(Path program, Path wrapper) throws IOException {
    Command asRealUser =
        Command.of("env", "HOME=" + Environment.home(), "PATH=" + System.getenv("PATH"), program);
    StandIns.program(wrapper, "exec " + asRealUser.pasteable() + " \"$@\"\n");
  }

  /** A container's checkout often belongs to another user, which git must be told to accept. */
  private static Path writeGitSettings(Path folder) throws IOException {
    return Files.writeString(
        folder.resolve(".gitconfig"),
        """
        [user]
        name = test
        email = test@example.com
        [safe]
        directory = *
        """);
  }
}

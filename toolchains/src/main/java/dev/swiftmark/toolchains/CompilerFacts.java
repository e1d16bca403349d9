package dev.swiftmark.toolchains;

import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Host;
import dev.swiftmark.toolchains.host.SearchPath;
import dev.swiftmark.toolchains.swiftorg.Version;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a compiler says about itself. */
public record CompilerFacts(
    Host.ForBuilds host,
    Path swiftc,
    Map<String, String> environment,
    String version,
    String triple,
    Path resources,
    boolean assertions) {

  public static CompilerFacts ask(Host.ForBuilds host, Path swiftc, Map<String, String> environment)
      throws IOException {
    Command compiler =
        Command.of(swiftc)
            .withEnvironment(environment)
            // A proxy, such as swiftly's, has settings of its own.
            .inheriting(
                "PATH",
                "HOME",
                "XDG_DATA_HOME",
                "SWIFTLY_HOME_DIR",
                "SWIFTLY_BIN_DIR",
                "SWIFTLY_TOOLCHAINS_DIR")
            .within(Duration.ofSeconds(30));
    Command question = compiler.with("-print-target-info");
    Future<Completed> banner = Threads.UNBOUNDED.submit(() -> host.run(compiler.with("--version")));
    Completed answer = host.run(question);
    if (!answer.succeeded()) throw broken(question, answer.complaint());
    JsonNode info;
    Path resources;
    try {
      info = JsonMapper.shared().readTree(answer.stdout());
      resources = Path.of(info.at("/paths/runtimeResourcePath").asString(""));
    } catch (JacksonException | InvalidPathException garbled) {
      throw broken(question, "its answer is not a Swift compiler's");
    }
    String version = info.path("compilerVersion").asString("");
    if (version.isEmpty()) throw broken(question, "its answer is not a Swift compiler's");
    Completed told = Threads.await(banner);
    return new CompilerFacts(
        host,
        swiftc,
        environment,
        version,
        info.at("/target/triple").asString(""),
        resources,
        (told.stdout() + told.stderr()).contains("+assertions"));
  }

  /** By way of the runtime's folder, because swiftc itself may be a proxy or a script. */
  private Path bin() {
    return resources.resolve("../../bin").normalize();
  }

  /**
   * Which of swift.org's it is. Distributions, which build under /usr/libexec, report the same tags
   * for compilers that cannot read swift.org's SDKs.
   */
  Optional<Version> officialVersion() {
    if (resources.toString().contains("/libexec/swift/")) return Optional.empty();
    Matcher tag = Pattern.compile("\\((swift-[\\d.]+-RELEASE)\\)").matcher(version);
    if (tag.find()) return Version.ofName(tag.group(1));
    // A snapshot reports no tag, but its folder is named for one.
    Path root = resources.resolve("../../..").normalize();
    return Version.ofName(String.valueOf(root.getFileName())).filter(Version::snapshot);
  }

  Toolchain toolchain(Selector selector, String origin, @Nullable Version official)
      throws IOException {
    Path clang = clang();
    // A proxy such as swiftly's picks a compiler by the current folder, and builds run in another.
    boolean direct = swiftc.isAbsolute() && !swiftc.toRealPath().endsWith("swiftly");
    Path compiler = direct ? swiftc : bin().resolve("swiftc");
    Digest fingerprint = new Digest().add(version).add(environment).add(host.identity());
    for (Path part :
        List.of(
            compiler,
            bin().resolve("swift-frontend"),
            clang,
            resources.resolve("linux/libswiftCore.so"))) {
      // One that swift.org signed is the same on every machine, whenever it was unpacked.
      if (!origin.startsWith(Toolchain.Identity.SIGNED)) fingerprint.addStamp(part);
      else fingerprint.add(origin).add(part.toFile().length());
    }
    return new Toolchain(
        host,
        Path.of(compiler.toString().replaceFirst("(/usr)?(/bin)?/[^/]+$", "") + "/"),
        compiler,
        clang,
        resources,
        environment,
        official,
        new Toolchain.Identity(
            selector.name(), version, triple, assertions, origin, fingerprint.finish(), Map.of()));
  }

  private Path clang() throws IOException {
    Path own = bin().resolve("clang");
    if (host.has(own)) return own;
    return SearchPath.find("clang")
        .orElseThrow(
            () ->
                new UserError(
                    "There is no clang beside "
                        + swiftc
                        + " or on PATH. Install clang, which Swift links with."));
  }

  private static UserError broken(Command command, String complaint) {
    String remedy =
        complaint.contains("shared librar")
            ? "Install the package that holds that library, or choose another --toolchain."
            : "Repair that toolchain, or choose another --toolchain.";
    return new UserError(
        "`%s` failed: %s\n%s".formatted(String.join(" ", command.words()), complaint, remedy));
  }
}

package dev.swiftmark.endtoend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.distribution.StandaloneArchive;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.speed.LoopbackMirror;
import dev.swiftmark.testing.Needs;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import tools.jackson.databind.json.JsonMapper;

/**
 * The launcher of the unpacked archive, called by the {@link TestUser} from a folder outside the
 * checkout.
 */
record Swiftmark(Path folder, Map<String, String> environment) {
  static final List<String> TOOLCHAINS = List.of("debian:sid", "debian:trixie");
  static final String BOTH = String.join(",", TOOLCHAINS);
  static final String NAME = "swiftmark-" + System.getProperty("swiftmark.version");
  static final Path ARCHIVE = Path.of("target", NAME + ".tar.gz").toAbsolutePath();
  static final String STANDALONE_NAME = NAME + "-" + StandaloneArchive.PLATFORM;
  static final Path STANDALONE = ARCHIVE.resolveSibling(STANDALONE_NAME + ".tar.gz");

  /** Most users have the standalone archive, but not every JDK can make it. */
  private static final String TESTED =
      "standalone".equals(System.getProperty("swiftmark.archive")) && Files.exists(STANDALONE)
          ? STANDALONE_NAME
          : NAME;

  private static final Path UNPACKED = ARCHIVE.resolveSibling("unpacked");
  static final Path LAUNCHER = UNPACKED.resolve(TESTED).resolve("bin/swiftmark");

  private static final TestUser USER;

  static {
    try {
      FileUtils.deleteDirectory(UNPACKED.toFile());
      USER = TestUser.in(UNPACKED.resolve("user"));
      new Swiftmark(UNPACKED, USER.environment())
          .shell("tar -xzf ../" + TESTED + ".tar.gz && swiftmark --version");
    } catch (Exception failure) {
      throw new IllegalStateException(failure);
    }
  }

  /** What a command printed, with the lines as they came. */
  record Outcome(int status, String printed, String said) {
    String stdout() {
      return printed.matches("(?s)[{\\[<].*") ? printed : Unfolding.of(printed);
    }

    String stderr() {
      return Unfolding.of(said);
    }

    Outcome expect(int expected) {
      assertThat(status)
          .as("%s%n%s", said, printed.substring(Math.max(0, printed.length() - 2000)))
          .isEqualTo(expected);
      assertThat(said).doesNotContain("\tat ");
      return this;
    }

    List<Result> results() {
      return run().results();
    }

    Run run() {
      return JsonMapper.shared().readValue(printed, Run.class);
    }

    /** One for each cell. */
    List<Result> results(String benchmark, String metric) {
      List<Result> found =
          results().stream()
              .filter(
                  each -> each.benchmark().equals(benchmark) && each.metric().id().equals(metric))
              .toList();
      assertThat(found).as(benchmark + ":" + metric).isNotEmpty();
      return found;
    }

    List<Double> scores(String benchmark, String metric) {
      return results(benchmark, metric).stream().map(Result::score).toList();
    }
  }

  record Started(Process process, Path stdout, Path stderr) {
    Outcome await() throws Exception {
      boolean ended = process.waitFor(10, TimeUnit.MINUTES);
      process.destroyForcibly();
      assertThat(ended).as("it ends").isTrue();
      return new Outcome(process.exitValue(), Files.readString(stdout), Files.readString(stderr));
    }
  }

  static Swiftmark in(Path folder) {
    USER.needsDebiansArchive();
    return new Swiftmark(folder, USER.environment());
  }

  Swiftmark with(String variable, Object value) {
    var more = new HashMap<>(environment);
    more.put(variable, value.toString());
    return new Swiftmark(folder, more);
  }

  Swiftmark withFirstOnPath(Path programs) {
    return with("PATH", programs + ":" + environment.get("PATH"));
  }

  Swiftmark servedBy(LoopbackMirror mirror) {
    var more = new HashMap<>(environment);
    more.putAll(mirror.environment());
    return new Swiftmark(folder, more);
  }

  /** With a home of its own, so that no stand-in is left in the one that tests share. */
  Swiftmark using(LoopbackMirror mirror) {
    return servedBy(mirror)
        .with("SWIFTMARK_HOME", folder.resolve("home"))
        .with("HOME", folder)
        .with("SWIFTLY_TOOLCHAINS_DIR", folder.resolve("swiftly"));
  }

  Swiftmark write(String name, String text) throws IOException {
    FileUtils.write(folder.resolve(name).toFile(), text, UTF_8);
    return this;
  }

  /** A script for the test's own needs, which must succeed. */
  void shell(String script) throws Exception {
    script(script).expect(0);
  }

  void needsUserNamespaces() throws Exception {
    Needs.that(script("unshare -rm true").status() == 0, "This user cannot create namespaces.");
  }

  /** As a user types it, with swiftmark on PATH. */
  Outcome script(String script) throws Exception {
    return startScript(script).await();
  }

  Started startScript(String script) throws IOException {
    return withFirstOnPath(LAUNCHER.getParent()).start(Command.of("bash", "-c", script));
  }

  /** The line is split at spaces; further words are taken whole. */
  Started start(String line, Object... more) throws IOException {
    return start(Command.of(LAUNCHER, List.of(line.split(" "))).with(more));
  }

  private Started start(Command command) throws IOException {
    Path stdout = Files.createTempFile(UNPACKED, "out", "");
    Path stderr = Files.createTempFile(UNPACKED, "err", "");
    var builder = new ProcessBuilder(command.words());
    builder.environment().clear();
    builder.environment().putAll(environment);
    return new Started(
        builder
            .directory(folder.toFile())
            .redirectOutput(stdout.toFile())
            .redirectError(stderr.toFile())
            .start(),
        stdout,
        stderr);
  }

  Outcome run(String line, Object... more) throws Exception {
    return start(line, more).await();
  }

  /** On sid and one target, as JSON. */
  Outcome measure(String line, Object... more) throws Exception {
    return run("run --format json --toolchain debian:sid --target linux-dynamic " + line, more);
  }

  /** On both toolchains and the three Linux targets, as JSON. */
  Outcome measureEverywhere(String line) throws Exception {
    return run(
        "run --format json --toolchain "
            + BOTH
            + " --target linux-dynamic,linux-static-stdlib,linux-static "
            + line);
  }

  /** The option for the default metrics but those, and but the instructions, which are slow. */
  static String metricsBut(Metric... others) {
    return Metric.usual().stream()
        .filter(metric -> metric != Metric.INSTRUCTIONS && !List.of(others).contains(metric))
        .map(Metric::id)
        .collect(Collectors.joining(",", " --metric ", ""));
  }

  static void waitUntil(Callable<Boolean> condition) throws Exception {
    for (int tries = 0; tries < 6000 && !condition.call(); tries++) Thread.sleep(20);
    assertThat(condition.call()).isTrue();
  }
}

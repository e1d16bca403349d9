package dev.swiftmark.harness.endtoend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.speed.LoopbackMirror;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.LocalHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import tools.jackson.databind.json.JsonMapper;

/** The shipped launcher, called from a folder outside the checkout. */
record Swiftmark(Path folder, Map<String, String> environment) {
  static final List<String> TOOLCHAINS = List.of("debian:sid", "debian:trixie");
  static final String BOTH = String.join(",", TOOLCHAINS);
  private static final Path LAUNCHER = Path.of("../scripts/swiftmark").toAbsolutePath();

  record Outcome(int status, String stdout, String stderr) {
    Outcome expect(int expected) {
      assertThat(status).as(stderr).isEqualTo(expected);
      assertThat(stderr).doesNotContain("\tat ");
      return this;
    }

    List<Result> results() {
      return run().results();
    }

    Run run() {
      return JsonMapper.shared().readValue(stdout, Run.class);
    }

    /** One for each cell. */
    List<Result> results(String benchmark, String metric) {
      List<Result> found =
          results().stream()
              .filter(each -> each.benchmark().equals(benchmark) && each.metric().equals(metric))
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
    return new Swiftmark(folder, Map.of());
  }

  Swiftmark with(String variable, Object value) {
    var more = new HashMap<>(environment);
    more.put(variable, value.toString());
    return new Swiftmark(folder, more);
  }

  /** With a home of its own, and none of the toolchains that this machine's swiftly has. */
  Swiftmark using(LoopbackMirror mirror) {
    var more = new HashMap<>(environment);
    more.putAll(mirror.environment());
    return new Swiftmark(folder, more)
        .with("SWIFTMARK_HOME", folder.resolve("home"))
        .with("HOME", folder)
        .with("XDG_DATA_HOME", "")
        .with("SWIFTLY_TOOLCHAINS_DIR", folder.resolve("swiftly"));
  }

  Swiftmark write(String name, String text) throws IOException {
    FileUtils.write(folder.resolve(name).toFile(), text, UTF_8);
    return this;
  }

  /** In the folder, with a name for git to commit under. */
  void shell(String script) throws IOException {
    var identity =
        Map.of(
            "GIT_AUTHOR_NAME", "test", "GIT_COMMITTER_NAME", "test", "EMAIL", "test@example.com");
    var outcome =
        new LocalHost(Console.silent())
            .run(
                Command.of("sh", "-c", script)
                    .withEnvironment(identity)
                    .inheriting("PATH")
                    .in(folder));
    assertThat(outcome.succeeded()).as(outcome.complaint()).isTrue();
  }

  /** The line is split at spaces; further words are taken whole. */
  Started start(String line, Object... more) throws IOException {
    Path stdout = Files.createTempFile(folder, ".out", "");
    Path stderr = Files.createTempFile(folder, ".err", "");
    var builder =
        new ProcessBuilder(Command.of(LAUNCHER, List.of(line.split(" "))).with(more).words());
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

  static void waitUntil(Callable<Boolean> condition) throws Exception {
    for (int tries = 0; tries < 6000 && !condition.call(); tries++) Thread.sleep(20);
    assertThat(condition.call()).isTrue();
  }
}

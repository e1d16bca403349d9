package dev.swiftmark.endtoend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.speed.Tarball;
import dev.swiftmark.targets.Status;
import dev.swiftmark.testing.Needs;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.SearchPath;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.Deflater;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Against a Podman service of the test's own, with images that are imported and never pulled. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ContainerIT {
  private static final String EMPTY = "localhost/swiftmark-empty:1";
  private static final String WITH_SWIFT = "localhost/swiftmark-swift:1";

  private Path folder;
  private Process service;
  private Path sid;
  private Swiftmark swiftmark;

  @BeforeAll
  void start(@TempDir Path shared) throws Exception {
    Needs.programs("podman", "runc");
    folder = shared;
    Swiftmark.in(folder).needsUserNamespaces();
    sid = StandIns.installSid(Swiftmark.in(folder));
    // A sandbox may forbid raising limits, as Podman otherwise does.
    Files.writeString(
        folder.resolve("containers.conf"),
        """
        [containers]
        default_ulimits = ["nofile=1024:1024", "nproc=1024:1024"]
        [engine]
        runtime = "runc"
        """);
    Needs.that(
        podman("info").redirectOutput(Redirect.DISCARD).start().waitFor() == 0,
        "Podman is installed, but `podman info` fails.");
    Path socket = folder.resolve("podman.sock");
    service =
        podman("system", "service", "--time", "0", "unix://" + socket)
            .redirectOutput(folder.resolve("service.log").toFile())
            .start();
    Swiftmark.waitUntil(() -> Files.exists(socket));
    swiftmark = Swiftmark.in(folder).with("DOCKER_HOST", "unix://" + socket);
    try (var image = new Tarball(folder.resolve("empty.tar.gz"), ".", Deflater.NO_COMPRESSION)) {
      image.script("nothing", "");
    }
    output("import", folder.resolve("empty.tar.gz"), EMPTY);
  }

  @AfterAll
  void stop() throws Exception {
    if (service == null) return;
    output("rm", "--all", "--force", "--time", "0");
    service.destroy();
    service.waitFor();
    output("rmi", "--all", "--force");
  }

  @Test
  void anEmptyImageRunsStaticAndDynamicProgramsInOneContainer() throws Exception {
    var run =
        swiftmark
            .measure(
                "arc/cycle --target linux-static --metric launch,leaks,instructions --runner"
                    + " container:"
                    + EMPTY)
            .expect(0);

    assertThat(run.results()).hasSize(6).allMatch(Result::measured);
    assertThat(run.scores("arc/cycle", "leaks")).containsOnly(2000.0);
    assertThat(run.stderr()).containsOnlyOnce("Starting a container");
    assertThat(run.run().machines().get(1).os()).startsWith(EMPTY);
    assertThat(output("ps", "--all", "--quiet")).isEmpty();
  }

  @Test
  void inputDataAndVariablesAreCopiedIn() throws Exception {
    var run =
        ProgramsIT.withAReader(swiftmark)
            .measure("reader.swift --metric allocations --runner container:" + EMPTY)
            .expect(0);

    ProgramsIT.assertThatItRead(500, run);
  }

  @Test
  void theProgramIsInsideAndAKillLeavesNoContainer() throws Exception {
    swiftmark.write(
        "inside.swift",
        "import Glibc\nif access(\"/nothing\", F_OK) != 0 { exit(9) }\nsleep(60)\n");
    var started =
        swiftmark.start(
            "run inside.swift --toolchain debian:sid --target linux-static --metric wall --runner"
                + " container:"
                + EMPTY);
    Swiftmark.waitUntil(
        () ->
            ProcessHandle.allProcesses()
                .anyMatch(
                    each ->
                        each.info().commandLine().orElse("").contains("sampler -o stdout 30000")));
    assertThat(output("ps", "--quiet")).isNotEmpty();

    started.process().destroyForcibly();

    Swiftmark.waitUntil(() -> output("ps", "--all", "--quiet").isEmpty());
  }

  @Test
  void anImagesToolchainBuildsAndRunsThere() throws Exception {
    Needs.slowTestsAskedFor();
    Path file = folder.resolve("swift.tar.gz");
    try (var image = new Tarball(file, ".", Deflater.NO_COMPRESSION)) {
      // At the path that is written into its tools. The test then finds nothing there by chance,
      // since the harness asks the container alone.
      image.copy(sid.toString(), sid, StandIns.NEEDED.and(name -> !name.contains("/embedded/")));
      for (String tool : List.of("cat", "test"))
        image.copy("usr/bin/" + tool, SearchPath.find(tool).orElseThrow(), name -> true);
      image
          .link("lib", sid + "/usr/lib")
          .link("lib64", sid + "/usr/lib64")
          .link("usr/lib", sid + "/usr/lib");
      image.link("usr/bin/swiftc", sid + "/usr/libexec/swift/bin/swiftc").script("tmp/.keep", "");
    }
    output("import", "--change", "ENV SDKROOT=" + sid, file, WITH_SWIFT);
    Files.delete(file);

    var run =
        swiftmark
            .run(
                "run arc/cycle --format json --metric wall,size-deployed,leaks --target"
                    + " linux-dynamic,linux-static --toolchain image:"
                    + WITH_SWIFT)
            .expect(0);

    assertThat(run.results())
        .allMatch(Result::measured)
        .extracting(Result::runner)
        .containsOnly("container:" + WITH_SWIFT);
    assertThat(run.scores("arc/cycle", "leaks")).containsOnly(2000.0);
    assertThat(run.results("arc/cycle", "size-deployed").get(0).details())
        .containsKey("libswiftCore.so");
    assertThat(run.stderr()).containsOnlyOnce("Starting a container");

    String shown =
        Manual.blocksOf("docs/targets.md", "sh")
            .get(1)
            .replace("alpine", EMPTY)
            .replace("swift:6.2", WITH_SWIFT);
    var typed =
        swiftmark
            .write("my.swift", "print(1)")
            .write(".swift-version", "debian:sid")
            .script("set -e\n" + shown.replace("my.swift", "my.swift --metric launch"))
            .expect(0);
    assertThat(typed.stdout()).contains(EMPTY, WITH_SWIFT).doesNotContain("unsupported");
  }

  @Test
  void withNoEngineTheCellIsUnsupportedAndStillHasASize() throws Exception {
    var run =
        swiftmark
            .with("DOCKER_HOST", "unix://" + folder.resolve("absent.sock"))
            .measure("arc/cycle --metric size,wall --runner container:" + EMPTY)
            .expect(0);

    assertThat(run.results())
        .extracting(Result::status)
        .containsExactly(Status.UNSUPPORTED, Status.OK);
    assertThat(run.results().get(0).reason())
        .contains("No container engine answers at DOCKER_HOST");
    assertThat(
            swiftmark
                .with("DOCKER_HOST", "unix://" + folder.resolve("absent.sock"))
                .measure("arc/cycle --metric size --toolchain image:" + WITH_SWIFT)
                .expect(0)
                .results())
        .extracting(Result::status)
        .containsExactly(Status.OK, Status.UNSUPPORTED);
  }

  @Test
  void aServerThatIsNoEngineIsNotReplacedByAnother() throws Exception {
    try (var server = StandIns.mirrorIn(folder.resolve("site"))) {
      String address = server.address(folder.resolve("site")).replaceFirst("http(.*)/", "tcp$1");

      var run =
          swiftmark
              .with("DOCKER_HOST", address)
              .measure("arc/cycle --metric size,wall --runner container:" + EMPTY)
              .expect(0);

      assertThat(run.results().get(0).reason())
          .contains("No container engine answers at DOCKER_HOST", "404");
    }
  }

  private ProcessBuilder podman(Object... words) {
    Command command =
        Command.of(
            "podman",
            "--root",
            folder.resolve("store"),
            "--runroot",
            folder.resolve("run"),
            "--tmpdir",
            folder.resolve("state"),
            "--storage-driver",
            "vfs");
    var builder = new ProcessBuilder(command.with(words).words()).redirectErrorStream(true);
    builder.environment().put("CONTAINERS_CONF", folder.resolve("containers.conf").toString());
    return builder;
  }

  private String output(Object... words) throws Exception {
    Process process = podman(words).start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    assertThat(process.waitFor()).as(printed).isZero();
    return printed;
  }
}

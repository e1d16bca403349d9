package dev.swiftmark.targets.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.testing.Needs;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.LocalHost;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The real sampler, as the system's C compiler builds it, with reader.c as its program. */
@EnabledOnOs(OS.LINUX)
@Timeout(60)
class SamplerTest {
  private static final LocalHost HOST = new LocalHost(Console.silent());
  private static final Sampler.Batch WATCHING = Sampler.Batch.watchingFiles("here");
  private static final Sampler.Batch ONCE = Sampler.Batch.once("here");

  @TempDir static Path programs;
  @TempDir Path folder;

  @BeforeAll
  static void compile() throws IOException {
    Needs.program("cc");
    Needs.that(
        Files.exists(Path.of("/usr/include/stdio.h")), "The C library's headers are absent.");
    cc("src/main/resources/dev/swiftmark/targets/support/sampler.c", "sampler");
    cc("src/test/resources/dev/swiftmark/targets/run/reader.c", "reader", "-static", "-pthread");
  }

  private static void cc(String source, String product, String... flags) throws IOException {
    Path cc = Needs.program("cc");
    Completed compiled =
        HOST.run(
            Command.of(cc, source, List.of(flags), "-o", programs.resolve(product))
                .inheriting("PATH"));
    assertThat(compiled.succeeded()).as(compiled.complaint()).isTrue();
  }

  @BeforeEach
  void resolveLinks() throws IOException {
    folder = folder.toRealPath();
  }

  private static Command reader(String arguments) {
    return Command.of(programs.resolve("reader"), List.of(arguments.split(" ")));
  }

  private Execution run(Command program, Sampler.Batch batch, Duration timeout) throws IOException {
    return new Sampler(HOST, programs.resolve("sampler"), LocalRunner.LINUX, timeout)
        .run(program.in(folder), batch)
        .get(0);
  }

  private Execution run(Command program, Sampler.Batch batch) throws IOException {
    return run(program, batch, Duration.ofSeconds(30));
  }

  private List<Path> paths(String names) {
    return List.of(names.split(" ")).stream().map(folder::resolve).toList();
  }

  @Test
  void listsWhatAStaticProgramItsThreadAndItsChildRead() throws IOException {
    Files.createDirectory(folder.resolve("folder"));
    for (Path file :
        paths("data written updated named folder/relative folder/by-thread folder/by-child"))
      Files.createFile(file);
    Files.createSymbolicLink(folder.resolve("link"), Path.of("data"));

    Execution run = run(reader("opens"), WATCHING);

    assertThat(run.filesRead().orElseThrow())
        .containsAll(
            paths("data folder folder/by-child folder/by-thread folder/relative link updated"))
        .doesNotContainAnyElementsOf(paths("written"));
    assertThat(run.reports()).isEmpty();
    assertThat(run.alone()).isFalse();
  }

  @Test
  void listsWhatIsExecutedWithItsLoaderAndLibraries() throws IOException {
    Path script = Files.writeString(folder.resolve("script"), "#!" + programs.resolve("reader"));
    Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));

    List<Path> files =
        run(Command.of("/bin/sh", "-c", "./script"), WATCHING).filesRead().orElseThrow();

    assertThat(files)
        .contains(script, programs.resolve("reader").toRealPath())
        .doesNotContain(Path.of("/bin/sh").toRealPath())
        .anyMatch(file -> file.getFileName().toString().startsWith("ld-"))
        .anyMatch(file -> file.getFileName().toString().matches("libc[.-].*"));
  }

  @Test
  void listsWhatIsAskedAboutOrMissedAndNoFolderOnTheWay() throws IOException {
    Files.writeString(Files.createDirectory(folder.resolve("folder")).resolve("sized"), "bytes");

    List<Path> files =
        run(
                Command.of(
                    "/bin/sh",
                    "-c",
                    "test -d folder; test -s folder/sized; test -r optional; true <absent; true"),
                WATCHING)
            .filesRead()
            .orElseThrow();

    assertThat(files)
        .filteredOn(file -> file.startsWith(folder))
        .isEqualTo(paths("absent folder/sized optional"));
  }

  @Test
  void readingNothingDiffersFromNotBeingWatched() throws IOException {
    Execution watched = run(reader("exit 0"), WATCHING);
    Execution plain = run(reader("exit 0"), ONCE);

    assertThat(watched.filesRead()).contains(List.of());
    assertThat(plain.filesRead()).isEmpty();
    assertThat(watched.alone()).isEqualTo(plain.alone()).isTrue();
  }

  @Test
  void aLongPathKeepsEveryByte() throws IOException {
    Path nested = folder.resolve(("n".repeat(200) + "/").repeat(10));

    assertThat(run(reader("nest 10"), WATCHING).filesRead())
        .contains(List.of(Path.of(URI.create(nested.toUri() + "a%0A%09%25%FF%20b"))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"nest 25", "many 10001"})
  void aListThatWouldBeCutShortIsUnknown(String arguments) throws IOException {
    assertThat(run(reader(arguments), WATCHING).filesRead()).isEmpty();
  }

  @Test
  void signalsAreCaughtAndStopAndContinueAChild() throws IOException {
    assertThat(run(reader("signals"), WATCHING).filesRead()).contains(List.of());
  }

  @ParameterizedTest
  @ValueSource(strings = {"trace", "epoll"})
  void aProgramThatTheWatchDisturbsStillSucceeds(String arguments) throws IOException {
    assertThat(run(reader(arguments), WATCHING).filesRead().orElse(List.of())).isEmpty();
  }

  @Test
  void aRefusedWatchAsksForAPlainRunAndStartsNothing() throws IOException {
    // The outer sampler already traces the inner one's child, so the system refuses a second
    // tracer.
    Command inner =
        Command.of(
            programs.resolve("sampler"),
            List.of("9000 0 1 free same stderr watch reader".split(" ")),
            reader("fail-once").words());
    run(Command.of("/bin/sh", "-c", "\"$@\" >records", "sh", inner.words()), WATCHING);

    List<Report> records =
        Files.readAllLines(folder.resolve("records")).stream()
            .flatMap(line -> Report.parse(line).stream())
            .toList();
    assertThat(FileWatch.of(records)).isEqualTo(new FileWatch(Optional.empty(), true));
    assertThat(folder.resolve("failed")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "exit 3, exited with status 3",
    "raise 5, crashed with signal 5",
    "raise 9, crashed with signal 9",
    "raise 11, crashed with signal 11",
    "fail-once, exited with status 1"
  })
  void aFailureIsTheProgramsOwn(String arguments, String reason) {
    assertThatThrownBy(() -> run(reader(arguments), WATCHING))
        .isInstanceOfSatisfying(
            NotMeasured.class, failed -> assertThat(failed.reason()).contains(reason));
  }

  @Test
  void aStackTraceDoesNotPushTheMessageOutOfTheReason() {
    String frames =
        "0    libswiftCore.so    0x00007f0000000001 <unavailable> + 1\n"
            + "1                       0x0000550000000002 main + 53\n".repeat(20);
    String stderr = "Fatal error: Oops\nCurrent stack trace:\n" + frames;
    Command program = Command.of("/bin/sh", "-c", "printf %s \"$0\" >&2; exit 1", stderr);

    assertThatThrownBy(() -> run(program, WATCHING))
        .isInstanceOfSatisfying(
            NotMeasured.class,
            failed -> assertThat(failed.reason()).endsWith("standard error:\nFatal error: Oops"));
  }

  private Path strayProcess() throws IOException {
    return Path.of("/proc", Files.readString(folder.resolve("stray")));
  }

  @Test
  void nothingOutlivesTheProgram() throws IOException {
    assertThat(run(reader("stray 0"), WATCHING).filesRead()).isPresent();
    assertThat(strayProcess()).doesNotExist();
  }

  @Test
  void nothingOutlivesATimeout() throws IOException {
    assertThatThrownBy(() -> run(reader("stray 1"), WATCHING, Duration.ofSeconds(1)))
        .isInstanceOfSatisfying(
            NotMeasured.class,
            failed -> assertThat(failed.reason()).contains("still running after 1 s"));
    assertThat(strayProcess()).doesNotExist();
  }
}

package dev.swiftmark.harness.measure;

import static dev.swiftmark.harness.fake.Launch.Purpose.COUNT;
import static dev.swiftmark.harness.fake.Launch.Purpose.FORK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.harness.fake.FakeMachine;
import dev.swiftmark.harness.fake.FakeProgram;
import dev.swiftmark.harness.fake.Launch;
import dev.swiftmark.harness.fake.OnAFakeMachine;
import dev.swiftmark.harness.jobs.Workspace;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Json;
import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Runs;
import dev.swiftmark.toolchains.base.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** No run here discards its journal, so each is like one that was killed before it was stored. */
class JournalTest extends OnAFakeMachine {
  private static Journal open(Path folder) throws IOException {
    return Journal.in(folder, since -> true, Console.silent());
  }

  private List<Result> run(String metrics, FakeProgram... programs) throws IOException {
    Workspace workspace = machine.newCommand();
    var plan = workspace.plan(machine.settings(metrics, programs).request());
    try (Journal journal = open(folder)) {
      var session = new Session(plan, Runs.MACHINE, workspace.equipment(), journal);
      session.run();
      return session.results(Cell.Role.MEASURED);
    }
  }

  private List<FakeProgram> launched() {
    return machine.launches().stream().map(Launch::program).distinct().toList();
  }

  @Test
  void finishedWorkIsTakenUpWithNoLaunch() throws IOException {
    FakeProgram[] programs = {machine.program("plain"), machine.program("blocks", "a", "b")};
    List<Result> first = run("launch,wall,time,allocations", programs);

    List<Result> second = run("launch,wall,time,allocations", programs);

    assertThat(machine.launches()).isEmpty();
    assertThat(first).filteredOn(Result::measured).hasSize(8);
    assertThat(Json.write(second, 1)).isEqualTo(Json.write(first, 1));
    assertThat(second.stream().map(Result::series).toList())
        .isEqualTo(first.stream().map(Result::series).toList());
  }

  @Test
  void onlyAChangedProgramIsMeasuredAgain() throws IOException {
    var kept = machine.program("kept");
    run("wall,allocations", machine.program("edited"), kept);

    var edited = machine.program("edited").allocating(launch -> 7);
    List<Result> results = run("wall,allocations", edited, kept);

    assertThat(launched()).containsExactly(edited);
    assertThat(machine.launches(FORK)).isNotEmpty();
    assertThat(results.get(1).value()).isEqualTo(7);
  }

  @Test
  void onlyAProgramWhoseDataChangedIsMeasuredAgain() throws IOException {
    var reader = machine.program("reader").reading(machine.write("words.txt", "few"));
    var other = machine.program("other").reading(machine.write("other.txt", "few"));
    run("wall,allocations", reader, other);

    machine.write("words.txt", "many more");
    run("wall,allocations", reader, other);

    assertThat(launched()).containsExactly(reader);
    assertThat(machine.launches()).extracting(Launch::purpose).contains(COUNT, FORK);
  }

  @Test
  void aFailureIsTriedAgain() throws IOException {
    var program = machine.program("p").crashing(launch -> launch.purpose() == FORK);
    assertThat(run("wall", program)).allMatch(Result::failed);

    assertThat(run("wall", program.crashing(launch -> false))).allMatch(Result::measured);
  }

  @Test
  void aTornLastLineIsIgnoredAndSpoilsNoLaterOne() throws IOException {
    var program = machine.program("p");
    run("wall,allocations", program);
    Path file = folder.resolve("journal");
    String lines = Files.readString(file);
    Files.writeString(file, lines.substring(0, lines.length() - 30));

    assertThat(run("wall,allocations", program)).hasSize(2).allMatch(Result::measured);
    assertThat(machine.launches()).extracting(Launch::purpose).contains(FORK).doesNotContain(COUNT);

    run("wall,allocations", program);
    assertThat(machine.launches()).isEmpty();
  }

  @Test
  void aRoundOfTimingsIsTakenUpWholeOrNotAtAll() throws IOException {
    var program = machine.program("p", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9");
    // Eight blocks make the first round. At the very last fork, one of the other two is finished.
    machine.killAt(launch -> machine.launches(FORK).size() == 10 * 8 - 1);
    assertThatThrownBy(() -> run("time", program)).isInstanceOf(FakeMachine.Killed.class);

    assertThat(run("time", program)).hasSize(10).allMatch(Result::measured);

    assertThat(machine.launches(FORK))
        .hasSize(2 * 8)
        .extracting(Launch::block)
        .containsOnly("8", "9");
  }

  @Test
  void figuresOfMoreThanADayAgoAreNotTakenUp() throws IOException {
    var program = machine.program("p");
    run("allocations", program);
    Files.setLastModifiedTime(
        folder.resolve("begun"), FileTime.from(Instant.now().minus(Duration.ofHours(25))));

    run("allocations", program);

    assertThat(machine.launches(COUNT)).isNotEmpty();
  }

  /** A file's lock is the whole process's, so only another process can be refused it. */
  static final class SecondProcess {
    static final int GOT_NONE = 7;

    public static void main(String[] arguments) throws IOException {
      Journal journal = Journal.in(Path.of(arguments[0]), since -> true, Console.silent());
      System.exit(journal == Journal.NONE ? GOT_NONE : 0);
    }
  }

  @Test
  void aSecondProcessGetsNoJournal() throws Exception {
    try (Journal first = open(folder)) {
      Process second =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-cp",
                  System.getProperty("java.class.path"),
                  SecondProcess.class.getName(),
                  folder.toString())
              .start();

      assertThat(first).isNotSameAs(Journal.NONE);
      assertThat(second.waitFor()).isEqualTo(SecondProcess.GOT_NONE);
    }
  }
}

package dev.swiftmark.targets.valgrind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.run.Block;
import dev.swiftmark.targets.run.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValgrindRunTest {
  private static final Report START = new Report("valgrind", List.of(7L, 101L), "glibc 2.36");
  private static final String BEFORE_MAIN = "events: Ir\nfl=???\nfn=malloc\n0 40\nsummary: 40\n";

  @TempDir Path folder;

  private ValgrindRun program(String whole) throws IOException {
    Files.writeString(folder.resolve("7"), whole);
    Files.writeString(folder.resolve("8"), BEFORE_MAIN);
    return new ValgrindRun(List.of(START, new Report("before-main", List.of(8L), "")), folder);
  }

  @Test
  void aProgramsCountLeavesOutItsStartUpAndWhatMeasuresIt() throws IOException {
    ValgrindRun run =
        program(
            """
            events: Ir
            fn=main
            3 500
            4 20
            fn=malloc
            0 100
            fn=swiftmark_spin
            0 101
            summary: 721
            """);

    assertThat(run.fromMainToExit().total()).isEqualTo(580);
  }

  @ParameterizedTest
  @CsvSource({
    "'fn=swiftmark_spin|0 100|summary: 100', for a loop of 101 instructions it gave 100",
    "'fn=swiftmark_spin|0 101', cut short",
    "'fn=(3)|0 101|summary: 101', garbled",
    "'fn=main|0 many|summary: 1', garbled"
  })
  void aCountThatIsWrongOrDamagedIsNoFigure(String lines, String reason) {
    assertThatThrownBy(() -> program(lines.replace('|', '\n')).fromMainToExit())
        .isInstanceOf(NotMeasured.class)
        .hasMessageContaining(reason);
  }

  @Test
  void aBlockLosesTheEndsOfItsLoopAndKeepsWhatHappensNowAndThen() throws IOException {
    String head = "positions: instr\nevents: Ir\nsummary: 0\nfn=(1) ";
    Files.writeString(folder.resolve("9.1"), head + "swift_stdlib_random\n0x10 5000\ntotals: 1\n");
    Files.writeString(
        folder.resolve("9.2"),
        head + "main\n0x10 1\n+4 1\nfn=(2) swiftmark_spin\n0x90 101\ntotals: 1\n");
    Files.writeString(
        folder.resolve("9.3"),
        head
            + "main\n0x10 1\n+4 9\ncfn=(2) grow\ncalls=1 0x80\n* 30\nfn=(2)\n0x80 30\ntotals: 1\n");
    var run =
        new ValgrindRun(
            List.of(
                START,
                new Report("counted-batch", List.of(5L, 1L, 9L, 2L), ""),
                new Report("counted-batch", List.of(5L, 10L, 9L, 3L), ""),
                new Report("counted", List.of(5L), "")),
            folder);

    CountedBlock block =
        run.counted(new Block(5, "b", null, 0, 0, List.of(), 1, List.of())).orElseThrow();

    assertThat(block.inFirst(1).total()).isEqualTo(1);
    assertThat(block.inFirst(10).total()).isEqualTo(40);
    assertThat(block.canVary()).isTrue();
    assertThat(run.counted(new Block(6, "other", null, 0, 0, List.of(), 1, List.of()))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "clock_gettime@@GLIBC_2.17, true",
    "__clock_gettime, true",
    "pthread_create@@GLIBC_2.34, true",
    "arc4random_buf, true",
    "malloc, false",
    "$s4main4timeSiyF, false"
  })
  void onlySomeFunctionsLetACountVary(String function, boolean canVary) {
    assertThat(new Executed(Map.of(function, 1L)).canVary()).isEqualTo(canVary);
  }
}

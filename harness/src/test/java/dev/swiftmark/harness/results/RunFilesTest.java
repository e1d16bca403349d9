package dev.swiftmark.harness.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.NotEmpty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class RunFilesTest {
  @TempDir Path folder;

  private static Run readBack(String json) throws IOException {
    Path file = Files.writeString(Files.createTempFile("run", ".json"), json);
    try {
      return RunFiles.read(file);
    } finally {
      Files.delete(file);
    }
  }

  @Property(seed = "1", tries = 100)
  void aRunComesBackAsItWas(
      @ForAll @NotEmpty String name, @ForAll @DoubleRange(min = 0, max = 1e15) double score)
      throws IOException {
    Run run =
        Runs.of(
            Runs.timing(name, "t", score, 1, 2, 3, 4),
            Runs.result(name, "t", "size", "B", 0, List.of()));

    assertThat(readBack(RunFiles.toJson(run))).isEqualTo(run);
  }

  @Property(seed = "1", tries = 150)
  void aFileThatIsCutShortIsRefused(@ForAll @DoubleRange(min = 0, max = 0.99) double share) {
    String json = RunFiles.toJson(Runs.of(Runs.timing("a", "t", 1, 2, 3, 4, 5)));

    assertThatThrownBy(() -> readBack(json.substring(0, (int) (share * json.length()))))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("run file");
  }

  @Test
  void aNewerSchemaIsRefusedByName() {
    assertThatThrownBy(() -> readBack("{\"results\": 5, \"schema\": 2}"))
        .hasMessageContainingAll("schema 2", "Upgrade");
  }

  @Test
  void aMissingScoreIsNeverZero() {
    String json = RunFiles.toJson(Runs.of(Runs.result("a", "t", "size", "B", 7, List.of())));

    assertThatThrownBy(() -> readBack(json.replace("\"score\":7.0,", "")))
        .hasMessageContaining("needs a score");
  }

  @Test
  void runsStoredAtOnceAllSurvive() throws IOException {
    var files = new RunFiles(folder);
    Callable<Path> store = () -> files.store(Runs.of());

    List<Path> stored = Threads.all(12, Collections.nCopies(12, store));

    assertThat(files.list()).hasSize(12).containsExactlyInAnyOrderElementsOf(stored);
    assertThat(folder.toFile().list()).hasSize(12);
  }

  @Test
  void theRunsInThisRepositoryOpen() throws IOException {
    List<Path> stored = new RunFiles(Path.of("../results")).list();

    assertThat(stored).isNotEmpty();
    for (Path file : stored) assertThat(RunFiles.read(file).results()).isNotEmpty();
  }

  @Test
  void aFileOpensAfterAToolHasPutAPointInItsWholeNumbers() throws IOException {
    Run run = Runs.of(Runs.count("a", "retains", 7));

    assertThat(readBack(RunFiles.toJson(run).replaceAll("(:\\d),", "$1.0,"))).isEqualTo(run);
  }

  @Test
  void aMethodIsTheSameBeforeAndAfterItIsStored() {
    var method = new Method("warm; spawn to exit", "wasmkit 0.2");

    assertThat(Method.of(method.toString()))
        .isEqualTo(method)
        .hasToString("warm; spawn to exit; wasmkit 0.2");
  }

  @Test
  void theReleasedRunsOpenWhole() throws IOException {
    List<Path> released = new RunFiles(Path.of("../results")).list();

    assertThat(released).isNotEmpty();
    for (Path file : released)
      assertThat(
              JsonMapper.shared()
                  .readTree(RunFiles.toJson(RunFiles.read(file)))
                  .equals(JsonMapper.shared().readTree(file)))
          .as(file.toString())
          .isTrue();
  }
}

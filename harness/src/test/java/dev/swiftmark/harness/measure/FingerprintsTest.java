package dev.swiftmark.harness.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.fake.OnAFakeMachine;
import dev.swiftmark.harness.jobs.Workspace;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Given;
import dev.swiftmark.harness.results.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FingerprintsTest extends OnAFakeMachine {
  private static final String RUNTIME = "../toolchains/usual/lib/swift/libswiftCore.so";

  /** Hashes a run in a checkout, in which the files that are named differ from the usual ones. */
  private Result.Ran ranIn(String checkout, String... changed) throws IOException {
    Workspace workspace = machine.newCommand();
    Cell cell =
        workspace.plan(machine.settings("wall", machine.program("p")).request()).cells().get(0);
    Path runtime = Files.createDirectories(cell.toolchain().resources()).resolve("libswiftCore.so");
    Files.writeString(runtime, "usual");
    Path root = Files.createDirectories(folder.resolve(checkout));
    Files.createDirectories(root.resolve("inputs"));
    for (String name : List.of("main", "words.txt", "libown.so.1"))
      Files.writeString(root.resolve(name), "usual");
    for (String name : changed) Files.writeString(root.resolve(name), "other");
    List<Path> read =
        Stream.of("words.txt", "libown.so.1", "inputs", "gone.tmp", runtime.toString())
            .map(root::resolve)
            .toList();
    return new Fingerprints(workspace.home())
        .of(cell.runningIn(root), root.resolve("main"), read, Given.NOTHING);
  }

  @ParameterizedTest
  @ValueSource(strings = {"elsewhere/with a longer path", "home/scratch/1/tree"})
  void noHashMovesWithTheCheckoutsPath(String checkout) throws IOException {
    assertThat(ranIn(checkout)).isEqualTo(ranIn("a"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"words.txt", "inputs/new.txt", "libown.so.1"})
  void onlyTheDataHashMovesWithWhatItReadOfTheUsers(String file) throws IOException {
    assertOnlyDiffersIn("data", ranIn("b", file));
  }

  @Test
  void theProgramAndTheRuntimeHaveHashesOfTheirOwn() throws IOException {
    assertOnlyDiffersIn("program", ranIn("b", "main"));
    assertOnlyDiffersIn("libraries", ranIn("c", RUNTIME));
  }

  @Test
  void aFileThatWasNotReadMovesNothing() throws IOException {
    assertThat(ranIn("b", "README")).isEqualTo(ranIn("a"));
  }

  private void assertOnlyDiffersIn(String hash, Result.Ran changed) throws IOException {
    Result.Ran usual = ranIn("a");
    assertThat(changed)
        .isNotEqualTo(usual)
        .usingRecursiveComparison()
        .ignoringFields(hash)
        .isEqualTo(usual);
  }
}

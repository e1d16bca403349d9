package dev.swiftmark.harness.sources.swiftsuite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.harness.sources.Tags;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SuppressWarnings("NullAway.Init")
class SwiftSuiteTest {
  @TempDir Path root;
  private final List<String> notes = new ArrayList<>();

  @BeforeEach
  void checkOut() throws IOException {
    write(
        "utils/TestsUtils.swift",
        """
        import Darwin
        public enum BenchmarkCategory : String {
          // In case of doubt, ask.
          case api, Array
          case skip
          case unstable
        }
        """);
    write(
        "utils/main.swift",
        """
        register(Sort.benchmarks)
        // register(Parked.benchmarks)
        #if canImport(Darwin)
        register(Bridge.benchmarks)
        #endif
        """);
    write("Package.swift", "");
    write("single-source/Sort.swift", info("\"Quick\"", ".api") + info("\"Slow\"", ".skip"));
    write("single-source/Sort.swift.gyb", "");
    write("single-source/Made.swift", info("\"Plain\"", ".api") + info("\"A\\(n)\"", ".Array"));
    write("single-source/Parked.swift", info("\"Parked\"", ""));
    write("single-source/Bridge.swift", info("\"Bridge\"", ""));
    write("multi-source/Split/one.swift", info("\"Halves\"", ".api, .Array"));
    write("multi-source/Split/two.swift", "");
  }

  private static String info(String name, String tags) {
    return "BenchmarkInfo(name: %s,\n  runFunction: run, tags: [%s])\n".formatted(name, tags);
  }

  private void write(String file, String text) throws IOException {
    FileUtils.write(root.resolve(file).toFile(), text, UTF_8);
  }

  private List<Benchmark> find(String name, String filter, Tags tags) throws IOException {
    return SwiftSuite.at(root, name)
        .orElseThrow()
        .benchmarks("", false, Pattern.compile(filter), tags, notes::add);
  }

  @ParameterizedTest
  @CsvSource({
    "., '', Made Sort Split",
    "Package.swift, '', Made Sort Split",
    "single-source, '', Made Sort",
    "single-source/Parked.swift, '', Parked",
    "multi-source/Split/two.swift, '', Split",
    "Sort, '', Sort",
    // A name that is put together could be any.
    "., Quick, Made Sort",
    "., ^Split/Halves$, Made Split",
    "., ^Sort$, Made Sort",
    "., Nothing, Made"
  })
  void onlyTheModulesThatMayBeWantedAreBuilt(String name, String filter, String expected)
      throws IOException {
    assertThat(find(name, filter, Tags.ANY))
        .extracting(Benchmark::name)
        .containsExactly(expected.split(" ", -1));
  }

  @Test
  void whatIsLeftOutIsSaid() throws IOException {
    find(".", "", Tags.ANY);

    assertThat(notes).hasSize(2);
    assertThat(notes.get(0)).contains("Bridge", "Apple");
    assertThat(notes.get(1)).contains("skip or unstable");
  }

  @Test
  void aModuleMustNameEveryRequiredTag() throws IOException {
    assertThat(find(".", "", new Tags(List.of("api", "array"), List.of())))
        .extracting(Benchmark::name)
        .containsExactly("Made", "Split");
  }

  @ParameterizedTest
  @CsvSource({
    "'', '', '', skip unstable",
    "Slow, '', '', ''",
    "'', skip, '', ''",
    "'', '', none, ''",
    "Slow, '', api, api"
  })
  void theUsualTagsAreSkippedUnlessSomethingElseIsAskedFor(
      String filter, String required, String skipped, String expected) throws IOException {
    Tags tags = find("Sort", filter, new Tags(words(required), words(skipped))).get(0).tags();

    assertThat(tags).isEqualTo(new Tags(words(required), words(expected)));
  }

  private static List<String> words(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split(" ", -1));
  }

  @Test
  void aMistakeIsRefusedWithTheRemedy() {
    assertThatThrownBy(() -> find(".", "", new Tags(List.of("aip"), List.of())))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("api");
    assertThatThrownBy(() -> find("Srot", "", Tags.ANY)).hasMessageContaining("Sort");
    for (String name : List.of("utils", "utils/main.swift", "single-source/Sort.swift.gyb"))
      assertThatThrownBy(() -> find(name, "", Tags.ANY)).hasMessageContaining("single-source");
  }

  @Test
  void aFileElsewhereInTheSuiteIsOneOfItsOwnOnlyIfItImportsTestsUtils() throws IOException {
    write("Draft.swift", "import TestsUtils");
    write("plain.swift", "print(1)");

    assertThat(find("Draft.swift", "", Tags.ANY))
        .extracting(Benchmark::name)
        .containsExactly("Draft");
    assertThat(SwiftSuite.at(root, "plain.swift")).isEmpty();
  }

  @Test
  void aProgramHasOneHashOnEveryTargetAndAnotherWithOtherTestsUtils() throws IOException {
    Program here = sortOn("");
    Program onWasm = sortOn("wasm32-unknown-wasip1");
    write("utils/TestsUtils.swift", "// Another.");

    assertThat(onWasm.modules().get(0).flags().words()).contains("Darwin=WASILibc");
    assertThat(onWasm.hash()).isEqualTo(here.hash()).isNotEqualTo(sortOn("").hash());
  }

  private Program sortOn(String triple) throws IOException {
    return SuitePrograms.of(root, triple)
        .of(SuiteModule.read(root, root.resolve("single-source/Sort.swift")), "true");
  }

  @Test
  void aModuleIsRegisteredUnderTheConditionsAroundIt() {
    Registrations registrations =
        Registrations.parse(
            """
            #if os(A)
            #if B || C // Either will do.
            register(Nested.benchmarks)
            #endif
            #elseif canImport(Darwin)
            register(Second.benchmarks)
            #else
            register(Last.benchmarks)
            #endif
            register(After.benchmarks)
            """);

    assertThat(registrations.conditionOf("Nested")).isEqualTo("(os(A)) && (B || C)");
    assertThat(registrations.conditionOf("Last"))
        .isEqualTo("(!(os(A))) && (!(canImport(Darwin))) && (true)");
    assertThat(registrations.conditionOf("After")).isEqualTo("true");
    assertThat(List.of("Nested", "Second", "Last", "New"))
        .filteredOn(registrations::isOnlyForDarwin)
        .containsExactly("Second");
  }
}

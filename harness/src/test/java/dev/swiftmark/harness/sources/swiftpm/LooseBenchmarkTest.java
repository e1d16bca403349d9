package dev.swiftmark.harness.sources.swiftpm;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Sources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LooseBenchmarkTest {
  @TempDir Path temporary;
  private Path root;
  private FakeSwiftPm swift;

  @BeforeEach
  void writePackage() throws IOException {
    swift = new FakeSwiftPm(temporary.toRealPath());
    root = temporary.toRealPath().resolve("app");
    write("Package.swift", "traits: [], .target(name: \"Kit\")");
    for (String file :
        List.of(
            "Kit/kit.swift",
            "Tool/main.swift",
            "Tools/Maker/main.swift",
            "Benchmarks/In/Own/own.swift")) write(file, "");
    swift.write(
        "answers/app.describe",
        """
        {"tools_version": "6.1",
         "products": [{"name": "tool", "targets": ["Tool"], "type": {"executable": null}},
                      {"name": "Maker", "targets": ["Maker"], "type": {"executable": null}}],
         "targets": [
          {"name": "Tool", "type": "executable", "path": "Tool", "sources": ["main.swift"]},
          {"name": "Maker", "type": "executable", "path": "Tools/Maker", "sources": ["main.swift"]},
          {"name": "Make", "type": "plugin", "path": "Make", "target_dependencies": ["Maker"]},
          {"name": "Own", "type": "library", "path": "Benchmarks/In/Own", "sources": ["own.swift"]},
          {"name": "Kit", "type": "library", "path": "Kit", "sources": ["kit.swift"]}]}
        """);
    swift.write(
        "answers/app.dump-package",
        """
        {"name": "app", "toolsVersion": {"_version": "6.1.0"},
         "traits": [{"name": "default", "enabledTraits": ["Fast"]}, {"name": "Fast"}, {"name": "Big", "enabledTraits": ["Wide"]}, {"name": "Wide"}],
         "targets": [{"name": "Tool", "settings": []}, {"name": "Maker", "settings": []}, {"name": "Kit", "settings": []}]}
        """);
    swift.write(
        "answers/swiftmark-probes.show-dependencies",
        """
        {"dependencies": [{"identity": "app", "path": "$HERE/app"}]}
        """);
  }

  private void write(String path, String text) throws IOException {
    swift.write("app/" + path, text);
  }

  private List<String> names(String named) throws IOException {
    return swift.benchmarks(named).stream().map(Benchmark::name).toList();
  }

  private Program only(String named) throws IOException {
    List<Benchmark> found = swift.benchmarks(named);
    assertThat(found).hasSize(1);
    return found.get(0).program();
  }

  @Test
  void aPluginsToolIsMeasuredOnlyIfItIsNamed() throws IOException {
    assertThat(names(".")).containsExactly("tool");
    assertThat(swift.said()).contains("Leaving out Maker, a tool of the plugin Make");
    assertThat(names("Maker")).containsExactly("Maker");
  }

  @Test
  void onlyTheTargetsOfAPackageInBenchmarksArePassedOver() throws IOException {
    write("Benchmarks/Package.swift", "");
    for (String file :
        List.of("fields/main", "In/beside", "Suites/One/main", "Suites/two", "Sources/Three/main"))
      write("Benchmarks/" + file + ".swift", "work()");
    swift.write(
        "answers/Benchmarks.dump-package",
        """
        {"targets": [{"name": "One", "path": "Suites/One"}, {"name": "Three"}]}
        """);

    assertThat(names("."))
        .containsExactly(
            "tool", "Benchmarks/In/beside", "Benchmarks/Suites/two", "Benchmarks/fields");
    assertThat(names("Benchmarks/fields")).containsExactly("Benchmarks/fields");
  }

  @Test
  void aPackageInBenchmarksThatCannotBeReadIsNamed() throws IOException {
    for (String file : List.of("Package", "fields/main", "file"))
      write("Benchmarks/" + file + ".swift", "work()");

    assertThat(names(".")).containsExactly("tool", "Benchmarks/file");
    assertThat(swift.said()).contains("SwiftPM cannot read its Package.swift");
  }

  @Test
  void itHasThePackagesModeAndNameUnlessItsHeaderSaysOtherwise() throws IOException {
    write("Benchmarks/a.swift", "import Kit\nwork()");
    write("Benchmarks/b.swift", "// swiftmark-language-mode: 5\nwork()");
    write("Benchmarks/c.swift", "// swiftmark-language-mode: five\nwork()");

    assertThat(only("Benchmarks/a.swift").main().flags().words())
        .containsSequence("-swift-version", "6")
        .containsSequence("-package-name", "app");
    assertThat(only("Benchmarks/b.swift").main().flags().words())
        .containsSequence("-swift-version", "5");
    assertThat(
            requireNonNull(only("Benchmarks/c.swift").fromPackage())
                .refusal()
                .orElseThrow()
                .reason())
        .contains("swiftmark-language-mode", "five");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          @testable import Kit                                      | true
          @_spi(All) @testable @preconcurrency internal import Kit  | true
          import Kit // @testable import Kit                        | false
          "#if DEBUG\\n@testable import Kit\\n#else\\nimport Kit\\n#endif" | false
          """,
      quoteCharacter = '"')
  void onlyWhatIsImportedAsTestableIsBuiltSo(String imports, boolean testable) throws IOException {
    write("Benchmarks/a.swift", imports.replace("\\n", "\n") + "\nwork()");

    assertThat(only("Benchmarks").libraries().get(0).flags().words().contains("-enable-testing"))
        .isEqualTo(testable);
  }

  @Test
  void traitsReplaceTheDefaultOnesAndAnUnknownOneIsRefused() throws IOException {
    write("Benchmarks/a.swift", "import Kit\nwork()");

    assertThat(definesWith("default")).containsExactly("-DFast");
    assertThat(definesWith("Big")).containsExactly("-DBig", "-DWide");
    assertThat(definesWith("Wide", "defaults")).containsExactly("-DFast", "-DWide");
    assertThat(definesWith("")).isEmpty();
    assertThatThrownBy(() -> definesWith("Bug")).hasMessageContaining("Did you mean 'Big'");
    assertThat(
            Flags.asOptions(
                new Traits(List.of("B", "A"))
                    .addTo(new Flags(List.of("-g"), List.of("-g")))
                    .given()))
        .containsExactly("-Xswiftc", "-g", "--traits=A,B");
  }

  /** The library and the benchmark must agree on them. */
  private List<String> definesWith(String... traits) throws IOException {
    swift.traits = new Traits(List.of(traits));
    List<List<String>> byModule =
        only("Benchmarks").modules().stream()
            .map(
                module ->
                    module.flags().words().stream()
                        .filter(word -> word.matches("-D[A-Z][a-z]+"))
                        .toList())
            .toList();
    assertThat(byModule).hasSize(2).containsOnly(byModule.get(0));
    return byModule.get(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          work()                     |
          work(deck())               | Cards Sizes Ranked
          print("\\(sizes)")          | Sizes
          print(low, high)           | Sizes
          print(3.doubled)           | Numbers
          work() // deck             |
          struct Card {}; work(Card()) |
          """)
  void aBenchmarkGetsTheSharedFilesThatItNeeds(String code, @Nullable String expected)
      throws IOException {
    write("Benchmarks/a.swift", code);
    write(
        "Benchmarks/Support/Cards.swift", "struct Card {}\nfunc deck() -> [Card] { make(sizes) }");
    write("Benchmarks/Support/Ranked.swift", "extension Card: Comparable {}");
    write(
        "Benchmarks/Support/Numbers.swift",
        "extension Int { var doubled: Int { let work = 2 * self; return work } }");
    write(
        "Benchmarks/Sizes.swift",
        "let sizes = [\n  1, 2]\n  .map { $0 }\nlet (low, high) =\n  bounds()");

    assertThat(only("Benchmarks").sources().files().keySet())
        .filteredOn(file -> !file.equals("a.swift"))
        .map(FilenameUtils::getBaseName)
        .containsExactlyInAnyOrder(expected == null ? new String[0] : expected.split(" ", -1));
  }

  @Test
  void theNearerOfTwoSharedFilesWinsAndAnUnusedOneIsNamed() throws IOException {
    write("Benchmarks/near/a.swift", "#!/usr/bin/swift\nwork(size)");
    write("Benchmarks/near/Help.swift", "let size = 1");
    write("Benchmarks/far/Help.swift", "let size = 2");
    write("Benchmarks/imports.swift", "import Kit");

    assertThat(names("Benchmarks")).containsExactly("Benchmarks/imports", "Benchmarks/near/a");
    assertThat(swift.said())
        .contains("Leaving out Benchmarks/far/Help.swift")
        .doesNotContain("near/Help");
    Sources compiled = only("Benchmarks/near/a.swift").main().sources();
    assertThat(compiled.files()).containsOnlyKeys("main.swift", "Benchmarks/near/Help.swift");
    assertThat(compiled.text("main.swift"))
        .isEqualTo("#sourceLocation(file: \"a.swift\", line: 1)\n\nwork(size)");
    assertThat(names("Benchmarks/far/Help.swift")).containsExactly("Benchmarks/far/Help");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "let a = \"text\"\nprint(a)",
        "let _ = work()",
        "var a = 0\na += 1",
        "let a = f()\nfor i in a {}"
      })
  void aFileWithAStatementIsABenchmark(String code) throws IOException {
    write("Benchmarks/a.swift", "func f() {}\n" + code);

    assertThat(names("Benchmarks")).containsExactly("Benchmarks/a");
  }

  @Test
  void inAnotherFolderOnlyWhatNeedsThePackageIsBuiltWithIt() throws IOException {
    write("Perf/uses.swift", "import Kit\nwork()");
    write("Perf/alone.swift", "import Foundation\nwork()");

    assertThat(SwiftPackage.at(root, "Perf/alone.swift")).isEmpty();
    assertThat(swift.benchmarks("Perf"))
        .map(
            each ->
                each.name()
                    + " "
                    + each.program().modules().size()
                    + " "
                    + (each.program().fromPackage() != null))
        .containsExactly("Perf/alone 1 false", "Perf/uses 2 true");
  }

  @Test
  void itsResourcesAreItsOwnAndTheSharedOnesAndTheirAccessorIsNotTheUsersCode() throws IOException {
    write("Benchmarks/read/main.swift", "work(Bundle.module)");
    for (String file :
        List.of(
            "read/a.txt",
            "read/deep/b.txt",
            "read/Resources/c.txt",
            "Resources/d.txt",
            "other/e.txt")) write("Benchmarks/" + file, "");
    Program before = only("Benchmarks/read");
    write("Benchmarks/read/a.txt", "changed");

    assertThat(requireNonNull(before.fromPackage()).resources().keySet())
        .map(path -> path.replace("benchmark.resources/", ""))
        .containsExactlyInAnyOrder("a.txt", "deep/b.txt", "c.txt", "d.txt");
    assertThat(before.main().sources().files()).containsKey(TargetResources.ACCESSOR_FILE);
    assertThat(before.sources().files()).containsOnlyKeys("main.swift");
    assertThat(only("Benchmarks/read").hash()).isNotEqualTo(before.hash());
  }
}

package dev.swiftmark.harness.sources;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.testing.AcceptedShare;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import net.jqwik.api.statistics.StatisticsReport;
import org.apache.commons.io.FileUtils;

@StatisticsReport(onFailureOnly = true)
class BenchmarkTomlTest {
  private Path base = Path.of("");

  @BeforeProperty
  void writeSources() throws IOException {
    base = Files.createTempDirectory("manifest");
    for (String file : List.of("main", "A/a", "B/b", "C/c", "Other/main"))
      FileUtils.write(
          base.resolve("app/" + file + ".swift").toFile(), "let n = __A__ // \"\n", UTF_8);
  }

  @AfterProperty
  void removeSources() throws IOException {
    FileUtils.deleteDirectory(base.toFile());
  }

  private List<Benchmark> read(String toml, String name) throws IOException {
    Files.writeString(base.resolve("app/benchmark.toml"), toml);
    return Benchmarks.find(List.of(name), Project.around(base));
  }

  private void assertRefused(String toml, int line, String words) {
    assertThatThrownBy(() -> read(toml.replace('|', '\n'), "app"))
        .isInstanceOf(UserError.class)
        .hasMessageStartingWith("app/benchmark.toml:" + line + ": ")
        .hasMessageContaining(words);
  }

  @Example
  void aVariantOverridesOnlyWhatItNamesAndKeepsOtherModulesFilesOut() throws IOException {
    String toml =
        """
        modules.A = { linkage = "dynamic", evolution = true }
        modules.B = {}
        modules.C = {}
        variants.plain = {}
        variants.A.modules.A.linkage = "merged"
        variants.other.modules.main.folder = "Other"
        """;

    List<Benchmark> all = read(toml, "app");
    SwiftModule merged = read(toml, "app/A").get(0).program().modules().get(0);

    assertThat(all).extracting(Benchmark::name).containsExactly("app/plain", "app/A", "app/other");
    assertThat(all).extracting(each -> each.program().hash()).doesNotHaveDuplicates();
    assertThat(all.get(0).program().main().sources().files()).containsOnlyKeys("main.swift");
    assertThat(all.get(2).program().main().sources().files()).containsOnlyKeys("Other/main.swift");
    assertThat(merged.linking()).isEqualTo(SwiftModule.Linking.MERGED);
    assertThat(merged.has(SwiftModule.Trait.EVOLUTION)).isTrue();
    assertThatThrownBy(() -> read(toml, "app/plian")).hasMessageContaining("'app/plain'?");
  }

  @Example
  void eachMistakeIsNamedWithItsLine() {
    assertRefused("[modules.A]|linkage = dynamic", 2, "must be TOML");
    assertRefused("[modules.A]||linkeage = 'dynamic'", 3, "Did you mean 'linkage'?");
    assertRefused("[modules.A]|copies = 2|[variants.v]|modules.A.copies = 0", 4, "from 1 to 500");
    assertRefused("[modules.A]|imports = [|'B',|'Z']|[modules.B]", 2, "no library 'Z'");
    assertRefused("modules.A.imports = 'B'|modules.B.imports = 'A'", 2, "A → B → A");
    assertRefused("[modules.B]|[modules.A]|linkage = 'dynamic'|imports = 'B'", 4, "static B");
    assertRefused(
        "modules.A = { linkage = 'merged' }|modules.B = { linkage = 'dynamic', imports = 'A' }|"
            + "modules.C = { linkage = 'merged', imports = 'B' }",
        3,
        "Make B merged too");
    assertRefused("[modules.main]|evolution = true", 2, "for libraries");
    assertRefused("#|[modules.Absent]", 2, "no Swift file in 'Absent'");
    assertRefused("[modules.A]|folder = '../..'", 2, "within the benchmark's");
    assertRefused("[modules.A]|copies = 2|[modules.A1]", 3, "named A1 too");
    assertRefused("[modules.A]|toolchain = 'debian:sid'", 2, "evolution = true");
    assertRefused("[modules.A]|evolution = true|toolchain = 'debain'", 3, "Unknown toolchain");
    assertRefused("[edit]|file = 'main.swift'|find = 'absent'|replace = ''", 3, "does not hold");
    assertRefused("[edit]|file = 'main.swift'", 1, "lacks 'find'");
    assertRefused("#|host = 'host.py'", 2, ".js or .java");
  }

  @Property(seed = "6", tries = 100)
  void aMistakesLineIsRightWhateverComesBeforeIt(
      @ForAll @IntRange(max = 6) int variants, @ForAll long seed, @ForAll boolean windows) {
    Random random = new Random(seed);
    List<String> lines = new ArrayList<>(List.of("[modules.A]"));
    for (int i = 0; i < variants; i++) {
      lines.add("[variants.v" + i + ".modules.A]");
      if (random.nextBoolean()) lines.addAll(List.of("flags = [", "'copies = 0',", "]"));
      if (random.nextBoolean()) lines.addAll(List.of("# copies = 0", "copies = 1", ""));
    }
    lines.addAll(List.of("[variants.last.modules.A]", "copies = 0"));
    String toml = (windows ? "\uFEFF" : "") + String.join(windows ? "\r\n" : "\n", lines);

    assertRefused(toml, lines.size(), "'copies' takes");
  }

  @Property(seed = "6", tries = 50)
  void eachCopyKnowsItsNumberAndAnImporterKnowsAllOnOneLine(
      @ForAll @IntRange(min = 1, max = 30) int copies) throws IOException {
    String toml = "modules.main = { folder = 'Other', imports = 'A' }\nmodules.A.copies = ";

    Program program = read(toml + copies, "app").get(0).program();

    List<String> expected =
        IntStream.rangeClosed(1, copies).mapToObj(number -> "let n = " + number).toList();
    assertThat(program.libraries())
        .extracting(copy -> copy.sources().text("A/a.swift").replace(" // \"\n", ""))
        .isEqualTo(expected);
    assertThat(program.importedBy(List.of(program.main()))).isEqualTo(program.libraries());
    String importer = program.main().sources().text("Other/main.swift");
    assertThat(importer).startsWith(String.join("; ", expected)).containsOnlyOnce("\n");
  }

  @Provide
  Arbitrary<List<String>> settings() {
    Arbitrary<String> table =
        Arbitraries.of("", "edit.", "modules.", "modules.A.", "modules.B.", "modules.main.");
    Arbitrary<String> key =
        Arbitraries.of(
            ("A B folder imports linkage copies evolution toolchain import-by flags whole-module"
                    + " file find replace host edit variants modules 'a/b' ''")
                .split(" "));
    Arbitrary<String> value =
        Arbitraries.of(
            ("{} [] 'A' 'B' ['A','main'] 'dynamic' 'merged' '' '/' \"\\u0000\" 2 -1 1e99 true"
                    + " 99999999999999999999 1979-05-27 [[1]] {a=1} 'main.swift' [ '")
                .split(" "));
    return Combinators.combine(Arbitraries.of("", "variants.v."), table, key, value)
        .as((variant, in, name, set) -> variant + in + name + " = " + set)
        .list()
        .ofMaxSize(3);
  }

  @Property(seed = "6", tries = 3000)
  void anyFileGivesModulesInOrderOrAnErrorWithALine(@ForAll("settings") List<String> lines)
      throws IOException {
    var share = new AcceptedShare("manifests", 15);
    try {
      for (Benchmark benchmark : read(String.join("\n", lines), "app")) {
        List<String> earlier = new ArrayList<>();
        for (SwiftModule module : benchmark.program().modules()) {
          assertThat(module.imports()).isSubsetOf(earlier);
          earlier.add(module.name());
        }
        assertThat(earlier).endsWith("main");
      }
      share.accepted();
    } catch (UserError error) {
      share.refused();
      assertThat(error).hasMessageMatching("(?s)app/benchmark.toml:[1-3]: .+");
    }
  }

  @Example
  void aChoiceCanBeInAnyLetterCase() throws IOException {
    assertThat(read("modules.A.linkage = 'Dynamic'", "app").get(0).program().libraries())
        .extracting(SwiftModule::linking)
        .containsExactly(SwiftModule.Linking.DYNAMIC);
  }
}

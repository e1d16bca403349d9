package dev.swiftmark.harness.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.toml.TomlFile;
import dev.swiftmark.testing.AcceptedShare;
import dev.swiftmark.testing.Damaged;
import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.StatisticsReport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@StatisticsReport(onFailureOnly = true)
class BaselineFileTest {
  private static final String SAMPLE =
      """
      # `swiftmark baseline update` writes this file, and `swiftmark baseline check` reads it.
      format = 1
      benchmarks = ["Benchmarks"]

      [[setup]]
      target = "linux-static"
      opt = "O"
      runner = "local"
      compiler = "Swift version 6.3.1"
      host = "x86_64-unknown-linux-gnu"
      flags = ["-DFAST"]

      [setup.programs."stripped"]
      "Benchmarks/json".size = { score = 8072, padding = 3000 }

      [setup.blocks."counted"]
      "Benchmarks/json"."decode/10".leaks = { score = 0, in-doubt = 2 }
      "Benchmarks/json"."decode/10".mallocs = { score = 2.5, operations = 10, first = { 1 = 4 } }
      "Benchmarks/json"."größe \\"a.b\\"".mallocs = 12
      "Benchmarks/json"."größe \\"a.b\\"".retains = [1000, 1001, 1003]

      [end]
      """;

  private static Baseline read(String text) {
    return BaselineReader.read(new TomlFile("b.toml", text));
  }

  @Test
  void aFileIsReadToItsFiguresAndWrittenAsItWas() {
    Baseline baseline = read(SAMPLE);

    assertThat(baseline.entries())
        .map(entry -> entry.as(Configuration.of("6.3.1", "t", "local", "O")))
        .extracting(
            Result::benchmark,
            each -> each.metric().id(),
            each -> each.unit().toString(),
            each -> Math.round(10 * each.value()))
        .containsExactly(
            tuple("Benchmarks/json", "size", "B", 80720L),
            tuple("Benchmarks/json/decode/10", "leaks", "count/op", 0L),
            tuple("Benchmarks/json/decode/10", "mallocs", "count/op", 25L),
            tuple("Benchmarks/json/größe \"a.b\"", "mallocs", "count/op", 120L),
            tuple("Benchmarks/json/größe \"a.b\"", "retains", "count/op", 10013L));
    assertThat(BaselineText.of(baseline)).isEqualTo(SAMPLE);
  }

  @Test
  void itReadsTheSameAsEditorsSaveIt() {
    for (String variant :
        List.of(
            SAMPLE.replace("\n", "\r\n"),
            "\uFEFF" + SAMPLE,
            SAMPLE.replace("\n", " \n\n"),
            SAMPLE.strip())) assertThat(read(variant).entries()).isEqualTo(read(SAMPLE).entries());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "opt = \"O\"; <<<<<<< HEAD; b.toml:7: It has a merge conflict",
        "opt = \"O\"; =======; b.toml:7: It has a merge conflict",
        "format = 1; format = 2; b.toml:2: It has format 2",
        "format = 1; ``; b.toml is no baseline",
        "[end]; ``; b.toml was cut short",
        "= 12; = -12; b.toml:19: '-12' is no figure",
        "= 12; = nan; b.toml:19: 'nan' is no figure",
        ".retains; .retain; b.toml:20: Unknown metric",
        ".retains; .mallocs; b.toml:20:",
        "padding = 3000; padding = 9000; b.toml:14: A size has more padding",
        "opt = \"O\"; ``; 'opt' is missing"
      })
  void damageIsRefusedWithItsLine(String right, String wrong, String message) {
    assertThatThrownBy(() -> read(SAMPLE.replace(right, wrong)))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(message);
  }

  @Property(seed = "1", tries = 100)
  void whatIsWrittenIsReadBackWhateverItsOrder(@ForAll("entries") List<Entry> entries) {
    Baseline baseline = new Baseline(List.of("a \"b\""), entries);
    List<Entry> reversed = new ArrayList<>(entries);
    Collections.reverse(reversed);
    String text = BaselineText.of(baseline);

    assertThat(read(text).entries()).isEqualTo(baseline.entries());
    assertThat(read(text).benchmarks()).isEqualTo(baseline.benchmarks());
    assertThat(BaselineText.of(new Baseline(baseline.benchmarks(), reversed))).isEqualTo(text);
  }

  @Provide
  Arbitrary<List<Entry>> entries() {
    Arbitrary<String> text =
        Arbitraries.of(
                "a", "score", "/", ".", " ", "\"", "'", "\\", "\n", "\t", "#", "[", "=", "é", "🐕",
                "\u2028", "\u007f", "<<<<<<<")
            .list()
            .ofMinSize(1)
            .ofMaxSize(4)
            .map(parts -> String.join("", parts));
    Arbitrary<Double> number =
        Combinators.combine(Arbitraries.longs().between(0, 1L << 45), Arbitraries.of(1, 3, 1000))
            .as((count, operations) -> (double) count / operations);
    Arbitrary<List<Double>> runs = number.list().ofMinSize(1).ofMaxSize(3);
    Arbitrary<Recorded> figure =
        Combinators.combine(
                runs,
                Arbitraries.of(0L, 10L, 1000L),
                Arbitraries.maps(Arbitraries.of(1L, 10L, 100L), runs).ofMaxSize(2),
                Arbitraries.of(0, 1),
                Arbitraries.of(0.0, 0.25))
            .as(
                (scores, operations, first, padded, doubt) ->
                    new Recorded(
                        scores,
                        operations,
                        first,
                        padded * Collections.min(scores).longValue(),
                        doubt));
    Arbitrary<Setup> setup =
        Combinators.combine(
                Arbitraries.of("wasm", "linux-static"),
                Arbitraries.of("6.2", "6.3 \"x\""),
                text.list().ofMaxSize(1))
            .as(
                (target, compiler, args) ->
                    new Setup(
                        target,
                        "O",
                        "local",
                        compiler,
                        "host",
                        target.equals("wasm") ? "sdk" : "",
                        List.of(),
                        args));
    return Combinators.combine(
            setup,
            text,
            text.injectNull(0.3),
            Arbitraries.of(Metric.class),
            Arbitraries.of("one", "an.other"),
            figure)
        .as(Entry::new)
        .list()
        .ofMaxSize(20)
        .uniqueElements(Entry::key);
  }

  @Property(seed = "1", tries = 300)
  void aDamagedFileIsReadOrRefusedByName(@ForAll("damaged") String text) {
    AcceptedShare share = new AcceptedShare("damaged baselines", 5);
    try {
      Baseline baseline = read(text);
      assertThat(baseline.entries())
          .hasSize(5)
          .allSatisfy(entry -> entry.as(Configuration.of("6.3.1", "t", "local", "O")));
      share.accepted();
    } catch (UserError refusal) {
      assertThat(refusal).hasMessageStartingWith("b.toml");
      share.refused();
    }
  }

  @Provide
  Arbitrary<String> damaged() {
    return Damaged.text(SAMPLE);
  }

  @Test
  void aLinkStaysOneAndNoDraftIsLeft(@TempDir Path folder) throws IOException {
    Path real = Files.writeString(folder.resolve("real.toml"), "old");
    Path link = Files.createSymbolicLink(folder.resolve("link.toml"), real);

    new BaselineFile(link).write(read(SAMPLE));

    assertThat(link).isSymbolicLink();
    assertThat(real).usingCharset(UTF_8).hasContent(SAMPLE);
    assertThat(Folders.list(folder)).hasSize(2);
  }

  @Test
  void aFailureToWriteNamesTheFile(@TempDir Path folder) throws IOException {
    Path file = Files.createFile(folder.resolve("no-folder")).resolve("baseline.toml");

    assertThatThrownBy(() -> new BaselineFile(file).write(Baseline.EMPTY))
        .isInstanceOf(UserError.class)
        .hasMessageStartingWith("Cannot write " + file);
  }
}

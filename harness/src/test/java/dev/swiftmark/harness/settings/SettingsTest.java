package dev.swiftmark.harness.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.harness.compare.Budgets;
import dev.swiftmark.harness.plan.Shard;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.testing.AcceptedShare;
import dev.swiftmark.testing.Damaged;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.StatisticsReport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@StatisticsReport(onFailureOnly = true)
class SettingsTest {
  @TempDir Path folder;

  private List<Metric> metrics(String toml, String... given) throws IOException {
    Files.writeString(folder.resolve("swiftmark.toml"), toml);
    return Settings.in(folder).typed("metric", List.of(given)).names("metric", Metric::named);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"metric = ['size', 'leaks']", "\uFEFF\r\nMetric = \"Size, leaks\"\r\n\r\n"})
  void theFileGivesDefaultsHoweverItWasSaved(String toml) throws IOException {
    assertThat(metrics(toml)).containsExactly(Metric.SIZE, Metric.LEAKS);
    assertThat(metrics(toml, "wall")).containsExactly(Metric.WALL);
  }

  @Test
  void aMistakeIsNamedWithItsLine() {
    assertThatThrownBy(() -> metrics("opt = 'O'\nmetrik = 'size'"))
        .hasMessageContainingAll("swiftmark.toml:2", "'metric'");
    assertThatThrownBy(() -> metrics("\n\nmetric = 'sise'"))
        .hasMessageContainingAll("swiftmark.toml:3", "'size'");
    assertThatThrownBy(() -> metrics("\nmetric = size")).hasMessageContaining("swiftmark.toml:2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "cpu = 'cortex-m3' | cpo = 'cortex-m3' | 4 | 'cpu'",
        "armv7-none | arm7-none | 3 | 'armv7-none-none-eabi'",
        "0x20000000 | 0x800 | 2 | overlap",
        "64K | lots | 7 | no address or size",
        "64K | 64 kb | 7 | Write \"64 KiB\"",
        "256 KiB | 1MB | 6 | ambiguous",
        "mps2-an385 | virt,dumpdtb=x | 2 | is no name",
        "machine = 'mps2-an385' | # | 2 | machine"
      })
  void aMistakeInABoardIsNamed(String right, String wrong, int line, String advice) {
    String toml =
        """
        opt = 'O'
        [boards.mine]
        triple = 'armv7-none-none-eabi'
        cpu = 'cortex-m3'
        machine = 'mps2-an385'
        flash = { origin = 0, size = '256 KiB' }
        ram = { origin = 0x20000000, size = '64K' }
        """;

    assertThat(new Settings(toml).targets().named("mine")).hasSize(1);
    assertThatThrownBy(() -> new Settings(toml.replace(right, wrong)))
        .hasMessageContainingAll("swiftmark.toml:" + line + ": ", advice);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "leaks = 0 | leeks = 0 | :2 | 'leaks'",
        "size = '32 KiB' | size = '32 ms' | :6 | no budget",
        "embedded-* | embeded-* | :5 | Unknown target",
        "time = '5%' | time = 5 | :8 | percentage"
      })
  void aMistakeInARuleIsNamedWithItsLine(String right, String wrong, String line, String advice) {
    String toml =
        """
        [[budgets]]
        leaks = 0
        size = '1 MB'
        [[budgets]]
        target = 'embedded-*'
        size = '32 KiB'
        [thresholds]
        time = '5%'
        """;

    assertThat(new Settings(toml).budgets().all())
        .extracting(Budgets.Budget::limit)
        .containsExactly(0.0, 1e6, 32768.0);
    assertThatThrownBy(() -> new Settings(toml.replace(right, wrong)))
        .hasMessageContainingAll("swiftmark.toml" + line, advice);
  }

  @Property(seed = "1", tries = 200)
  void aSizeMeansTheSameHoweverItIsWritten(@ForAll @IntRange(max = 4096) int kibibytes) {
    assertThat(
            Stream.of(
                    kibibytes + "k",
                    kibibytes + " KiB",
                    "" + 1024 * kibibytes,
                    "0x" + Integer.toHexString(1024 * kibibytes))
                .map(BoardSettings::bytes))
        .containsOnly(1024L * kibibytes);
  }

  @Property(seed = "1", tries = 200)
  void aTimeMeansTheSameInEveryUnit(@ForAll @IntRange(min = 1, max = 1440) int minutes) {
    assertThat(
            Stream.of(
                    minutes + "m", minutes * 60 + "s", minutes * 60 + "", minutes * 60_000 + " MS")
                .map(Values::duration))
        .containsOnly(Duration.ofMinutes(minutes));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-1s", "soon", "25h", ""})
  void nonsenseIsNoTime(String text) {
    assertThatThrownBy(() -> Values.duration(text)).hasMessageContaining("30s");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "opt\u00a0= 'O' | NO-BREAK SPACE",
        "opt = \u201cO\u201d | LEFT DOUBLE QUOTATION MARK",
        "opt = 'O'~forks = 5 | CARRIAGE RETURN"
      })
  void aCharacterThatLooksPlainIsNamed(String line, String name) {
    assertThatThrownBy(() -> new Settings("# Defaults\r\n" + line.replace('~', '\r') + "\r\n"))
        .hasMessageContainingAll("swiftmark.toml:2", name);
  }

  @Test
  void theLastOfAListIsNotTakenForAKey() {
    assertThatThrownBy(() -> new Settings("metric = ['size']\n[budgets]\nsize = ''"))
        .hasMessageStartingWith("swiftmark.toml:3");
  }

  @Test
  void aMistakeUnderNightlyHasItsOwnLineAndNotThatOfTheKeyItReplaces() {
    Settings settings = new Settings("metric = 'size'\n[nightly]\nmetric = [\n'size',\n'sise']");

    assertThat(settings.names("metric", Metric::named)).containsExactly(Metric.SIZE);
    assertThatThrownBy(() -> settings.forNightly().names("metric", Metric::named))
        .hasMessageStartingWith("swiftmark.toml:5: ");
  }

  @Test
  void renamedAndRemovedBenchmarksKeepTheirSpelling() {
    Settings settings =
        new Settings(
            "removed = ['a,b']\n[Renamed]\n'v1.0/Old' = 'v1.0/New'\n[nightly.renamed]\nx = 'y'");

    assertThat(settings.all("removed", name -> name)).containsExactly("a,b");
    assertThat(settings.rules().renames().newNames()).isEqualTo(Map.of("v1.0/Old", "v1.0/New"));
    assertThat(settings.forNightly().rules().renames().newNames())
        .containsOnlyKeys("v1.0/Old", "x");
  }

  @ParameterizedTest
  @ValueSource(strings = {"#\nrenamed = 'a'", "[renamed]\nv1.0 = 'b'", "[renamed]\na = ''"})
  void aMistakenRenamingIsShownTheRightForm(String toml) {
    assertThatThrownBy(() -> new Settings(toml))
        .hasMessageContainingAll("swiftmark.toml:2: ", "\" = \"");
  }

  @Test
  void whatTheFileDeclaresIsKnownWhateverWasTyped() {
    Settings file =
        new Settings(
            "results = 'kept'\nbenchmarks = ['a', 'b']\n[nightly]\nbenchmarks = ['b', 'c']");

    for (Settings settings : List.of(file, file.forNightly())) {
      settings.typed("benchmarks", "d").typed("results", "elsewhere");
      assertThat(settings.declaredBenchmarks()).containsExactly("a", "b", "c");
      assertThat(settings.untypedRunFiles().folder()).isEqualTo(Path.of("kept"));
    }
  }

  @Provide
  Arbitrary<String> damagedSettings() {
    return Damaged.text(
        """
        target = ["linux-static"]
        thresholds = { launch = "10%" }
        [benchmark."Benchmarks/parse"]
        env = { MODE = "strict" }
        timeout = "5s"
        [[budgets]]
        target = "linux-*"
        size = "32 KiB"
        [boards.mine]
        triple = "armv7-none-none-eabi"
        cpu = "cortex-m3"
        machine = "mps2-an385"
        flash = { origin = 0, size = "256K" }
        ram = { origin = 0x20000000, size = "64K" }
        [nightly]
        shard = "1/4"
        """);
  }

  @Property(seed = "1", tries = 500)
  void aDamagedFileIsReadOrRefusedByName(@ForAll("damagedSettings") String toml) {
    var share = new AcceptedShare("settings", 5);
    try {
      Settings settings = new Settings(toml).forNightly();
      assertThat(settings.targets().all()).isNotEmpty();
      assertThat(settings.all("shard", Shard::parse))
          .allMatch(shard -> shard.number() <= shard.of());
      share.accepted();
    } catch (UserError refused) {
      share.refused();
      assertThat(refused).hasMessageStartingWith("swiftmark.toml");
    }
  }

  @Test
  void theRootsRulesHoldInAFolderBelowItAndItsOtherKeysDoNot(@TempDir Path root)
      throws IOException {
    Files.writeString(root.resolve("swiftmark.toml"), "target = 'wasm'\n[[budgets]]\nleaks = 0");

    Settings below = Settings.in(Files.createDirectory(root.resolve("Benchmarks")));

    assertThat(below.budgets().all()).hasSize(1);
    assertThat(below.request().places().targets()).isEmpty();
  }
}

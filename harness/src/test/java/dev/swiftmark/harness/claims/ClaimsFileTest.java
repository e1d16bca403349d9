package dev.swiftmark.harness.claims;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.harness.results.Claim;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.harness.sources.BuiltIn;
import dev.swiftmark.harness.sources.Group;
import dev.swiftmark.harness.toml.TomlFile;
import dev.swiftmark.targets.Targets;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.testing.AcceptedShare;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import net.jqwik.api.statistics.StatisticsReport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@StatisticsReport(onFailureOnly = true)
class ClaimsFileTest {
  private static final String GOOD =
      """
      [[claim]]
      says = "It costs."
      metric = "size"
      variants = [
        "plain",
        { name = "blocks/b", target = "linux-static", opt = "Onone" },
      ]
      expect = "more"
      within = "5%"
      """;

  private static List<Claim> read(String text) {
    var programs =
        Map.of(
            "g/plain", new Benchmark("g/plain", Sources.of("")),
            "g/blocks", new Benchmark("g/blocks", Sources.of("import Swiftmark")));
    var group = new Group("g", new TomlFile("g/claims.toml", text));
    return new ClaimsFile(group, programs, Targets.with(List.of())).read();
  }

  @Test
  void aVariantIsAProgramOrABlockAndCanPinItsBuild() {
    var variants =
        List.of(
            new Claim.Variant("g/plain", null, null, null, "more"),
            new Claim.Variant("g/blocks", "b", "linux-static", "Onone", "more"));

    assertThat(read(GOOD))
        .containsExactly(new Claim("g", "It costs.", Metric.SIZE, variants, 0.05, List.of()));
    assertThat(read(GOOD.replace("\"size\"", "[\"size\", \"time\"]")))
        .extracting(Claim::metric)
        .containsExactly(Metric.SIZE, Metric.TIME);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          says =       | sais =    | 11 | Did you mean 'says'?
          says =       | # says =  | 10 | has no 'says'
          "size"       | "sise"    | 12 | Did you mean 'size'?
          "plain"      | "plian"   | 14 | Did you mean 'plain'?
          "plain"      | "plain/b" | 14 | does not import Swiftmark
          "plain",     | ''        | 13 | nothing to be set against
          linux-static | linux     | 15 | Unknown target
          Onone        | O3        | 15 | Unknown optimization
          "more"       | "bigger"  | 17 | nothing to expect
          "more"       | "< 2 ms"  | 17 | Write a size
          "more"       | ["more"]  | 17 | where a value belongs
          "5%"         | 5         | 18 | no percentage
          "5%"         | 5%        | 18 | It must be TOML
          """)
  void aMistakeInTheSecondClaimIsReportedAtItsOwnLine(
      String right, String wrong, int line, String message) {
    assertThatThrownBy(() -> read(GOOD + GOOD.replace(right, wrong)))
        .isInstanceOf(UserError.class)
        .hasMessageStartingWith("g/claims.toml:" + line + ": ")
        .hasMessageContaining(message);
  }

  @Test
  void everyBuiltInGroupHasValidClaims() throws IOException {
    List<String> groups =
        BuiltIn.all().stream().map(each -> each.name().replaceFirst("/.*", "")).distinct().toList();

    assertThat(
            Claims.of(Settings.here().typed("benchmarks", groups).request()).all().stream()
                .map(Claim::group)
                .distinct())
        .containsExactlyElementsOf(groups);
  }

  @Property(seed = "6", tries = 200)
  void blocksComeBackInTheOrderWritten(
      @ForAll @Size(min = 2, max = 6)
          List<@AlphaChars @StringLength(min = 1, max = 8) String> blocks) {
    String variants = blocks.stream().map(name -> "'blocks/" + name + "'").collect(joining(","));

    var claims = read("[[claim]]\nsays='x'\nmetric='time'\nvariants=[" + variants + "]");

    assertThat(claims.get(0).variants()).extracting(Claim.Variant::block).isEqualTo(blocks);
  }

  @Provide
  Arbitrary<String> scraps() {
    return Arbitraries.oneOf(
        Arbitraries.of("[", "]", "{}", "[]", "\"", "\n", "=", "1", "true", "[claim]", "[[x]]", "/"),
        Arbitraries.strings().ascii().ofMaxLength(4));
  }

  @Property(seed = "6", tries = 1000)
  void aDamagedFileIsReadOrRefusedByName(
      @ForAll @IntRange(max = 160) int start,
      @ForAll @IntRange(max = 12) int length,
      @ForAll("scraps") String scrap) {
    String damaged =
        new StringBuilder(GOOD)
            .replace(Math.min(start, GOOD.length()), start + length, scrap)
            .toString();
    var share = new AcceptedShare("claims", 3);
    try {
      assertThat(read(damaged)).allMatch(claim -> !claim.variants().isEmpty());
      share.accepted();
    } catch (UserError refused) {
      share.refused();
      assertThat(refused).hasMessageStartingWith("g/claims.toml:");
    }
  }
}

package dev.swiftmark.harness.results;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.dashboard.Dashboard;
import dev.swiftmark.harness.report.Format;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.targets.Status;
import dev.swiftmark.testing.AcceptedShare;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.StatisticsReport;
import org.apache.commons.io.FileUtils;

@StatisticsReport(onFailureOnly = true)
class DamagedRunsTest {
  private static final Run GOOD = good();
  private static final String EARLIER = "20000101T000000000Z-00000000";

  private static Run good() {
    var figure =
        new Claim.Score(Status.OK, Metric.LAUNCH, 3.0, Unit.NANOSECONDS, 1.5, List.of(1.0, 2.0));
    var finding =
        new Claim.Finding("6.2", "t", "local", "O", Claim.Standing.HELD, List.of(figure), null);
    var variant = new Claim.Variant("a", null, null, null, "more");
    Run run =
        Runs.of(
            Runs.timing("a", "t", 1, 2, 3).with(new Result.Reference("6.0", "6.0.3", 1.1, 0.1)),
            Runs.timing("b", "t", 1, 2, 3),
            Runs.failed("a", "retains"));
    var toolchain = new Toolchain.Identity("6.2", "6.2.3", "triple", false, "path", "f", Map.of());
    return Run.of(
            Instant.parse(run.startedAt()),
            run.machines(),
            List.of(toolchain),
            run.source(),
            run.results())
        .withClaims(
            List.of(new Claim("g", "So.", Metric.LAUNCH, List.of(variant), 0.1, List.of(finding))));
  }

  /** One value gives way to another. */
  @Provide
  Arbitrary<String> damaged() {
    String json = RunFiles.toJson(GOOD);
    List<MatchResult> values =
        Pattern.compile("(?<=[:\\[,])(\"[^\"]*\"(?!:)|[\\w.]+)").matcher(json).results().toList();
    return Combinators.combine(
            Arbitraries.of(values),
            Arbitraries.of("null", "-1", "1e308", "1e999", "\"NaN\"", "\"\"", "{}"))
        .as((old, other) -> json.substring(0, old.start()) + other + json.substring(old.end()));
  }

  // The dashboard judges the last run against the one before, as compare does.
  @Property(tries = 1000, generation = GenerationMode.EXHAUSTIVE)
  void whatOpensCanBeReportedMergedAndCompared(@ForAll("damaged") String json) throws IOException {
    Path folder = Files.createTempDirectory("runs");
    var share = new AcceptedShare("runs", 30);
    try {
      var files = new RunFiles(folder);
      Path file =
          Files.writeString(
              files.pathOf(GOOD), json.replace("\"shard\":null", "\"shard\":\"1/1\""));
      Run run = RunFiles.read(file);
      for (Format format : Format.values()) assertThat(format.render(run)).isNotEmpty();
      if ("1/1".equals(run.shard()))
        assertThat(new Merger(List.of(run)).run().results()).isEqualTo(run.results());
      Files.writeString(file, json);
      Files.writeString(
          folder.resolve(EARLIER + ".json"), RunFiles.toJson(GOOD).replace(GOOD.id(), EARLIER));
      assertThat(
              new Dashboard(files, Rules.DEFAULT, List::of, Console.silent())
                  .build(folder.resolve("site")))
          .exists();
      share.accepted();
    } catch (UserError refused) {
      share.refused();
      assertThat(refused).hasMessageContainingAll(GOOD.id(), "run file");
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }
}

package dev.swiftmark.harness.claims;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.fake.OnAFakeMachine;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Request;
import dev.swiftmark.harness.series.Metric;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClaimsTest extends OnAFakeMachine {
  private List<Cell> plan(String metrics) throws IOException {
    for (String name : List.of("a", "b", "bystander")) machine.program("g/" + name);
    var file =
        machine.write(
            "g/claims.toml",
            """
            [[claim]]
            says = "It takes longer to compile."
            metric = "compile"
            variants = ["a", { name = "b", opt = "Onone" }]
            expect = "more"
            """);
    Request request =
        machine.settings(metrics).typed("benchmarks", String.valueOf(file.getParent())).request();
    return Claims.of(request).plan(request, machine.newCommand()::plan).cells();
  }

  private static String nameOf(Cell cell) {
    return cell.benchmark().name() + " " + cell.level().name();
  }

  @Test
  void aClaimAddsItsMetricsAndLevelsOnlyToItsOwnPrograms() throws IOException {
    List<Cell> cells = plan("");

    assertThat(cells)
        .extracting(ClaimsTest::nameOf)
        .containsExactlyInAnyOrder("g/a O", "g/b O", "g/b Onone", "g/bystander O");
    assertThat(cells).allMatch(cell -> cell.metrics().containsAll(Metric.usual()));
    assertThat(cells)
        .filteredOn(cell -> cell.wants(Metric.COMPILE))
        .extracting(ClaimsTest::nameOf)
        .contains("g/a O", "g/b Onone")
        .doesNotContain("g/bystander O");
  }

  @Test
  void metricsThatWereNamedAreAllThatIsMeasured() throws IOException {
    assertThat(plan("leaks")).flatExtracting(Cell::metrics).containsOnly(Metric.LEAKS);
  }
}

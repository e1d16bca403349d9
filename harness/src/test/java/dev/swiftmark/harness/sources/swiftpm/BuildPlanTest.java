package dev.swiftmark.harness.sources.swiftpm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.testing.AcceptedShare;
import dev.swiftmark.testing.Damaged;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.StatisticsReport;
import org.junit.jupiter.api.Test;

@StatisticsReport(onFailureOnly = true)
class BuildPlanTest {
  private static final String GOOD =
      """
      commands:
        "App.module":
          inputs: ["/p/App/main.swift", "/b/Kit"]
          outputs: ["/b/App"]
          args: ["swiftc", "-module-name", "App", "-Xfrontend", "-load-plugin-executable", "-Xfrontend", "m"]
        "Kit.module":
          inputs: ["/p/Kit/kit.swift"]
          outputs: ["/b/Kit"]
          args: ["swiftc", "-module-name", "Kit"]
        "c.o":
          tool: clang
          args: ["clang", "-c", "/p/C/c.c"]
      """;

  private static BuildPlan read(String yaml) throws IOException {
    Path file = Files.writeString(Files.createTempFile("release", ".yaml"), yaml);
    try {
      return BuildPlan.read(file);
    } finally {
      Files.delete(file);
    }
  }

  private static List<String> modules(BuildPlan plan) {
    return plan.withImports(plan.swiftModules()).stream().map(BuildPlan.Job::moduleName).toList();
  }

  @Test
  void modulesComeAfterTheirImportsAndNeverInARing() throws IOException {
    assertThat(modules(read(GOOD))).containsExactly("Kit", "App");
    assertThat(read(GOOD).folders())
        .map(Path::toString)
        .containsExactly("/p/App", "/p/C", "/p/Kit");
    assertThatThrownBy(() -> modules(read(GOOD.replace("/p/Kit/kit.swift", "/b/App"))))
        .hasMessageContaining("needs itself");
  }

  @Test
  void aTargetKeepsTheNameThatItsModuleCannotHave() throws IOException {
    String yaml =
        "commands: {C.my-tool-x86_64-linux-release.module: {args: [-module-name, my_tool]}}";

    assertThat(read(yaml).swiftModules()).map(BuildPlan.Job::targetName).containsExactly("my-tool");
  }

  @Provide
  Arbitrary<String> damaged() {
    return Damaged.text(GOOD);
  }

  @Property(seed = "1", tries = 500)
  void aDamagedPlanIsReadOrRefused(@ForAll("damaged") String yaml) throws IOException {
    var share = new AcceptedShare("plans", 15);
    try {
      BuildPlan plan = read(yaml);
      assertThat(modules(plan)).hasSameSizeAs(plan.swiftModules());
      assertThat(plan.folders()).doesNotContainNull();
      for (BuildPlan.Job job : plan.jobs())
        assertThat(PlannedFlags.forImporters(PlannedFlags.of(job.args(), "/b")))
            .doesNotContain("-module-name");
      share.accepted();
    } catch (UserError refused) {
      share.refused();
      assertThat(refused).hasMessageContaining("SwiftPM's plan");
    }
  }
}

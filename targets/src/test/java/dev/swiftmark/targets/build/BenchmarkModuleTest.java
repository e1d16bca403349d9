package dev.swiftmark.targets.build;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BenchmarkModuleTest {
  @Test
  void whatTheModuleLacksIsNamed() {
    String errors =
        """
        a.swift:3:9: error: cannot find 'Statistics' in scope
        a.swift:4:9: error: value of type 'Benchmark' has no member 'run'
        a.swift:5:9: error: type 'Array<BenchmarkMetric>.ArrayLiteralElement' (aka 'BenchmarkMetric') has no member 'joules'
        """;

    assertThat(BenchmarkModule.whatIsLacking(errors).orElseThrow())
        .contains("no Statistics", "no Benchmark.run", "no BenchmarkMetric.joules");
  }

  @Test
  void aSuitesOwnMistakeIsNotBlamedOnTheModule() {
    String errors =
        """
        a.swift:3:9: error: cannot find 'BenchmarkFixtures' in scope
        a.swift:4:9: error: value of type 'BenchmarkData' has no member 'size'
        """;

    assertThat(BenchmarkModule.whatIsLacking(errors)).isEmpty();
  }
}

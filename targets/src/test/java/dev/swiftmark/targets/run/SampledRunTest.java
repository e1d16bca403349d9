package dev.swiftmark.targets.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.run.SampledRun.Address;
import dev.swiftmark.targets.run.SampledRun.Sample;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SampledRunTest {
  private static SampledRun of(String... lines) {
    List<Report> reports = Stream.of(lines).flatMap(line -> Report.parse(line).stream()).toList();
    return SampledRun.of(new Execution(List.of(), 1, 1, 0, 0, true, reports, Optional.empty()));
  }

  @Test
  void aStackRunsOnAcrossRecordsAndItsAddressesAreThoseOfTheirFiles() {
    SampledRun run =
        of(
            "object 1100 1200 1000\t",
            "object 5000 6000 5000\t/lib/libc.so",
            "symbol 5010\tmalloc",
            "stacks 2 64 5010\t",
            "stacks 1104\t",
            "profiled 4 1 0\t");

    assertThat(run.samples())
        .containsExactly(
            new Sample(
                List.of(
                    new Address(Address.EXECUTABLE, 0x104, "", true),
                    new Address("/lib/libc.so", 0x10, "malloc", false)),
                100));
  }

  @Test
  void aReportThatIsNotWholeIsNoProfile() {
    assertThatThrownBy(() -> of("stacks 1 64 5010\t"))
        .isInstanceOf(NotMeasured.class)
        .hasMessageContaining("_exit");
    assertThatThrownBy(() -> of("stacks 1 64 5010\t", "profiled 6 1 0\t"))
        .hasMessageContaining("garbled");
    assertThatThrownBy(() -> of("stacks 9 64 5010\t", "profiled 3 1 0\t"))
        .hasMessageContaining("garbled");
  }
}

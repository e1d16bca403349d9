package dev.swiftmark.targets.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.run.SampledRun.Address;
import dev.swiftmark.targets.run.SampledRun.Sample;
import dev.swiftmark.testing.AcceptedShare;
import dev.swiftmark.testing.Damaged;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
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

  @Provide
  Arbitrary<String> damaged() {
    return Damaged.text(
        """
        object 1100 1200 1000\t/bin/app
        symbol 1104\tmain
        stacks 2 64 5010\t
        stacks 1104 1 32 1108\t
        profiled 7 1 0\t
        """);
  }

  @Property(seed = "1", tries = 500)
  void damagedRecordsAreReadOrRefused(@ForAll("damaged") String records) {
    var share = new AcceptedShare("records", 10);
    try {
      assertThat(of(records.split("\n", -1)).samples())
          .allMatch(sample -> !sample.stack().isEmpty() && sample.nanoseconds() >= 0);
      share.accepted();
    } catch (NotMeasured refused) {
      assertThat(refused.reason()).containsPattern("garbled|cut short|without reporting");
      share.refused();
    }
  }
}

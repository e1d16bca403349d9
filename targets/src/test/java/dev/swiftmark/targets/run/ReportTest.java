package dev.swiftmark.targets.run;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.swiftmark.targets.NotMeasured;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportTest {
  @Property(seed = "1")
  void readsWhatTheTargetWrites(@ForAll List<Long> numbers, @ForAll String text) {
    String line =
        "kind"
            + numbers.stream().map(number -> " " + Long.toString(number, 16)).collect(joining())
            + "\t"
            + text;

    assertThat(Report.parse(line)).contains(new Report("kind", numbers, text));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "counts 1", "counts zz\t", "counts  1\t"})
  void passesOverAGarbledLine(String line) {
    assertThat(Report.parse(line)).isEmpty();
  }

  @Test
  void aNumberThatIsMissingFailsItsCellAlone() {
    Report report = Report.parse("exit 7\t").orElseThrow();

    assertThat(report.number(0)).isEqualTo(7);
    assertThatThrownBy(() -> report.number(1)).isInstanceOf(NotMeasured.class);
  }
}

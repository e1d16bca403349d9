package dev.swiftmark.targets.valgrind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.testing.AcceptedShare;
import dev.swiftmark.testing.Damaged;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class CostFileTest {
  private static final String CALLS =
      """
      positions: instr line
      events: Ir
      summary: 0
      ob=(1) /bin/app
      fn=(1) main
      0x10 3 5
      fn=(2) grow
      fn=(1)
      cob=(2) /lib/libc.so
      cfn=(3) (2)'(1)
      calls=2 0x80 7
      +4 * 30
      ob=(2)
      fn=(3)
      0x80 7 20
      -2 +1 10
      totals: 35
      """;

  private static CostFile read(String text) throws IOException {
    Path file = Files.writeString(Files.createTempFile("costs", ""), text);
    try {
      return CostFile.read(file);
    } finally {
      Files.delete(file);
    }
  }

  @Example
  void aCallIsChargedToItsCalleeAlone() throws IOException {
    assertThat(read(CALLS).byFunction()).isEqualTo(Map.of("main", 5L, "grow", 30L));
  }

  @Provide
  Arbitrary<String> damaged() {
    return Damaged.text(CALLS);
  }

  @Property(seed = "1", tries = 500)
  void aDamagedFileIsReadOrRefused(@ForAll("damaged") String text) {
    var share = new AcceptedShare("files", 10);
    try {
      CostFile file = read(text);
      assertThat(file.costs()).allMatch(cost -> cost.count() > 0);
      assertThat(CallTree.of(List.of(file)).isEmpty()).isEqualTo(file.costs().isEmpty());
      share.accepted();
    } catch (IOException refused) {
      assertThat(refused.getMessage()).matches(".* is (cut short|garbled)");
      share.refused();
    }
  }
}

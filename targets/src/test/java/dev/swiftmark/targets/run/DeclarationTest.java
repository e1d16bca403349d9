package dev.swiftmark.targets.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.run.Declaration.Kind;
import dev.swiftmark.targets.run.Declaration.Limits;
import dev.swiftmark.testing.AcceptedShare;
import dev.swiftmark.testing.Damaged;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class DeclarationTest {
  private static final String LISTING =
      """
      block 5 8 0 0\tparse
      declares 5 a\twallClock=2.5/ mallocCountTotal=/50 cpuTotal syscalls=inf/
      declares-custom 5 1\tlarger=1e+16/ bytes read
      """;

  private static List<Declaration> declaredIn(String listing) {
    List<Report> reports = listing.lines().flatMap(line -> Report.parse(line).stream()).toList();
    var execution = new Execution(List.of(), 1, 1, 0, 0, true, reports, Optional.empty());
    return Block.listedIn(execution).stream().flatMap(block -> block.declared().stream()).toList();
  }

  @Example
  void eachMetricHasItsLimitsAndAnInfiniteOneIsNone() {
    assertThat(declaredIn(LISTING))
        .containsExactly(
            new Declaration("wallClock", Kind.BUILT_IN, 10, new Limits(2.5, null)),
            new Declaration("mallocCountTotal", Kind.BUILT_IN, 10, new Limits(null, 50.0)),
            new Declaration("cpuTotal", Kind.BUILT_IN, 10, null),
            new Declaration("syscalls", Kind.BUILT_IN, 10, new Limits(null, null)),
            new Declaration(
                "bytes read", Kind.CUSTOM_PREFERRING_LARGER, 1, new Limits(1e16, null)));
  }

  @Provide
  Arbitrary<String> damaged() {
    return Damaged.text(LISTING);
  }

  /** An amount is divided by the operations, so none may be without them. */
  @Property(seed = "1", tries = 500)
  void aDamagedListingIsReadOrRefused(@ForAll("damaged") String listing) {
    var share = new AcceptedShare("listings", 25);
    try {
      assertThat(declaredIn(listing)).allMatch(each -> each.operations() > 0);
      share.accepted();
    } catch (NotMeasured refused) {
      assertThat(refused.reason()).containsPattern("garbled|cut short");
      share.refused();
    }
  }
}

package dev.swiftmark.harness.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.results.Hotspot;
import dev.swiftmark.toolchains.host.Completed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class TypeCheckProfileTest {
  private final TypeCheckProfile profile = new TypeCheckProfile();

  private static Completed printing(List<String> lines) {
    return new Completed(1, false, "", String.join("\n", lines));
  }

  @Example
  void onlyTheUsersFilesCountAndAnErrorIsLeftAlone() {
    Completed rest =
        profile.takeFrom(
            printing(
                List.of(
                    "2.47ms\tMy Core/K.swift:2:28\tglobal function Core.(file).keep()@My"
                        + " Core/K.swift:2:28",
                    "9.00ms\t<invalid loc>",
                    "9.00ms\t/sdk/Swift.swiftinterface:1:1",
                    "K.swift:1:8: error: no such module",
                    "0.50ms\t./-K.swift:3:8")));

    assertThat(rest.stderr()).isEqualTo("K.swift:1:8: error: no such module");
    assertThat(profile.details().get(Hotspot.BODIES))
        .containsExactly(new Hotspot("My Core/K.swift:2", 2_470_000, "keep()"));
    assertThat(profile.details().get(Hotspot.EXPRESSIONS))
        .containsExactly(new Hotspot("-K.swift:3", 500_000, null));
  }

  @Property(seed = "6")
  void theSlowestComesFirstAndNoLineTwiceAmidAnyOtherOutput(
      @ForAll @Size(min = 1, max = 40) List<@IntRange(max = 99_999) Integer> times,
      @ForAll String noise) {
    TypeCheckProfile fresh = new TypeCheckProfile();
    List<String> lines = new ArrayList<>(List.of(noise));
    for (int i = 0; i < times.size(); i++)
      lines.add(times.get(i) + ".00ms\ta.swift:" + i % 15 + ":" + i);

    fresh.takeFrom(printing(lines));

    List<Hotspot> slowest = fresh.details().getOrDefault(Hotspot.EXPRESSIONS, List.of());
    assertThat(slowest).hasSize(Math.min(10, times.size()));
    assertThat(slowest.get(0).time()).isEqualTo(Collections.max(times) * 1_000_000L);
    assertThat(slowest).extracting(Hotspot::location).doesNotHaveDuplicates();
    assertThat(slowest).extracting(each -> -each.time()).isSorted();
  }
}

package dev.swiftmark.harness.plan;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiltersTest {
  @ParameterizedTest
  @CsvSource({
    "Fields[name]-miss-N=8, Suite/Fields[name]-miss-N=8, true",
    "Fields[name]-miss-N=8, Suite/Fields[name]-miss-N=9, false",
    "append(_:, a/append(_:), true",
    "a+b, sum/a+b, true",
    "^a/(x|y)$, a/y, true",
    "^a/(x|y)$, a/yy, false",
    "(?i)JSON, json, true",
    "(a)\\1, aa, true"
  })
  void aFilterIsAPatternAndItsOwnText(String filter, String name, boolean matches) {
    assertThat(Filters.of(filter).matcher(name).find()).isEqualTo(matches);
  }

  @Property(seed = "1", tries = 500)
  void everyNameMatchesItselfAndIsQuotedAsTyped(
      @ForAll
          @Chars({'a', 'E', 'Q', '\\', '[', ']', '(', ')', '?', '*', '|', '{', '^', '$', '#', ' '})
          @StringLength(max = 8)
          String name) {
    assertThat(Filters.of(name).matcher("file/" + name).find()).isTrue();
    assertThat(Filters.typed(Filters.of(name))).isEqualTo(name);
  }
}

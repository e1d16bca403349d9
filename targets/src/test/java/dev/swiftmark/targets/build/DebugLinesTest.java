package dev.swiftmark.targets.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.targets.build.DebugLines.Frame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class DebugLinesTest {
  private static final String GOOD =
      """
      !0 = !DIFile(filename: "a.swift")
      !1 = distinct !DISubprogram(name: "f", linkageName: "$sf", file: !0, line: 1)
      !2 = distinct !DILexicalBlock(scope: !1, file: !0)
      !3 = !DILocation(line: 7, scope: !1)
      !4 = !DILocation(line: 5, scope: !2, inlinedAt: !3)
      """;

  private static final DebugLines.Function FUNCTION = new DebugLines.Function(1, "$sf");

  private static List<Frame> frames(String ir) throws IOException {
    Path file = Files.writeString(Files.createTempFile("main", ".ll"), ir);
    try {
      return new DebugLines(file, List.of("a.swift")).frames(4, false);
    } finally {
      Files.delete(file);
    }
  }

  @Test
  void framesComeInnermostFirst() throws IOException {
    assertThat(frames(GOOD))
        .containsExactly(new Frame(FUNCTION, "a.swift", 5), new Frame(FUNCTION, "a.swift", 7));
  }

  @Test
  void anExpansionIsKnownByItsMangledNameAndAnyOtherFileHasNoLines() throws IOException {
    String elsewhere =
        GOOD.replace("scope: !1, file: !0", "scope: !1, file: !5")
            + "!5 = !DIFile(filename: \"%s\")";

    assertThat(frames(elsewhere.formatted("generated/@__swiftmacro_4mainfMf_.swift")))
        .startsWith(new Frame(FUNCTION, "@__swiftmacro_4mainfMf_", 5));
    assertThat(frames(elsewhere.formatted("b.swift"))).startsWith(new Frame(FUNCTION, "", 0));
  }

  @Test
  void aFunctionOfNoFileIsInTheFileOfItsScopes() throws IOException {
    assertThat(frames(GOOD.replace("file: !0, line: 1", "file: !9"))).isEqualTo(frames(GOOD));
  }

  @Test
  void theEndOfTopLevelCodeIsNotOnLineOne() throws IOException {
    assertThat(frames(GOOD.replace("line: 5", "line: 1")).get(0).line()).isZero();
    assertThat(frames(GOOD.replace("line: 5", "line: 1, column: 3")).get(0).line()).isOne();
  }

  @Provide
  Arbitrary<String> renumbered() {
    List<MatchResult> numbers = Pattern.compile("\\d").matcher(GOOD).results().toList();
    return Combinators.combine(
            Arbitraries.of(numbers), Arbitraries.of("", "0", "1", "2", "3", "4", "4000000000"))
        .as((old, other) -> GOOD.substring(0, old.start()) + other + GOOD.substring(old.end()));
  }

  @Property(seed = "1")
  void ringsAndHugeNumbersGiveNoMoreFrames(@ForAll("renumbered") String ir) throws IOException {
    assertThat(frames(ir)).hasSizeLessThanOrEqualTo(2).allMatch(frame -> frame.line() >= 0);
  }
}

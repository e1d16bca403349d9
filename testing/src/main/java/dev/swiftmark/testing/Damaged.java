package dev.swiftmark.testing;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** Valid samples with one thing wrong. */
public final class Damaged {
  private static final List<String> SCRAPS =
      List.of(
          "",
          "0",
          "-1",
          "9".repeat(30),
          "null",
          "[]",
          "{}",
          "\"\"",
          "\"\\u0000\"",
          "\"",
          "\n",
          "[".repeat(5000),
          "x".repeat(5000));

  private Damaged() {}

  /** A word, a literal or a sign gives way to a scrap or to another of them, or ends the text. */
  public static Arbitrary<String> text(String valid) {
    List<MatchResult> tokens =
        Pattern.compile("\"[^\"\n]*\"|\\w+|\\S").matcher(valid).results().toList();
    Arbitrary<MatchResult> token = Arbitraries.of(tokens);
    return Combinators.combine(
            token,
            Arbitraries.oneOf(Arbitraries.of(SCRAPS), token.map(MatchResult::group)),
            Arbitraries.of(false, false, false, true))
        .as(
            (old, scrap, cut) ->
                valid.substring(0, old.start()) + (cut ? "" : scrap + valid.substring(old.end())));
  }
}

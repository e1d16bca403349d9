package dev.swiftmark.toolchains;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.swiftmark.testing.AcceptedShare;
import dev.swiftmark.toolchains.base.UserError;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Inputs that are nearly right, since random ones never get past a parser's first line. */
public final class Fuzz {
  private Fuzz() {}

  public static Arbitrary<String> madeOf(String... pieces) {
    return Arbitraries.of(pieces).list().ofMaxSize(8).map(some -> String.join("", some));
  }

  /** The document, with any JSON in some of the places that are marked as «their usual value». */
  public static Arbitrary<String> json(String template) {
    String[] parts = template.split("[«»]", -1);
    Arbitrary<String> odd =
        Arbitraries.of(
            "null",
            "7",
            "true",
            "[]",
            "{}",
            "[[null]]",
            "{\"a\": {}}",
            "\"\"",
            "\"\\u0000\"",
            "\"a b%\"",
            "\"../..\"",
            "\"6.2.3\"",
            "\"main-snapshot-2026-01-01\"",
            "{");
    return odd.optional(0.15)
        .list()
        .ofSize(parts.length)
        .map(
            others -> {
              StringBuilder text = new StringBuilder();
              for (int at = 0; at < parts.length; at++)
                text.append(at % 2 == 0 ? parts[at] : others.get(at).orElse(parts[at]));
              return text.toString();
            });
  }

  /** Each number gives a place, and a value for the byte there. */
  public static byte[] damaged(byte[] good, List<Integer> changes) {
    byte[] bytes = good.clone();
    for (int change : changes) bytes[Math.floorMod(change >> 8, bytes.length)] = (byte) change;
    return bytes;
  }

  /** The work must also succeed for that share of the property's tries. */
  public static void worksOrIsAUserError(
      String inputs, double leastPercent, ThrowingCallable work) {
    var share = new AcceptedShare(inputs, leastPercent);
    Throwable thrown = catchThrowable(work);
    if (thrown == null) {
      share.accepted();
    } else {
      assertThat(thrown).isInstanceOf(UserError.class);
      share.refused();
    }
  }
}

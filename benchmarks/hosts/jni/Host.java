import java.util.stream.IntStream;

/** Each block mixes the same hundred numbers, with one call for each. */
public final class Host {
  private static final int COUNT = 100;
  private static final int EXPECTED =
      IntStream.range(0, COUNT).reduce(0, (state, value) -> state * 31 + value);

  private static native int mix(int state, int value);

  private static native int mixAll(int count);

  public static void main(String[] arguments) {
    Swiftmark.benchmark("within-swift", () -> check(mixAll(COUNT)));
    Swiftmark.benchmark("from-java", () -> check(mixOneByOne()));
  }

  private static int mixOneByOne() {
    int state = 0;
    for (int value = 0; value < COUNT; value++) state = mix(state, value);
    return state;
  }

  private static void check(int answer) {
    if (answer != EXPECTED) throw new AssertionError("got " + answer + ", not " + EXPECTED);
  }
}

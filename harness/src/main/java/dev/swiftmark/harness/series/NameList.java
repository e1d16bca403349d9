package dev.swiftmark.harness.series;

import static java.util.stream.Collectors.joining;

import java.util.Collection;

/** Lists names in a sentence, which must stay short however many there are. */
public final class NameList {
  private static final int MOST = 10;

  private NameList() {}

  public static String some(Collection<String> names) {
    return names.stream().limit(MOST).collect(joining(", "))
        + (names.size() > MOST ? " and " + (names.size() - MOST) + " more" : "");
  }
}

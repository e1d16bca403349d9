package dev.swiftmark.harness.results;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/**
 * How a figure was taken. Files hold it as one text, "NAME; CONDITIONS".
 *
 * @param name figures are comparable only where this is equal
 * @param conditions such as a runtime's version, whose change is one that a comparison should show
 */
public record Method(String name, String conditions) {
  private static final String SEPARATOR = "; ";

  /** Whatever follows a separator in the name is a condition, as it will be once a file is read. */
  public Method {
    if (name == null || conditions == null)
      throw new IllegalArgumentException("a method is no text");
    String whole = joined(name, conditions);
    int end = whole.indexOf(SEPARATOR);
    name = end < 0 ? whole : whole.substring(0, end);
    conditions = end < 0 ? "" : whole.substring(end + SEPARATOR.length());
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Method of(String text) {
    return new Method(text, "");
  }

  /** Its figures are not comparable with those that lack the qualifier. */
  public Method qualified(String qualifier) {
    return qualifier.isEmpty() ? this : new Method(name + ", " + qualifier, conditions);
  }

  @JsonValue
  @Override
  public String toString() {
    return joined(name, conditions);
  }

  private static String joined(String first, String second) {
    return first.isEmpty() || second.isEmpty() ? first + second : first + SEPARATOR + second;
  }
}

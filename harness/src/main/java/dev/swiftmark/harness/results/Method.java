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

  public Method {
    if (name == null || conditions == null)
      throw new IllegalArgumentException("a method is no text");
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Method parse(String text) {
    String[] parts = text.split(SEPARATOR, 2);
    return new Method(parts[0], parts.length == 2 ? parts[1] : "");
  }

  public static Method named(String name) {
    return new Method(name, "");
  }

  /** With one more condition, unless that is empty. */
  public Method under(String condition) {
    return new Method(name, joined(conditions, condition));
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

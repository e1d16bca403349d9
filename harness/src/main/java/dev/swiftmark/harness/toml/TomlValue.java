package dev.swiftmark.harness.toml;

import dev.swiftmark.toolchains.base.UserError;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a key of a TOML file is set to, or one item of that. Asking it for what it does not hold
 * throws a {@link UserError} that names its file and line.
 */
public final class TomlValue {
  sealed interface Content {}

  record Table(Map<String, TomlValue> entries) implements Content {}

  record Items(List<TomlValue> items) implements Content {}

  record Single(Object value, String text) implements Content {}

  /** Work that can meet bad input. */
  public interface Work<T, E extends Exception> {
    T get() throws E;
  }

  private final String file;
  private final int line;
  private final String key;
  private final Content content;

  TomlValue(String file, int line, String key, Content content) {
    this.file = file;
    this.line = line;
    this.key = key;
    this.content = content;
  }

  /** An item has the key of its list. */
  public String key() {
    return key;
  }

  public UserError error(String message) {
    return errorAt(file, line, message);
  }

  static UserError errorAt(String file, int line, String message) {
    return new UserError(file + ":" + line + ": " + message);
  }

  /** Any bad input that the work meets is put down to this value. */
  public <T, E extends Exception> T blaming(Work<T, E> work) throws E {
    try {
      return work.get();
    } catch (UserError error) {
      throw error(error.getMessage());
    }
  }

  public boolean isTable() {
    return content instanceof Table;
  }

  /** The key must match in letter case too. */
  public Optional<TomlValue> get(String name) {
    return Optional.ofNullable(table().get(name));
  }

  /** The entries come in the order in which they were written. */
  public List<TomlValue> entries() {
    return List.copyOf(table().values());
  }

  /** Refuses a table that has other keys, or these in another letter case. */
  public void allowOnly(List<String> known) {
    for (TomlValue entry : entries())
      if (!known.contains(entry.key))
        throw entry.error(UserError.unknown("key", entry.key, known).getMessage());
  }

  /** Returns the known key that this one is, in any letter case. */
  public String keyAmong(List<String> known) {
    return blaming(() -> UserError.pick("key", key, known, name -> name));
  }

  /** Returns the entries by their known keys, which can be written in any letter case. */
  public Map<String, TomlValue> fields(List<String> known) {
    Map<String, TomlValue> fields = new LinkedHashMap<>();
    for (TomlValue entry : entries()) fields.put(entry.keyAmong(known), entry);
    return fields;
  }

  private Map<String, TomlValue> table() {
    if (content instanceof Table table) return table.entries();
    throw wrongType("a table");
  }

  /** A list of one item needs no brackets. */
  public List<TomlValue> items() {
    return content instanceof Items list ? list.items() : List.of(this);
  }

  /** Returns a single value of any type as text, as the command line would give it. */
  public String text() {
    if (content instanceof Single single) return single.text();
    throw error("'" + key + "' has a list or a table where a value belongs.");
  }

  /** Parses the {@link #text}, and puts the parser's refusal down to this value. */
  public <T> T as(Function<String, T> parser) {
    String text = text();
    return blaming(() -> parser.apply(text));
  }

  public String string() {
    return single(String.class, "text in quotes");
  }

  public List<String> strings() {
    return items().stream()
        .map(item -> item.single(String.class, "a list of texts in quotes"))
        .toList();
  }

  public String oneOf(List<String> choices) {
    String given = string();
    // Two files can differ in letter case alone.
    if (choices.contains(given)) return given;
    return blaming(() -> UserError.pick(key, given, choices, choice -> choice));
  }

  public boolean isTrue() {
    return single(Boolean.class, "true or false");
  }

  public int number(int least, int most) {
    String wanted = "a whole number from " + least + " to " + most;
    long number = single(Long.class, wanted);
    if (number < least || number > most) throw wrongType(wanted);
    return (int) number;
  }

  private <T> T single(Class<T> type, String wanted) {
    if (content instanceof Single single && type.isInstance(single.value()))
      return type.cast(single.value());
    throw wrongType(wanted);
  }

  private UserError wrongType(String wanted) {
    return error("'" + key + "' takes " + wanted + ".");
  }
}

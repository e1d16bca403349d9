package dev.swiftmark.harness.settings;

import dev.swiftmark.harness.toml.TomlValue;
import dev.swiftmark.toolchains.base.UserError;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gathers the variables for a program. A later one replaces an earlier one of the same name. */
public final class Variables {
  private static final Pattern FORM = Pattern.compile("(?s)([A-Za-z_][\\w.-]*)(?:=([^\\x00]*))?");

  private final Function<String, @Nullable String> inherited;
  private final SortedMap<String, String> all = new TreeMap<>();

  /** A name without a value takes the one that this function has for it. */
  public Variables(Function<String, @Nullable String> inherited) {
    this.inherited = inherited;
  }

  /** Takes NAME=VALUE, or NAME. No message quotes it, since a value can be a secret. */
  public Variables add(String text) {
    Matcher variable = FORM.matcher(text);
    if (!variable.matches())
      throw new UserError(
          "A variable is written NAME=VALUE, or NAME to pass on your own. A name has letters,"
              + " digits and underscores, and no spaces.");
    String name = variable.group(1);
    if (name.startsWith("SWIFTMARK_TASK"))
      throw new UserError("swiftmark sets " + name + " itself. Choose another name.");
    String value = variable.group(2) != null ? variable.group(2) : inherited.apply(name);
    if (value != null) all.put(name, value);
    else if (!all.containsKey(name))
      throw new UserError(
          "The variable %s is not set. Export it, or write %1$s=VALUE.".formatted(name));
    return this;
  }

  /** Takes a table of names and values, or a list of what the command line would give. */
  void add(@Nullable TomlValue option) {
    if (option == null) return;
    if (option.isTable())
      option.entries().forEach(entry -> entry.as(value -> add(entry.key() + "=" + value)));
    else option.items().forEach(item -> item.as(this::add));
  }

  public SortedMap<String, String> all() {
    return new TreeMap<>(all);
  }
}

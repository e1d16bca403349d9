package dev.swiftmark.harness.inspect;

import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells places in the user's files from those in libraries and in code that the compiler made. */
record Origins(Set<String> files) {
  private static final Pattern NUMBER = Pattern.compile("[1-9]\\d{0,8}");

  Line.@Nullable Origin at(@Nullable String file, String line) {
    if (file == null || !NUMBER.matcher(line).matches()) return null;
    String name = file.startsWith("./") ? file.substring(2) : file;
    return files.contains(name) ? new Line.Origin(name, Integer.parseInt(line)) : null;
  }
}

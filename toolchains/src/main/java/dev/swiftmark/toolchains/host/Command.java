package dev.swiftmark.toolchains.host;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A command as data. It gets exactly this environment, and no input.
 *
 * @param folder where it runs; null for the caller's folder
 */
public record Command(
    List<String> words, Map<String, String> environment, @Nullable Path folder, Duration limit) {
  private static final Duration DEFAULT_LIMIT = Duration.ofMinutes(1);

  /** Each word is a string, a path or a collection of them. */
  public static Command of(Object... words) {
    return new Command(List.of(), Map.of(), null, DEFAULT_LIMIT).with(words);
  }

  public Command with(Object... more) {
    List<String> all = new ArrayList<>(words);
    for (Object word : more) {
      if (word instanceof Collection<?> several) several.forEach(each -> all.add(each.toString()));
      else all.add(word.toString());
    }
    return new Command(List.copyOf(all), environment, folder, limit);
  }

  public Command withEnvironment(Map<String, String> more) {
    SortedMap<String, String> all = new TreeMap<>(environment);
    all.putAll(more);
    return new Command(words, all, folder, limit);
  }

  /** Passes on those of the harness's own variables that are set. */
  public Command inheriting(String... names) {
    Map<String, String> inherited = new HashMap<>(System.getenv());
    inherited.keySet().retainAll(Arrays.asList(names));
    return withEnvironment(inherited);
  }

  /** Left as it is for a path that is not ASCII, on which swiftc crashes. */
  public Command withTemporaryFolder(Path temporary) {
    boolean ascii = temporary.toString().chars().allMatch(character -> character < 128);
    return ascii ? withEnvironment(Map.of("TMPDIR", temporary.toString())) : this;
  }

  public Command in(Path newFolder) {
    return new Command(words, environment, newFolder, limit);
  }

  public Command within(Duration newLimit) {
    return new Command(words, environment, folder, newLimit);
  }

  /** The command as a shell takes it. The values of proxy variables can hold passwords. */
  public String pasteable() {
    StringJoiner line =
        new StringJoiner(" ", folder == null ? "" : "cd " + quote(folder.toString()) + " && ", "");
    environment.forEach(
        (name, value) -> {
          if (!name.endsWith("_proxy")) line.add(name + "=" + quote(value));
        });
    words.forEach(word -> line.add(quote(word)));
    return line.toString();
  }

  public static String quote(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}

package dev.swiftmark.toolchains.host;

import dev.swiftmark.toolchains.base.Secrets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A command as data. It gets exactly this environment, and no input.
 *
 * @param inherited variables of the harness's own that it also gets, if it runs on this machine
 * @param folder where it runs; null for the caller's folder
 */
public record Command(
    List<String> words,
    Map<String, String> environment,
    List<String> inherited,
    @Nullable Path folder,
    Duration limit) {
  private static final Duration DEFAULT_LIMIT = Duration.ofMinutes(1);

  /** Each word is a string, a path or a collection of them. */
  public static Command of(Object... words) {
    return new Command(List.of(), Map.of(), List.of(), null, DEFAULT_LIMIT).with(words);
  }

  public Command with(Object... more) {
    List<String> all = new ArrayList<>(words);
    for (Object word : more) {
      if (word instanceof Collection<?> several) several.forEach(each -> all.add(each.toString()));
      else all.add(word.toString());
    }
    return withWords(all);
  }

  /** Each of the words, after that option. */
  public Command withEach(String option, List<?> values) {
    return with(values.stream().flatMap(value -> Stream.of(option, value)).toList());
  }

  /** Another command, with the same surroundings. */
  public Command withWords(List<String> others) {
    return new Command(List.copyOf(others), environment, inherited, folder, limit);
  }

  public Command withEnvironment(Map<String, String> more) {
    SortedMap<String, String> all = new TreeMap<>(environment);
    all.putAll(more);
    return new Command(words, all, inherited, folder, limit);
  }

  public Command inheriting(String... names) {
    return new Command(
        words,
        environment,
        Stream.concat(inherited.stream(), Stream.of(names)).toList(),
        folder,
        limit);
  }

  /** Holds inherited values, so it is for starting the process and must never be shown. */
  Map<String, String> environmentOnThisMachine() {
    SortedMap<String, String> all = new TreeMap<>(System.getenv());
    all.keySet().retainAll(inherited);
    all.putAll(environment);
    return all;
  }

  /** Left as it is for a path that is not ASCII, on which swiftc crashes. */
  public Command withTemporaryFolder(Path temporary) {
    boolean ascii = temporary.toString().chars().allMatch(character -> character < 128);
    return ascii ? withEnvironment(Map.of("TMPDIR", temporary.toString())) : this;
  }

  public Command in(Path newFolder) {
    return new Command(words, environment, inherited, newFolder, limit);
  }

  public Command within(Duration newLimit) {
    return new Command(words, environment, inherited, folder, newLimit);
  }

  /**
   * The command as a shell takes it. It shows no value that came from the user's environment, which
   * their shell has already. A proxy's value can come from a variable that is spelt otherwise.
   */
  public String pasteable() {
    StringJoiner line =
        new StringJoiner(" ", folder == null ? "" : "cd " + quote(folder.toString()) + " && ", "");
    environment.forEach(
        (name, value) -> {
          boolean isTheUsers = value.equals(System.getenv(name)) || name.matches("(?i).*_proxy");
          if (!isTheUsers) line.add(name + "=" + quote(value));
        });
    words.forEach(word -> line.add(quote(Secrets.hide(word))));
    return line.toString();
  }

  /** The generated one would show the environment. */
  @Override
  public String toString() {
    return pasteable();
  }

  public static String quote(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}

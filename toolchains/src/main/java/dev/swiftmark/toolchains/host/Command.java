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
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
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
  private static final Pattern WORD_PART =
      Pattern.compile("'[^']*'|\"[^\"]*\"|\\\\['\"\\s]|[^\\s'\"\\\\]+|\\S");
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
    return line(
        (name, value) -> !value.equals(System.getenv(name)) && !name.matches("(?i).*_proxy"),
        Secrets::hide);
  }

  /** The command for another machine's shell, which has none of the user's variables. */
  public String whole() {
    return line((name, value) -> true, word -> word);
  }

  private String line(BiPredicate<String, String> showsVariable, UnaryOperator<String> shown) {
    StringJoiner line =
        new StringJoiner(" ", folder == null ? "" : "cd " + quote(folder.toString()) + " && ", "");
    environment.forEach(
        (name, value) -> {
          if (showsVariable.test(name, value)) line.add(name + "=" + quote(value));
        });
    words.forEach(word -> line.add(quote(shown.apply(word))));
    return line.toString();
  }

  /** A record's own toString would show the whole environment. */
  @Override
  public String toString() {
    return pasteable();
  }

  /** Parts a line into words at its spaces, but for those in quotes or after a backslash. */
  public static List<String> split(String line) {
    List<String> words = new ArrayList<>();
    int end = -1;
    for (MatchResult part : WORD_PART.matcher(line).results().toList()) {
      String text = part.group();
      boolean quoted = text.length() > 1 && "'\"".indexOf(text.charAt(0)) >= 0;
      if (quoted) text = text.substring(1, text.length() - 1);
      else if (text.length() > 1 && text.charAt(0) == '\\') text = text.substring(1);
      words.add(part.start() == end ? words.remove(words.size() - 1) + text : text);
      end = part.end();
    }
    return words;
  }

  public static String quote(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}

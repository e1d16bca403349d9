package dev.swiftmark.targets.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the user gives a program each time that it starts, and how it is to end.
 *
 * @param variables added to its environment. Their values can be secrets, so nothing stores them
 * @param folder where it runs, and where the paths of its input and its data begin
 * @param data the files and folders that it reads
 * @param status the exit status that means success
 */
public record Invocation(
    List<String> arguments,
    SortedMap<String, String> variables,
    Path folder,
    Input input,
    List<Path> data,
    int status) {
  public static final Invocation PLAIN =
      new Invocation(List.of(), new TreeMap<>(), Path.of(""), Input.NONE, List.of(), 0);

  /**
   * A program's standard input.
   *
   * @param file null for empty input
   * @param wasStreamed whether swiftmark got input that cannot be read again for each launch
   */
  public record Input(@Nullable Path file, boolean wasStreamed) {
    public static final Input NONE = new Input(null, false);
    public static final Input STREAMED = new Input(null, true);

    public static Input of(Path file) {
      return new Input(file, false);
    }
  }

  public Invocation withArguments(List<String> others) {
    return new Invocation(others, variables, folder, input, data, status);
  }

  public Invocation withMoreVariables(Map<String, String> more) {
    SortedMap<String, String> all = new TreeMap<>(variables);
    all.putAll(more);
    return new Invocation(arguments, all, folder, input, data, status);
  }

  public Invocation in(Path otherFolder) {
    return new Invocation(arguments, variables, otherFolder, input, data, status);
  }

  /** Its input, and then its data, as they were named. */
  public List<Path> files() {
    return Stream.concat(Stream.ofNullable(input.file()), data.stream()).toList();
  }

  /** The generated one would show the values of the variables. */
  @Override
  public String toString() {
    return List.of(arguments, variables.keySet(), files(), status).toString();
  }
}

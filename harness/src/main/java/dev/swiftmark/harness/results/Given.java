package dev.swiftmark.harness.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.swiftmark.targets.run.Invocation;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.host.Command;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a program was given besides its arguments, and the status that it was to end with.
 *
 * @param input the path of its standard input
 * @param files a hash of its input and its data; absent if it has none, or one was missing
 * @param env the name of each variable, with a hash of its value that is too short to give it away
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Given(
    @Nullable String input,
    List<String> data,
    @Nullable String files,
    SortedMap<String, String> env,
    @Nullable Integer expectStatus) {
  public static final Given NOTHING = new Given(null, List.of(), null, new TreeMap<>(), null);

  /** Of the guesses at a secret, one in 65,536 has the same hash. */
  private static final int DIGITS_OF_A_VALUE = 4;

  public Given {
    data = data == null ? List.of() : List.copyOf(data);
    env = env == null ? new TreeMap<>() : new TreeMap<>(Map.copyOf(env));
  }

  public static Given of(Invocation invocation, @Nullable String files) {
    SortedMap<String, String> env = new TreeMap<>(invocation.variables());
    env.replaceAll(
        (name, value) ->
            new Digest().add(name).add(value).finish().substring(0, DIGITS_OF_A_VALUE));
    Path input = invocation.input().file();
    return new Given(
        input == null ? null : input.toString(),
        invocation.data().stream().map(Path::toString).toList(),
        files,
        env,
        invocation.status() == 0 ? null : invocation.status());
  }

  /** The options that give the same again, where the variables are set. */
  public List<String> options() {
    return Command.of()
        .withEach("--input", Stream.ofNullable(input).toList())
        .withEach("--data", data)
        .withEach("--env", List.copyOf(env.keySet()))
        .withEach("--expect-status", Stream.ofNullable(expectStatus).toList())
        .words();
  }
}

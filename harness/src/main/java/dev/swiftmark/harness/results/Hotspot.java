package dev.swiftmark.harness.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * An expression or a function body that was slow to type-check.
 *
 * @param location FILE:LINE
 * @param time in nanoseconds
 * @param name a function's
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Hotspot(String location, long time, @Nullable String name) {
  public static final String EXPRESSIONS = "slowestExpressions";
  public static final String BODIES = "slowestFunctionBodies";

  /** Those under one key of the details, whether just measured or read from a file. */
  public static List<Hotspot> in(Result result, String key) {
    Object listed = result.details().get(key);
    if (listed == null) return List.of();
    JsonNode entries = JsonMapper.shared().valueToTree(listed);
    return entries
        .valueStream()
        .map(
            entry ->
                new Hotspot(
                    entry.path("location").asString(""),
                    entry.path("time").asLong(0),
                    entry.path("name").stringValueOpt().orElse(null)))
        .toList();
  }
}

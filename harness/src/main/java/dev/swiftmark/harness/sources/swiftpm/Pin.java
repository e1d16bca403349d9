package dev.swiftmark.harness.sources.swiftpm;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/**
 * The version of one dependency, with the fields that Package.resolved gives it.
 *
 * @param state its revision, and its version or branch
 */
record Pin(String identity, String kind, String location, Map<String, String> state) {

  /** Of an entry of SwiftPM's workspace-state.json. The state is empty for a folder. */
  static Pin of(JsonNode dependency) {
    JsonNode reference = dependency.path("packageRef");
    JsonNode state = dependency.path("state");
    SortedMap<String, String> fields = new TreeMap<>();
    for (String name : List.of("branch", "revision", "version")) {
      // A registry's package has no checkout.
      JsonNode value =
          (state.has("checkoutState") ? state.path("checkoutState") : state).path(name);
      if (value.isString()) fields.put(name, value.asString());
    }
    return new Pin(
        reference.path("identity").asString(""),
        reference.path("kind").asString(""),
        reference.path("location").asString(""),
        fields);
  }
}

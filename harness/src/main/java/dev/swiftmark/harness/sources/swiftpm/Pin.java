package dev.swiftmark.harness.sources.swiftpm;

import java.util.List;
import java.util.Locale;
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
    // A registry's package has no checkout.
    Map<String, String> fields =
        fieldsOf(state.has("checkoutState") ? state.path("checkoutState") : state);
    return new Pin(
        reference.path("identity").asString(""),
        reference.path("kind").asString(""),
        reference.path("location").asString(""),
        fields);
  }

  /** Of a Package.resolved. Its first format gives a repository's address, and no identity. */
  static List<Pin> allOf(JsonNode resolved) {
    return (resolved.has("object") ? resolved.path("object") : resolved)
        .path("pins")
        .valueStream()
        .map(
            pin -> {
              String location =
                  pin.path("location").asString(pin.path("repositoryURL").asString(""));
              String name = location.replaceFirst("(\\.git)?/?$", "").replaceFirst(".*[/:]", "");
              String kind = location.startsWith("/") ? "localSourceControl" : "remoteSourceControl";
              return new Pin(
                  pin.path("identity").asString(name.toLowerCase(Locale.ROOT)),
                  pin.path("kind").asString(kind),
                  location,
                  fieldsOf(pin.path("state")));
            })
        .toList();
  }

  private static Map<String, String> fieldsOf(JsonNode state) {
    SortedMap<String, String> fields = new TreeMap<>();
    for (String name : List.of("branch", "revision", "version"))
      if (state.path(name).isString()) fields.put(name, state.path(name).asString());
    return fields;
  }
}

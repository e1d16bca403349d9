package dev.swiftmark.harness.explain;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.results.CallPaths.Frame;
import dev.swiftmark.targets.build.Sources;
import java.util.HashMap;
import java.util.Map;

/** Makes the frames that lie in a program's own files, each with the text of its line. */
final class UsersLines {
  private record Place(String file, int line) {}

  private final Sources sources;

  /** A profile meets the same few lines at thousands of addresses. */
  private final Map<Place, String> texts = new HashMap<>();

  UsersLines(Sources sources) {
    this.sources = sources;
  }

  Frame frame(String function, String file, int line) {
    return new Frame(
        function, file, line, texts.computeIfAbsent(new Place(file, line), this::textAt));
  }

  private String textAt(Place place) {
    return requireNonNull(sources.files().get(place.file())).line(place.line()).orElse("").strip();
  }
}

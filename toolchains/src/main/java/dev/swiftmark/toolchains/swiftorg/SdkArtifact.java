package dev.swiftmark.toolchains.swiftorg;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One SDK of a bundle, under the id that {@code swift sdk list} shows. */
public record SdkArtifact(String id, List<SwiftSdk> triples) {
  /** Empty for a system that no target builds for, such as Wasm with threads or Emscripten. */
  public Optional<SdkKind> kind() {
    return Stream.of(SdkKind.values())
        .filter(kind -> triples.stream().anyMatch(sdk -> kind.serves(id, sdk.triple())))
        .findFirst();
  }

  public boolean isEmbedded() {
    return id.endsWith("-embedded") || triples.stream().anyMatch(SwiftSdk::isEmbedded);
  }

  /** Whether a target could build with either of the two. */
  boolean isRivalOf(SdkArtifact other) {
    return !id.equals(other.id)
        && kind().equals(other.kind())
        && isEmbedded() == other.isEmbedded();
  }
}

package dev.swiftmark.toolchains.swiftorg;

import dev.swiftmark.toolchains.base.UserError;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * An unpacked {@code .artifactbundle}.
 *
 * @param artifacts the one that was asked for comes first, or else those with the full library
 * @param hash changes when its files do
 */
public record SdkBundle(Path folder, List<SdkArtifact> artifacts, String hash) {
  static SdkBundle read(Path folder, String hash) {
    return new SdkBundle(
        folder,
        SwiftSdk.readBundle(folder, hash).entrySet().stream()
            .map(each -> new SdkArtifact(each.getKey(), each.getValue()))
            .sorted(Comparator.comparing(SdkArtifact::isEmbedded))
            .toList(),
        hash);
  }

  /** Without the artifacts that could be taken in place of that one. */
  SdkBundle narrowedTo(SdkArtifact wanted) {
    return new SdkBundle(
        folder,
        artifacts.stream()
            .filter(each -> !each.isRivalOf(wanted))
            .sorted(Comparator.comparing(each -> !each.id().equals(wanted.id())))
            .toList(),
        hash);
  }

  /** The same artifacts, from the bundle's files in that folder. */
  SdkBundle at(Path otherFolder, String otherHash) {
    List<SdkArtifact> all = read(otherFolder, otherHash).artifacts;
    return new SdkBundle(
        otherFolder,
        artifacts.stream()
            .flatMap(kept -> all.stream().filter(each -> each.id().equals(kept.id())))
            .toList(),
        otherHash);
  }

  /** The artifact that it is known by, among those that some target builds with. */
  public Optional<SdkArtifact> main() {
    return artifacts.stream().filter(each -> each.kind().isPresent()).findFirst();
  }

  public List<SdkArtifact> of(SdkKind kind) {
    return artifacts.stream().filter(each -> each.kind().equals(Optional.of(kind))).toList();
  }

  /** With the full standard library. */
  public Optional<SdkArtifact> full(SdkKind kind) {
    return onlyOne(of(kind).stream().filter(each -> !each.isEmbedded()).toList());
  }

  public Optional<SdkArtifact> embedded(SdkKind kind) {
    return onlyOne(of(kind).stream().filter(SdkArtifact::isEmbedded).toList());
  }

  private static Optional<SdkArtifact> onlyOne(List<SdkArtifact> rivals) {
    if (rivals.size() < 2) return rivals.stream().findFirst();
    throw new UserError(
        "The bundle holds several SDKs, %s, and swiftmark cannot choose. Install it with `swift sdk install`, and name one with --sdk ID."
            .formatted(String.join(" and ", rivals.stream().map(SdkArtifact::id).toList())));
  }
}

package dev.swiftmark.harness.sources.swiftpm;

import dev.swiftmark.targets.build.Flags;
import dev.swiftmark.toolchains.base.UserError;
import java.util.List;
import java.util.Set;

/**
 * The traits that are asked of a package. As in SwiftPM, a list replaces the default ones, unless
 * it holds {@code default}.
 */
public record Traits(List<String> names) {
  public static final Traits DEFAULT = new Traits(List.of(Manifest.DEFAULT_TRAITS));

  /** SwiftPM's help spells it "defaults". */
  public Traits {
    names =
        names.stream()
            .map(name -> name.strip().replaceFirst("^defaults$", Manifest.DEFAULT_TRAITS))
            .filter(name -> !name.isEmpty())
            .distinct()
            .sorted()
            .toList();
  }

  boolean areDefault() {
    return equals(DEFAULT);
  }

  /** Results with other traits are other series. */
  public Flags addTo(Flags flags) {
    return areDefault() ? flags : flags.withTraits(String.join(",", names));
  }

  /** Those that were asked for and all that they enable. An unknown one is refused. */
  Set<String> enabledIn(Manifest manifest) {
    List<String> valid =
        manifest
            .declared()
            .path("traits")
            .valueStream()
            .map(trait -> trait.path("name").asString(""))
            .toList();
    if (valid.isEmpty() && !areDefault())
      throw new UserError(
          "The package %s declares no traits for this toolchain. Leave out --traits, or 'traits' in swiftmark.toml."
              .formatted(manifest.folder().getFileName()));
    for (String name : names)
      if (!name.equals(Manifest.DEFAULT_TRAITS) && !valid.contains(name))
        throw UserError.unknown("trait", name, valid);
    return manifest.enabledBy(names);
  }
}

package dev.swiftmark.harness.sources.swiftpm;

import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Has SwiftPM resolve packages for one toolchain and target, each in a folder of the cache.
 *
 * @param triple empty for the toolchain's own
 * @param versions the same for all of one command
 */
public record PackageResolver(
    Toolchain toolchain,
    String triple,
    Traits traits,
    DependencyVersions versions,
    Home home,
    Notices notices) {

  /** The packages that are resolved after this one prefer the versions that it took. */
  SwiftPm.Resolved resolve(Path root) throws IOException {
    SwiftPm.Resolved resolved = withAgreedVersions(root);
    versions.remember(resolved.pins());
    return resolved;
  }

  /**
   * A plan with other versions has a folder of its own, so that a comparison with an old commit
   * does not change what the working tree is built with afterwards.
   */
  private SwiftPm.Resolved withAgreedVersions(Path root) throws IOException {
    Path folder = folderFor(root);
    SwiftPm usual =
        new SwiftPm(root, toolchain, triple, traits, folder, List.of(), home.cache(), notices);
    List<Pin> preferred = List.copyOf(versions.preferred().values());
    if (preferred.isEmpty() || Files.exists(root.resolve("Package.resolved")))
      return usual.resolve();
    Optional<SwiftPm.Resolved> kept = usual.kept().filter(each -> versions.agreeWith(each.pins()));
    if (kept.isPresent()) return kept.get();
    Path other = folder.resolveSibling(new Digest().add(folder).add(preferred).finish());
    return new SwiftPm(root, toolchain, triple, traits, other, preferred, home.cache(), notices)
        .resolve();
  }

  /** A revision that was checked out for one command takes its plan with it when it goes. */
  private Path folderFor(Path root) throws IOException {
    String name =
        new Digest()
            .add(root)
            .add(toolchain.identity().fingerprint())
            .add(triple)
            .add(traits.names())
            .add(home.root())
            .finish();
    Path scratch = Files.createDirectories(home.root()).toRealPath().resolve("scratch");
    if (!root.startsWith(scratch)) return home.cache().root().resolve("packages").resolve(name);
    return scratch.resolve(scratch.relativize(root).getName(0)).resolve(name);
  }
}

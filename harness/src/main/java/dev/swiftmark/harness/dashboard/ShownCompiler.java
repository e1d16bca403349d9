package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.git.Remote;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.swiftorg.Version;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A run's toolchain.
 *
 * @param label a short name that tells two snapshots of one version apart
 * @param build what is equal for one compiler, wherever it was installed
 * @param revision its tag or commit in Swift's repository, if it names one
 */
record ShownCompiler(
    String selector,
    String exactSelector,
    String version,
    String label,
    String build,
    @Nullable String revision) {
  static final Remote SWIFT = Remote.parse("https://github.com/swiftlang/swift").orElseThrow();

  private static final Pattern NUMBER = Pattern.compile("Swift version (\\S+)");
  private static final Pattern TAG = Pattern.compile("\\((swift-\\d[\\w.-]*)\\)");
  private static final Pattern COMMIT = Pattern.compile("Swift (\\p{XDigit}{7,40})\\)");

  static ShownCompiler of(Toolchain.Identity toolchain) {
    String version = toolchain.version();
    Optional<Version> official = official(toolchain.exactSelector());
    Optional<String> commit = found(COMMIT, version);
    String label =
        official
            .filter(Version::snapshot)
            .map(Version::toString)
            .orElse(
                numberIn(version) + commit.map(hash -> " at " + hash.substring(0, 7)).orElse(""));
    return new ShownCompiler(
        toolchain.selector(),
        toolchain.exactSelector(),
        version,
        label,
        official.map(Version::toString).orElse(String.valueOf(toolchain.fingerprint())),
        commit.or(() -> found(TAG, version)).orElse(null));
  }

  static String numberIn(String version) {
    return found(NUMBER, version).orElse(version);
  }

  /** Only swift.org's toolchains have an order that can be bisected. */
  boolean comesFromSwiftOrg() {
    return official(exactSelector).isPresent();
  }

  private static Optional<Version> official(String selector) {
    return Version.parse(selector).filter(Version::isExact);
  }

  private static Optional<String> found(Pattern pattern, String text) {
    return pattern.matcher(text).results().findFirst().map(match -> match.group(1));
  }
}

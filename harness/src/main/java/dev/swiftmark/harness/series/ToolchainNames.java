package dev.swiftmark.harness.series;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** What text for people calls the toolchains that it speaks of. */
public final class ToolchainNames {
  private final List<String> all;

  private ToolchainNames(List<String> all) {
    this.all = all;
  }

  public static ToolchainNames in(Collection<? extends InSeries> items) {
    return among(items.stream().map(InSeries::configuration));
  }

  public static ToolchainNames among(Stream<Configuration> configurations) {
    return new ToolchainNames(configurations.map(Configuration::toolchain).distinct().toList());
  }

  /** A toolchain that was named by its path goes by its folder, where no other has that name. */
  public String brief(String toolchain) {
    String folder = folderOf(toolchain);
    boolean isShared =
        all.stream().anyMatch(other -> !other.equals(toolchain) && folderOf(other).equals(folder));
    return isShared ? toolchain : folder;
  }

  /** As {@link Configuration#label}, with the brief name. */
  public String label(Configuration configuration) {
    return String.join(
        " ", brief(configuration.toolchain()), configuration.place(), configuration.optimization());
  }

  private static String folderOf(String toolchain) {
    return toolchain.replaceFirst("^/(?:.*/)?([^/]+)/*$", "$1");
  }
}

package dev.swiftmark.toolchains.debian;

import dev.swiftmark.toolchains.base.Environment;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Where this machine gets Debian's packages from, according to its own apt settings. */
final class Mirrors {
  static final String VARIABLE = "SWIFTMARK_DEBIAN_MIRROR";

  private Mirrors() {}

  /** Best first. Only one that Debian's keys vouch for will be used. */
  static List<String> candidates(Host host) throws IOException {
    Optional<String> chosen = Environment.get(VARIABLE);
    if (chosen.isPresent()) return List.of(chosen.get());
    Command targets = Apt.command("apt-get", "indextargets", "--format", "$(REPO_URI)");
    List<String> labelled = addresses(host.run(targets.with("Label: Debian")));
    if (!labelled.isEmpty()) return labelled;
    // Labels are unknown until the machine's first `apt-get update`.
    return addresses(host.run(targets.with("--no-release-info", "Component: main"))).stream()
        .filter(address -> address.contains("debian") && !address.contains("security"))
        .toList();
  }

  private static List<String> addresses(Completed listing) {
    return listing.stdout().lines().filter(line -> !line.isBlank()).distinct().toList();
  }

  /** Debian's cloud images name a file that lists mirrors, which apt follows and OkHttp cannot. */
  static String direct(String mirror) throws IOException {
    if (!mirror.startsWith("mirror+file:")) return mirror;
    return Files.readAllLines(Path.of(mirror.substring("mirror+file:".length()))).stream()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .map(line -> line.strip().replaceFirst("\\s.*", ""))
        .findFirst()
        .orElse(mirror);
  }
}

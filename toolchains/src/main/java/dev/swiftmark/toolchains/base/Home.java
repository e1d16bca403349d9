package dev.swiftmark.toolchains.base;

import dev.dirs.BaseDirectories;
import java.nio.file.Path;
import java.util.Optional;

/** The folder that holds toolchains and caches. */
public record Home(Path root) {
  public static Home fromEnvironment() {
    Optional<String> chosen = Environment.get("SWIFTMARK_HOME");
    if (chosen.isPresent()) return new Home(Path.of(chosen.get()).toAbsolutePath().normalize());
    System.setProperty("user.home", Environment.home().toString());
    return new Home(Path.of(BaseDirectories.get().cacheDir, "swiftmark"));
  }

  public Path store() {
    return root.resolve("store");
  }

  public Cache cache() {
    return new Cache(root.resolve("cache"));
  }
}

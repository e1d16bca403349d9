package dev.swiftmark.toolchains.base;

import dev.dirs.BaseDirectories;
import java.nio.file.Path;

/** The folder that holds toolchains and caches. */
public record Home(Path root) {
  public static Home fromEnvironment() {
    String chosen = System.getenv("SWIFTMARK_HOME");
    if (chosen != null && !chosen.isBlank())
      return new Home(Path.of(chosen).toAbsolutePath().normalize());
    // Java takes the home folder from the password file, where users expect $HOME.
    String user = System.getenv("HOME");
    if (user != null && !user.isBlank()) System.setProperty("user.home", user);
    return new Home(Path.of(BaseDirectories.get().cacheDir, "swiftmark"));
  }

  public Path store() {
    return root.resolve("store");
  }

  public Path cache() {
    return root.resolve("cache");
  }
}

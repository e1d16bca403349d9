package dev.swiftmark.toolchains.base;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Optional;

/** Settings that come from environment variables. One that is blank is not set. */
public final class Environment {
  private Environment() {}

  public static Optional<String> get(String variable) {
    return Optional.ofNullable(System.getenv(variable))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }

  /** The user's home folder. Java takes it from the password file, where users expect $HOME. */
  public static Path home() {
    return Path.of(get("HOME").orElse(System.getProperty("user.home")));
  }

  /** A mirror's address, ending in a slash. */
  public static Optional<URI> address(String variable) {
    return get(variable)
        .map(
            text -> {
              try {
                if (text.matches("https?://[^/].*|file:/.*"))
                  return new URI(text.replaceFirst("/*$", "/"));
              } catch (URISyntaxException invalid) {
                // Said below, without the text: it can hold a password.
              }
              throw new UserError(variable + " must be an http://, https:// or file:// address.");
            });
  }
}

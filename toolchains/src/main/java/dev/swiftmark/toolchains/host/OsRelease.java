package dev.swiftmark.toolchains.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What a Linux distribution says about itself. */
public record OsRelease(String text) {
  /** Empty where there is no such file. */
  public static OsRelease here() throws IOException {
    for (String file : List.of("/etc/os-release", "/usr/lib/os-release")) {
      if (Files.exists(Path.of(file)))
        return new OsRelease(new String(Files.readAllBytes(Path.of(file)), UTF_8));
    }
    return new OsRelease("");
  }

  /** Empty for one that is not set. */
  public String field(String name) {
    return text.lines()
        .map(String::strip)
        .filter(line -> line.startsWith(name + "="))
        .map(line -> line.substring(name.length() + 1).replaceAll("^[\"']|[\"']$", ""))
        .findFirst()
        .orElse("");
  }

  public String description() {
    return Stream.of(field("PRETTY_NAME"), (field("ID") + " " + field("VERSION_ID")).strip())
        .filter(name -> !name.isEmpty())
        .findFirst()
        .orElse("Linux");
  }
}

package dev.swiftmark.toolchains.debian;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Files from Debian that a target or a runner needs, such as a C library or QEMU.
 *
 * @param name its folder in the store
 * @param program whether it is run here, and so needs the libraries that its packages depend on
 * @param wanted the paths to keep
 * @param essential paths, with {@code *} for any one name, that show that it is all there
 */
public record Kit(
    String name, List<String> packages, boolean program, Pattern wanted, List<String> essential) {
  /** Programs, which are fetched with the libraries that they need, the C library included. */
  public static Kit programs(String name, List<String> packages, List<String> programs) {
    List<String> paths = programs.stream().map(program -> "usr/bin/" + program).toList();
    return new Kit(
        name,
        packages,
        true,
        Pattern.compile(String.join("|", paths) + "|usr/lib/\\w+-linux-gnu/[^/]+\\.so[^/]*"),
        paths);
  }

  /** Where a kit is: in the store, or at {@code /} if the machine has its packages. */
  public record Found(Path root, String fingerprint) {
    public Optional<Path> find(String pattern) throws IOException {
      int star = pattern.indexOf("/*/");
      if (star < 0) return Optional.of(root.resolve(pattern)).filter(Files::exists);
      Path parent = root.resolve(pattern.substring(0, star));
      if (!Files.isDirectory(parent)) return Optional.empty();
      try (Stream<Path> names = Files.list(parent)) {
        return names
            .map(name -> name.resolve(pattern.substring(star + 3)))
            .filter(Files::exists)
            .max(Comparator.naturalOrder());
      }
    }

    public Path get(String pattern) throws IOException {
      return find(pattern).orElseThrow(() -> new NoSuchFileException(root + "/" + pattern));
    }

    /** Starts a fetched program through the loader that came with it. */
    public Command command(String name) throws IOException {
      return loader().with(get("usr/bin/" + name));
    }

    Path libraries() throws IOException {
      return requireNonNull(get("usr/lib/*/libc.so.6").getParent());
    }

    Command loader() throws IOException {
      try (Stream<Path> files = Files.list(libraries())) {
        Path loader =
            files
                .filter(file -> file.getFileName().toString().startsWith("ld-linux"))
                .findFirst()
                .orElseThrow();
        return Command.of(loader, "--library-path", libraries());
      }
    }
  }
}

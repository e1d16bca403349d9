package dev.swiftmark.testing;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a test needs beyond a JDK and Maven. Without it the test is skipped with the reason, unless
 * tools are required: then it fails, so that .ci/run cannot pass by skipping.
 */
public final class Needs {
  /** The variable CI would not do, since many users set it on machines that lack these tools. */
  public static final boolean TOOLS_ARE_REQUIRED = Boolean.getBoolean("swiftmark.requireTools");

  /** A module's tests run in its own folder. */
  private static final Path SHARED = Path.of("../../shared").toAbsolutePath().normalize();

  private Needs() {}

  public static void that(boolean isMet, String lack) {
    check(isMet, TOOLS_ARE_REQUIRED, lack);
  }

  /** For a test that takes a minute or more, of code that seldom changes. */
  public static void slowTestsAskedFor() {
    assumeTrue(
        Boolean.getBoolean("swiftmark.slowTests"), "It is slow. Pass -Dswiftmark.slowTests.");
  }

  /** Returns where the program is on PATH. */
  public static Path program(String name) {
    Optional<Path> found = find(name);
    that(found.isPresent(), "This test needs " + name + ", which is not on PATH.");
    return found.orElseThrow();
  }

  public static void programs(String... names) {
    for (String name : names) program(name);
  }

  /** Returns those to try, for a test that is of use with fewer of them too. */
  public static List<String> anyOf(String... programs) {
    if (TOOLS_ARE_REQUIRED) programs(programs);
    return Stream.of(programs).filter(name -> find(name).isPresent()).toList();
  }

  /** Returns a folder of others' real files, which are kept beside the checkout. */
  public static Path sharedData(String name) {
    Path folder = SHARED.resolve("data").resolve(name);
    boolean isRequired = "true".equals(System.getenv("CI")) && hasSharedData();
    check(Files.isDirectory(folder), isRequired, folder + " is absent.");
    return folder;
  }

  /** For a test that is of use without those files too. */
  public static boolean hasSharedData() {
    return Files.isDirectory(SHARED);
  }

  private static void check(boolean isMet, boolean isRequired, String lack) {
    if (isRequired) assertTrue(isMet, lack);
    else assumeTrue(isMet, lack);
  }

  /** The product's own search is in a module whose tests depend on this one. */
  private static Optional<Path> find(String program) {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
        .map(folder -> Path.of(folder, program).toAbsolutePath())
        .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
        .findFirst();
  }
}

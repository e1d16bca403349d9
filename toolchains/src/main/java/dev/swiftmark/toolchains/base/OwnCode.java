package dev.swiftmark.toolchains.base;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.util.List;
import java.util.Optional;

/**
 * Where swiftmark's own classes are. That is a jar on the class path, or in the standalone archive
 * a module inside the Java runtime.
 */
public final class OwnCode {
  private static final Module MODULE = OwnCode.class.getModule();

  /** The Java that runs swiftmark. */
  public static final Path JAVA_HOME = Path.of(System.getProperty("java.home"));

  private OwnCode() {}

  /** Returns the file that changes whenever the code does. */
  public static Path file() {
    return MODULE.isNamed()
        ? JAVA_HOME.resolve("lib/modules")
        : Path.of(System.getProperty("java.class.path"));
  }

  /** Returns the arguments with which another Java process runs one of our classes. */
  public static List<String> argumentsToRun(Class<?> main) {
    return MODULE.isNamed()
        ? List.of("-m", MODULE.getName() + "/" + main.getName())
        : List.of("-cp", System.getProperty("java.class.path"), main.getName());
  }

  public static String version() {
    return MODULE.isNamed()
        ? MODULE.getDescriptor().rawVersion().orElseThrow()
        : String.valueOf(OwnCode.class.getPackage().getImplementationVersion());
  }

  /** Returns a folder of resources if they are in the runtime, where no class loader finds one. */
  public static Optional<Path> folderInRuntime(String resource) throws IOException {
    if (!MODULE.isNamed()) return Optional.empty();
    Path folder = Path.of(URI.create("jrt:/" + MODULE.getName() + resource));
    // Java 17 lists a file twice if it was looked up before its folder was first listed.
    Files.walkFileTree(folder, new SimpleFileVisitor<>() {});
    return Optional.of(folder);
  }
}

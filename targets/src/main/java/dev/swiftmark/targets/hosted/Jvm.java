package dev.swiftmark.targets.hosted;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.HostProgram;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.targets.build.Support;
import dev.swiftmark.targets.full.SharedLibraries;
import dev.swiftmark.targets.run.Launcher;
import dev.swiftmark.targets.run.LocalRunner;
import dev.swiftmark.targets.run.Runner;
import dev.swiftmark.targets.run.Task;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.container.Engine;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;

/** Runs a Java host on the JDK that runs swiftmark. */
enum Jvm implements Runner {
  HERE;

  private static final Path TOOLS = Path.of(System.getProperty("java.home"), "bin");
  private static final String ARCHIVE = "host.jar";

  /** The host's classes, with swiftmark's own, which starts it. */
  static Step archive(HostProgram host, Toolchain toolchain) {
    if (toolchain.image().isPresent() || !Files.exists(TOOLS.resolve("javac"))) {
      throw new NotMeasured(
          Status.UNSUPPORTED,
          "A Java host needs a toolchain on this machine, and swiftmark run by a JDK with javac.");
    }
    String manifest = "Main-Class: Swiftmark\nHost-Class: %s\n";
    return Step.of(toolchain, "Compiling the Java host", ARCHIVE)
        .dependingOn(Runtime.version().toString())
        .files(Support.files("Swiftmark.java"))
        .files(
            Map.of(
                host.file(),
                host.source(),
                "manifest",
                Content.of(manifest.formatted(FilenameUtils.getBaseName(host.file())))))
        .run(tool("javac", "-encoding", "UTF-8", "-d", "classes", "Swiftmark.java", host.file()))
        .run(tool("jar", "--create", "-0", "-f", ARCHIVE, "-m", "manifest", "-C", "classes", "."))
        .build();
  }

  private static Command tool(String name, String... arguments) {
    return Command.of(TOOLS.resolve(name), List.of(arguments));
  }

  @Override
  public String id() {
    return "jvm";
  }

  @Override
  public Launcher launcher(Toolchain toolchain, Prerequisites prerequisites) throws IOException {
    Launcher local = LocalRunner.LINUX.launcher(toolchain, prerequisites);
    Command java = loader(toolchain).with(TOOLS.resolve("java"));
    return new Launcher() {
      @Override
      public Command start(Path library, Task task, List<String> arguments) {
        Command host = java.with("-jar", library.resolveSibling(ARCHIVE), library, arguments);
        return local.start(library, task, arguments).withWords(host.words());
      }

      @Override
      public Optional<Engine> engine() {
        return Optional.of(new Engine(tool("java", "--version"), "through JNI", false, 0));
      }
    };
  }

  /** A runtime that brings its own C library loads only into a process that runs on that. */
  private static Command loader(Toolchain toolchain) throws IOException {
    Path compiler = Path.of(toolchain.tool("swift-frontend").words().get(0));
    Optional<Path> own =
        Files.exists(compiler) ? SharedLibraries.ownLoader(compiler) : Optional.empty();
    return own.map(loader -> Command.of(loader, "--library-path", loader.resolveSibling(".")))
        .orElse(Command.of());
  }
}

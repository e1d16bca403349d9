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

/** Runs a Java host on a {@link Jdk} of this machine. */
enum Jvm implements Runner {
  HERE;

  private static final String ARCHIVE = "host.jar";

  /** The host's classes, with swiftmark's own, which starts it. */
  static Step archive(HostProgram host, Toolchain toolchain) {
    if (toolchain.image().isPresent()) {
      throw new NotMeasured(Status.UNSUPPORTED, "A Java host needs a toolchain on this machine.");
    }
    Jdk jdk = Jdk.find();
    String manifest = "Main-Class: Swiftmark\nHost-Class: %s\n";
    return Step.of(toolchain, "Compiling the Java host", ARCHIVE)
        .dependingOn(jdk.release())
        .files(Support.files("Swiftmark.java"))
        .files(
            Map.of(
                host.file(),
                host.source(),
                "manifest",
                Content.of(manifest.formatted(FilenameUtils.getBaseName(host.file())))))
        .run(
            jdk.tool("javac", "-encoding", "UTF-8", "-d", "classes", "Swiftmark.java", host.file()))
        .run(
            jdk.tool(
                "jar", "--create", "-0", "-f", ARCHIVE, "-m", "manifest", "-C", "classes", "."))
        .build();
  }

  @Override
  public String id() {
    return "jvm";
  }

  @Override
  public Launcher launcher(Toolchain toolchain, Prerequisites prerequisites) throws IOException {
    Launcher local = LocalRunner.LINUX.launcher(toolchain, prerequisites);
    Jdk jdk = Jdk.find();
    Command java = loader(toolchain).with(jdk.tool("java").words());
    return new Launcher() {
      @Override
      public Command start(Path library, Task task, List<String> arguments) {
        Command host = java.with("-jar", library.resolveSibling(ARCHIVE), library, arguments);
        return local.start(library, task, arguments).withWords(host.words());
      }

      @Override
      public Optional<Engine> engine() {
        return Optional.of(new Engine(jdk.tool("java", "--version"), "through JNI", false, 0));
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

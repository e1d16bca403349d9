package dev.swiftmark.harness.sources.swiftpm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Cache;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Hardware;
import dev.swiftmark.toolchains.host.Host;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOFunction;

/** Answers {@code swift package} from the files of a folder, and {@code swift build} as told. */
final class FakeSwiftPm implements Host.ForBuilds {
  final List<Command> commands = new ArrayList<>();
  IOFunction<Command, Completed> planning = command -> failure("error: 'native' was removed");
  IOFunction<Command, Completed> building = command -> failure("error: nothing needs a build");

  Traits traits = Traits.DEFAULT;

  private final Path folder;
  private final ByteArrayOutputStream said = new ByteArrayOutputStream();
  private final Notices notices =
      new Notices(new Console(new PrintStream(said, true, UTF_8), false, false));

  FakeSwiftPm(Path folder) {
    this.folder = folder;
  }

  static Completed failure(String message) {
    return new Completed(1, false, "", message);
  }

  static Completed success(String output) {
    return new Completed(0, false, output, "");
  }

  static Path after(String option, Command command) {
    return Path.of(command.words().get(command.words().indexOf(option) + 1));
  }

  void write(Object path, String text) throws IOException {
    FileUtils.write(folder.resolve(path.toString()).toFile(), text, UTF_8);
  }

  String said() {
    return said.toString(UTF_8);
  }

  private Toolchain toolchain() {
    Path bin = folder.resolve("toolchain/bin");
    var identity =
        new Toolchain.Identity("7.0", "7.0", "x86_64-unknown-linux-gnu", false, "", "", Map.of());
    return new Toolchain(
        this, bin, bin, bin, bin.resolveSibling("lib/swift"), Map.of(), null, identity);
  }

  /** What that path or name stands for in the package in the folder {@code app}. */
  List<Benchmark> benchmarks(String named) throws IOException {
    return SwiftPackage.at(folder.resolve("app"), named)
        .orElseThrow()
        .benchmarks(
            new PackageResolver(
                toolchain(),
                "",
                traits,
                new DependencyVersions(),
                new Home(folder.resolve("home")),
                notices));
  }

  Path planFolder(String triple) {
    return folder.resolve("cache/packages/for-" + triple + traits.names());
  }

  /** Of the package in the folder {@code app}. */
  SwiftPm.Resolved resolve(String triple) throws IOException {
    var cache = new Cache(folder.resolve("cache"));

    return new SwiftPm(
            folder.resolve("app"),
            toolchain(),
            triple,
            traits,
            planFolder(triple),
            List.of(),
            cache,
            notices)
        .resolve();
  }

  @Override
  public Completed run(Command command) throws IOException {
    commands.add(command);
    List<String> words = command.words();
    if (words.contains("native")) return planning.apply(command);
    if (words.contains("build")) return building.apply(command);
    String name = after("--package-path", command).getFileName().toString();
    String question = words.get(words.indexOf("--scratch-path") + 2);
    var answer = folder.resolve("answers/" + name + "." + question).toFile();
    return answer.exists()
        ? success(
            FileUtils.readFileToString(answer, UTF_8)
                .replace("$HERE", folder.toString())
                .replace("$SCRATCH", after("--scratch-path", command).toString()))
        : failure("error: no " + question + " for " + name);
  }

  @Override
  public Path put(Path file) {
    return file;
  }

  @Override
  public Path get(Path path) {
    return path;
  }

  @Override
  public boolean has(Path path) {
    return true;
  }

  @Override
  public String identity() {
    return "";
  }

  @Override
  public Hardware hardware() {
    throw new UnsupportedOperationException();
  }
}

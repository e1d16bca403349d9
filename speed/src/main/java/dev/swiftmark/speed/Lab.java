package dev.swiftmark.speed;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.jobs.Workspace;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Host;
import dev.swiftmark.toolchains.host.SearchPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.commons.lang3.math.NumberUtils;
import org.openjdk.jmh.util.ListStatistics;

/** A fresh home and folder, in which swiftmark is called as a user calls it. */
record Lab(Workspace workspace, Path launcher, Path folder, String selector) {
  Home home() {
    return workspace.home();
  }

  Host host() {
    return workspace.host();
  }

  Command swiftmark(Object... arguments) {
    return swiftmarkIn(home(), arguments);
  }

  Command swiftmarkIn(Home home, Object... arguments) {
    return Command.of(launcher)
        .with(arguments)
        .withEnvironment(System.getenv())
        .withEnvironment(Map.of("SWIFTMARK_HOME", home.root().toString()));
  }

  Command measure(Object... arguments) {
    return swiftmark("run", "--toolchain", selector).with(arguments);
  }

  Toolchain toolchain() throws IOException {
    return workspace.toolchains().resolve(Selector.parse(selector, folder));
  }

  Command bareSwiftc(Object... arguments) throws IOException {
    return toolchain()
        .swiftc("-O", "-module-cache-path", folder.resolve("module-cache"))
        .with(arguments)
        .inheriting("PATH");
  }

  String output(Command command) throws IOException {
    Completed completed = host().run(command.in(folder).within(Duration.ofMinutes(20)));
    if (!completed.succeeded())
      throw new UserError(command.words() + " failed: " + completed.complaint());
    return completed.stdout();
  }

  double seconds(Command command) throws IOException {
    long start = System.nanoTime();
    output(command);
    return (double) (System.nanoTime() - start) / 1e9;
  }

  /** The memory is the peak of swiftmark's own process, without the compiler and the program. */
  record Cost(double seconds, double megabytes) {
    @Override
    public String toString() {
      return "%.2f s, %.0f MB".formatted(seconds, megabytes);
    }
  }

  Cost cost(Command command) throws IOException {
    Future<Double> seconds = Threads.UNBOUNDED.submit(() -> seconds(command));
    Threads.sleep(50);
    List<ProcessHandle> children = ProcessHandle.current().children().toList();
    long kibibytes = 0;
    for (; !seconds.isDone(); Threads.sleep(20))
      for (ProcessHandle child : children) kibibytes = Math.max(kibibytes, peakOf(child));
    return new Cost(Threads.await(seconds), (double) kibibytes * 1024 / 1e6);
  }

  private static long peakOf(ProcessHandle process) {
    try {
      String status = Files.readString(Path.of("/proc/" + process.pid() + "/status"));
      return NumberUtils.toLong(status.replaceFirst("(?s).*VmHWM:\\s*(\\d+).*", "$1"));
    } catch (IOException ended) {
      return 0;
    }
  }

  /** Writes a small program that no cache has seen. */
  Path newProgram(String name) throws IOException {
    Path file = folder.resolve(name + ".swift");
    Files.createDirectories(requireNonNull(file.getParent()));
    return Files.writeString(
        file,
        """
        final class Dog {
          let age: Int
          init(age: Int) { self.age = age }
        }
        let dogs = (0..<100).map { Dog(age: $0) }
        print(dogs.reduce(%d) { $0 + $1.age })
        """
            .formatted(System.nanoTime() % 1_000_000_007));
  }

  static Path hyperfine() {
    return SearchPath.find("hyperfine")
        .orElseThrow(
            () -> new UserError("This goal needs hyperfine. Run: sudo apt-get install hyperfine"));
  }

  static double median(List<Double> values) {
    return new ListStatistics(values.stream().mapToDouble(Double::doubleValue).toArray())
        .getPercentile(50);
  }
}

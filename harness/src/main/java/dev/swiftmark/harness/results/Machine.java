package dev.swiftmark.harness.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What timings depend on. Machines that agree in all of it share an id; the host's name is no part.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Machine(String id, String cpu, int cores, String os, @Nullable String label) {
  public Machine {
    if (id == null || cpu == null || os == null)
      throw new IllegalArgumentException("a machine lacks its id, cpu or os");
  }

  public static Machine here(@Nullable String label) throws IOException {
    String architecture = System.getProperty("os.arch").replace("amd64", "x86_64");
    String cpu =
        field("/proc/cpuinfo", "model name")
            .or(() -> field("/proc/cpuinfo", "CPU part"))
            .orElse(architecture);
    String os =
        field("/etc/os-release", "PRETTY_NAME").orElse(System.getProperty("os.name"))
            + " "
            + architecture;
    int cores = Threads.cores();
    String id =
        new Digest()
            .add(cpu)
            .add(cores)
            .add(os)
            .add(label == null ? "" : label)
            .finish()
            .substring(0, 8);
    return new Machine(id, cpu, cores, os, label);
  }

  private static Optional<String> field(String file, String name) {
    try (Stream<String> lines = Files.lines(Path.of(file))) {
      return lines
          .filter(line -> line.startsWith(name))
          .map(line -> line.replaceFirst("^[^:=]*[:=]", "").replace("\"", "").strip())
          .findFirst();
    } catch (IOException notLinux) {
      return Optional.empty();
    }
  }

  public String description() {
    return cpu + ", " + cores + " cores, " + os + (label == null ? "" : ", " + label);
  }
}

package dev.swiftmark.harness.sources;

import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.PackageParts;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.Toolchain;
import dev.swiftmark.toolchains.Toolchains;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * A program to measure, under the name that its results carry.
 *
 * @param tags which of its blocks are wanted
 */
public record Benchmark(String name, Program program, Tags tags) {
  public Benchmark(String name, Program program) {
    this(name, program, Tags.ANY);
  }

  public Benchmark(String name, Sources sources) {
    this(name, Program.of(sources));
  }

  /** The files of all its modules. */
  public Sources sources() {
    return program.sources();
  }

  /** Each of its results fails for that reason. */
  public Benchmark failing(String reason) {
    return new Benchmark(name, PackageParts.refusing(program, Status.FAILED, reason), tags);
  }

  /** Finds the other compilers that its modules name. None is downloaded unasked. */
  public Benchmark withCompilersFrom(Toolchains toolchains) throws IOException {
    Map<Selector, Toolchain> found = new HashMap<>();
    for (SwiftModule module : program.modules())
      for (Selector selector : module.compilers())
        if (toolchains.isPresent(selector)) found.put(selector, toolchains.resolve(selector));
    return new Benchmark(name, program.with(found), tags);
  }
}

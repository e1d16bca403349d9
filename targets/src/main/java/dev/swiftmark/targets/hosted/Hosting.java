package dev.swiftmark.targets.hosted;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.build.Build;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.HostProgram;
import dev.swiftmark.targets.build.HostProgram.Language;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.targets.build.Support;
import dev.swiftmark.targets.run.LocalRunner;
import dev.swiftmark.targets.run.Runner;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What a program with a host adds to a build, and where it runs. */
public final class Hosting {
  private Hosting() {}

  /** The host decides the runner. Where it has none, the build or the run says so. */
  public static Runner runner(Program program, Target target, Runner chosen) {
    if (program.isHostedBy(Language.JAVASCRIPT)) return target.runner("node").orElse(chosen);
    return program.isHostedBy(Language.JAVA) && chosen == LocalRunner.LINUX ? Jvm.HERE : chosen;
  }

  /** Throws {@link NotMeasured} for a library that can be built, and that no JVM here can load. */
  public static void requireRunnable(Program program, Runner runner) {
    if (!program.isHostedBy(Language.JAVA) || runner == Jvm.HERE) return;
    throw new NotMeasured(
        Status.UNSUPPORTED,
        "A Java host runs on this machine's JVM alone. Use linux-dynamic with --runner local.");
  }

  /** Throws {@link NotMeasured} if the program has a host that cannot load what is built. */
  public static void requireLoadable(Program program, boolean isWasm, boolean isSharedElf) {
    if (program.isHostedBy(Language.JAVASCRIPT) && !isWasm)
      throw new NotMeasured(
          Status.UNSUPPORTED, "A JavaScript host loads Wasm. Use --target wasm or wasm-embedded.");
    if (program.isHostedBy(Language.JAVA) && !isSharedElf)
      throw new NotMeasured(
          Status.UNSUPPORTED,
          "A Java host loads a shared library on the shared runtime. Use --target linux-dynamic.");
  }

  /** Leaves the host, if there is one, beside the link's product. */
  public static Step.Builder addTo(Step.Builder link, Build build) {
    Optional<HostProgram> host = build.program().host();
    if (host.isEmpty()) return link;
    if (host.get().language() == Language.JAVA)
      return link.taking(Jvm.archive(host.get(), build.toolchain()));
    Map<String, Content> files = new HashMap<>(Support.files("swiftmark-host.cjs"));
    files.put("host.cjs", host.get().source());
    return link.files(files);
  }
}

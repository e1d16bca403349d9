package dev.swiftmark.targets.valgrind;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.Status;
import dev.swiftmark.toolchains.debian.Kit;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Hardware;
import dev.swiftmark.toolchains.host.Host;
import dev.swiftmark.toolchains.host.SearchPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Counts the instructions of a Linux program. Each of its tools is one static executable, which is
 * started without Valgrind's launcher, and so runs in any container.
 *
 * @param folder holds the tools
 */
public record Valgrind(Path folder) {
  private static final String PLATFORM =
      Map.of("x86_64", "amd64-linux", "aarch64", "arm64-linux")
          .getOrDefault(Hardware.ARCHITECTURE, "");
  private static final String CACHEGRIND = "cachegrind";
  private static final String CALLGRIND = "callgrind";
  private static final String IN_DEBIAN = "usr/libexec/valgrind/";
  private static final List<String> FILES =
      List.of(CACHEGRIND + "-" + PLATFORM, CALLGRIND + "-" + PLATFORM);

  /**
   * Valgrind shows a program one of a few made-up processors, by what the real one can do. Without
   * these features they all lead glibc to the same functions. Valgrind also counts a {@code rep
   * movsb} once for each byte, which is nothing like its cost.
   */
  private static final String PLAIN_PROCESSOR =
      Stream.of(
                  "AVX AVX2 AVX512F FMA FMA4 BMI1 BMI2 LZCNT MOVBE ERMS FSRM RTM XSAVE XSAVEC OSXSAVE"
                      .split(" "))
              // Before glibc 2.33 the names had this ending.
              .flatMap(feature -> Stream.of("-" + feature, "-" + feature + "_Usable"))
              .collect(joining(",", "glibc.cpu.hwcaps=", ",-AVX_Fast_Unaligned_Load"))
          + ":glibc.cpu.x86_data_cache_size=0x8000"
          + ":glibc.cpu.x86_shared_cache_size=0x100000"
          + ":glibc.cpu.x86_non_temporal_threshold=0xc0000";

  /** What is counted, and in how much detail. The letters are those that instructions.c reads. */
  public enum Mode {
    /** Cachegrind is twice as quick as Callgrind, and can neither pause nor follow calls. */
    PROGRAM('p', false),
    PROGRAM_WITH_CALLS('g', true),
    BLOCK('b', false),
    BLOCK_WITH_CALLS('b', true);

    private final char letter;
    private final boolean followsCalls;

    Mode(char letter, boolean followsCalls) {
      this.letter = letter;
      this.followsCalls = followsCalls;
    }

    private String tool() {
      return this == PROGRAM ? CACHEGRIND : CALLGRIND;
    }

    private List<String> options() {
      // With the caches named, Cachegrind does not give up on a processor that has odd ones.
      if (this == PROGRAM)
        return List.of("--I1=32768,8,64", "--D1=32768,8,64", "--LL=8388608,16,64");
      return Command.of("--skip-plt=no", "--separate-recs=1", "--dump-line=no", "--dump-instr=yes")
          .with(
              followsCalls
                  ? List.of("--compress-mangled=yes", "--separate-callers=" + CostFile.MOST_CALLERS)
                  : List.of())
          .words();
    }
  }

  /** The one on PATH, or else Debian's. Throws {@link NotMeasured}, naming what to install. */
  public static Valgrind require(Prerequisites prerequisites) throws IOException {
    if (Hardware.IS_MAC || PLATFORM.isEmpty())
      throw new NotMeasured(
          Status.UNSUPPORTED,
          "Instructions are counted by Valgrind, for which swiftmark must itself run on Linux, on"
              + " x86-64 or arm64.");
    Optional<Path> onPath = SearchPath.find("valgrind");
    if (onPath.isPresent()) {
      Path bin = requireNonNull(onPath.get().toRealPath().getParent());
      for (String place : List.of("libexec/valgrind", "lib/valgrind", "lib64/valgrind")) {
        Path folder = bin.resolveSibling(place);
        if (FILES.stream().map(folder::resolve).allMatch(Files::exists))
          return new Valgrind(folder);
      }
    }
    List<String> paths = FILES.stream().map(file -> IN_DEBIAN + file).toList();
    Kit kit =
        new Kit(
            "valgrind",
            List.of("valgrind"),
            false,
            Pattern.compile(paths.stream().map(Pattern::quote).collect(joining("|"))),
            paths);
    return new Valgrind(prerequisites.kit(kit).root().resolve(IN_DEBIAN));
  }

  /** Such as "valgrind-3.24.0". */
  public String version(Host here) throws IOException {
    Path tool = folder.resolve(FILES.get(0));
    Command asking = Command.of(tool, "--command-line-only=yes", "--version");
    return here.run(asking.withEnvironment(Map.of("VALGRIND_LAUNCHER", tool.toString())))
        .stdout()
        .strip();
  }

  /** Without the lines that every run prints. */
  public static String withoutChatter(String output) {
    return output.replaceAll("\n.*(vgpreload_core|warning: L3 cache found).*", "");
  }

  /**
   * The same program, under Valgrind on that host.
   *
   * @param patience the processor time that a block's warm-up may take; zero for no limit
   * @param output an empty folder there, which gets a {@link CostFile} for each process
   */
  public Command around(Command program, Mode mode, Duration patience, Host host, Path output)
      throws IOException {
    Path tool = host.put(folder.resolve(mode.tool() + "-" + PLATFORM));
    Map<String, String> environment = new HashMap<>();
    environment.put("VALGRIND_LAUNCHER", tool.toString());
    // These tools need none of what Valgrind preloads from here. Loading it would fail for a path
    // with a space, and the other libraries would then lie elsewhere, so it is never found.
    environment.put("VALGRIND_LIB", "/dev/null");
    environment.put(
        "SWIFTMARK_VALGRIND", "%c%d %s".formatted(mode.letter, patience.toMillis(), output));
    // Looking up symbols is the loader's work, and would otherwise fall on each first call.
    environment.put("LD_BIND_NOW", "1");
    String tunables = program.environment().get("GLIBC_TUNABLES");
    environment.put("GLIBC_TUNABLES", PLAIN_PROCESSOR + (tunables == null ? "" : ":" + tunables));
    // Valgrind needs a temporary folder, which an image may lack.
    if (!program.inherited().contains("TMPDIR") && !program.environment().containsKey("TMPDIR"))
      environment.put("TMPDIR", output.toString());
    String files = output.toString().replace("%", "%%") + "/%p";
    Command valgrind =
        Command.of(tool, "--tool=" + mode.tool(), "--command-line-only=yes", "-q", "--vgdb=no")
            .with("--demangle=no", "--show-below-main=yes", "--cache-sim=no", "--fair-sched=try")
            // Valgrind would join short branches, and count both of their sides.
            .with("--vex-guest-chase=no")
            .with("--run-libc-freeres=no", "--run-cxx-freeres=no")
            .with(mode.options(), "--" + mode.tool() + "-out-file=" + files);
    return program.withWords(valgrind.with(program.words()).words()).withEnvironment(environment);
  }
}

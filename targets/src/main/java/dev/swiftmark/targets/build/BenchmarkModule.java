package dev.swiftmark.targets.build;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Our own module for suites that were written for package-benchmark, and their entry point. */
public final class BenchmarkModule {
  public static final String NAME = "Benchmark";

  private static final String ENTRY_FILE = "swiftmark-suite.swift";
  private static final Pattern OWN_ENTRY = Pattern.compile("\\bBenchmarkRunnerHooks\\b");
  private static final Pattern STARTS_LATE = Pattern.compile("\\bstartMeasurement\\b");
  private static final Pattern SCALE =
      Pattern.compile("\\b(scaledIterations|scalingFactor\\.rawValue)\\b");
  private static final Pattern OWN_PATH = Pattern.compile("#file(Path)?\\b");

  /** The package has these for its own tools, and they are public all the same. */
  private static final Pattern LACKING_TYPE =
      Pattern.compile(
          "error: cannot find (?:type"
              + " )?'(Statistics|Progress(?:Bar\\w*)?|ThreadSafeProperty|Benchmark(?:Runner|Command\\w+))'"
              + " in scope");

  private static final Pattern LACKING_MEMBER =
      Pattern.compile(
          "error: (?:value of )?type"
              + " '(?:\\[|Array<)?(Benchmark(?:Metric|Result|Thresholds|Clock|ScalingFactor|TimeUnits|Units)?\\b[\\w.]*)[^']*'(?:"
              + " \\(aka '[^']*'\\))? has no member '(\\w+)'");

  private static final Pattern LACKING_MODULE =
      Pattern.compile(
          "no such module '(Histogram|SystemPackage|ArgumentParser|Atomics|Numerics|RealModule"
              + "|BenchmarkShared|BenchmarkSupport|jemalloc)'");

  private BenchmarkModule() {}

  /** By their paths, which begin with the module's name. */
  public static Map<String, Content> files() {
    return Support.files(
        "Benchmark/Benchmark.swift",
        "Benchmark/Configuration.swift",
        "Benchmark/Initializers.swift",
        "Benchmark/Metric.swift",
        "Benchmark/Runner.swift",
        "Benchmark/Thresholds.swift");
  }

  /** Whether the program starts the suite itself, as the package allows without its plugin. */
  public static boolean isStartedBy(Program program) {
    return program.main().sources().mentions(OWN_ENTRY);
  }

  /** Whether none of its code asks how many operations a call of a body is meant to have. */
  public static boolean ignoresItsScale(Program suite) {
    return !suite.sources().mentions(SCALE);
  }

  /**
   * Makes a program that runs the benchmarks which its main module registers.
   *
   * @param folder that of its package, from the folder where the program starts
   */
  public static Program suiteOf(Program planned, String folder) {
    return planned.changing(
        module -> {
          if (module.name().equals(NAME)) return module();
          return module.isMain() && !isStartedBy(planned)
              ? withEntry(module, planned.sources(), folder)
              : module;
        });
  }

  /** It has none of a package's flags, so that one build serves every suite. */
  private static SwiftModule module() {
    return new SwiftModule(
        NAME,
        new Sources(files()),
        List.of(),
        SwiftModule.Linking.STATIC,
        Set.of(
            SwiftModule.Trait.WHOLE_MODULE,
            SwiftModule.Trait.DEPENDENCY,
            SwiftModule.Trait.PREBUILT,
            SwiftModule.Trait.RUNS_A_SUITE),
        // The loop must add no retain to a figure, at whatever level the suite is built.
        new Flags(
            List.of(), List.of("-O", "-swift-version", "5", "-enforce-exclusivity=unchecked")),
        List.of());
  }

  private static SwiftModule withEntry(SwiftModule main, Sources all, String folder) {
    // A file's own path is relative to the folder where the program starts, so a suite that finds
    // its data by that must stay there.
    String entry =
        """
        import Benchmark

        @main enum SwiftmarkSuite {
          @MainActor static func main() async {
            await _runSuite(in: "%s", mayStartLate: %s) { _ = benchmarks() }
          }
        }
        """
            .formatted(
                main.sources().mentions(OWN_PATH) ? "." : folder.replaceAll("[\"\\\\]", "\\\\$0"),
                all.mentions(STARTS_LATE));
    return main.with(main.sources().with(ENTRY_FILE, Content.of(entry)));
  }

  /** Names what a suite uses of the package and this module lacks, from the compiler's errors. */
  static Optional<String> whatIsLacking(String output) {
    if (output.contains("cannot find 'benchmarks' in scope"))
      return Optional.of(
          "The target has no `let benchmarks = { … }`. Add one, and not as private.");
    Matcher module = LACKING_MODULE.matcher(output);
    if (module.find())
      return Optional.of(
          ("It imports %s by way of package-benchmark, whose dependencies swiftmark does not fetch."
                  + " Give the target its own dependency on it.")
              .formatted(module.group(1)));
    List<String> names = new ArrayList<>();
    LACKING_TYPE.matcher(output).results().forEach(type -> names.add(type.group(1)));
    LACKING_MEMBER
        .matcher(output)
        .results()
        .forEach(member -> names.add(member.group(1) + "." + member.group(2)));
    if (names.isEmpty()) return Optional.empty();
    return Optional.of(
        "swiftmark's Benchmark module has no %s. Move what uses that to a target of its own."
            .formatted(String.join(" and no ", names.stream().distinct().toList())));
  }
}

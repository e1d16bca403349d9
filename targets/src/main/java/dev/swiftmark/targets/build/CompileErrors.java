package dev.swiftmark.targets.build;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOPredicate;

/** Puts the cause and the remedy before the compiler's words, where those do not give them. */
record CompileErrors(Program program, SwiftModule module) implements Step.Diagnosis {
  private static final Pattern TOO_COMPLEX =
      Pattern.compile(
          "(?m)^(?>(.+?:\\d+):\\d+: error: )(?>.*?unable to type-check ).* in reasonable time");
  private static final Pattern NO_MODULE = Pattern.compile("no such module '(\\w+)'");
  private static final Pattern STRICT_CONCURRENCY =
      Pattern.compile("error: .*(actor-isolated|concurrency-safe|[Ss]endable|data races)");
  private static final Pattern OTHER_COMPILERS =
      Pattern.compile("module compiled with Swift|created by (a different|an older|a newer) ");

  @Override
  public Optional<NotMeasured> explain(String output, IOPredicate<Step> builds) {
    // That two compilers cannot share a module is no fault of the program's.
    Status status = OTHER_COMPILERS.matcher(output).find() ? Status.UNSUPPORTED : Status.FAILED;
    return hint(output)
        .map(hint -> new NotMeasured(status, hint + " Compiling failed:\n" + output));
  }

  private Optional<String> hint(String output) {
    Matcher complex = TOO_COMPLEX.matcher(output);
    if (complex.find())
      return Optional.of("Unable to type-check in reasonable time at " + complex.group(1) + ".");
    Optional<String> lacking =
        program.isASuite() ? BenchmarkModule.whatIsLacking(output) : Optional.empty();
    if (lacking.isPresent()) return lacking;
    Matcher absent = NO_MODULE.matcher(output);
    if (absent.find()
        && program.libraries().stream().anyMatch(each -> each.name().equals(absent.group(1))))
      return Optional.of(
          "List " + absent.group(1) + " among the imports of " + module.name() + ".");
    if (OTHER_COMPILERS.matcher(output).find())
      return Optional.of(
          "Only the compiler that wrote a .swiftmodule can read it. Import by .swiftinterface.");
    if (module.has(SwiftModule.Trait.LOOSE) && STRICT_CONCURRENCY.matcher(output).find())
      return Optional.of(
          "A benchmark has its package's language mode. To choose another, begin it with the line"
              + " `// swiftmark-language-mode: 5`.");
    if (module.isMain()
        && module.sources().named(".swift").size() > 1
        && output.contains("not allowed at the top level"))
      return Optional.of(
          "The folder has one entry point, so it was built as one program. If it holds several,"
              + " name the files.");
    CFiles beside = CFiles.of(module.sources());
    if (output.contains("' in scope")
        && !beside.headers().isEmpty()
        && beside.bridgingHeader().isEmpty()
        && !beside.haveAModuleMap())
      return Optional.of(
          "If that is declared in C, include its header in a BridgingHeader.h beside the Swift.");
    return Optional.empty();
  }
}

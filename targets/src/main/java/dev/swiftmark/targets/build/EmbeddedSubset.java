package dev.swiftmark.targets.build;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOPredicate;

/** Tells a program that is beyond Embedded Swift from one with a mistake. */
public record EmbeddedSubset(Build build, boolean isWasmWithoutAnSdk) implements Step.Diagnosis {
  /** What the Wasm SDK's Embedded variant has, and the toolchain's own library does not. */
  private static final Pattern ONLY_IN_THE_WASM_SDK =
      Pattern.compile(
          "error: (no such module '(?:_Concurrency|WASILibc)'|'_Concurrency' module not imported"
              + "|cannot find (?:type )?'(?:Task|with\\w*TaskGroup|MainActor)' in scope)");

  private static final Pattern OWN_CODE =
      Pattern.compile("@(?:export\\s*\\(\\s*interface|_neverEmitIntoClient|c|_cdecl)\\b");

  /**
   * Embedded Swift makes a library's code in the module that imports it, but for what the library
   * keeps to itself. Only such a library is compiled to an object, since that takes as long again.
   */
  public static boolean mayOwnCode(SwiftModule library, Flags ofTheRun) {
    return library.sources().mentions(OWN_CODE)
        || Stream.of(ofTheRun, library.flags())
            .anyMatch(flags -> String.join(" ", flags.words()).contains("CodeGenerationModel"));
  }

  static void requireFit(Program program) {
    if (program.isASuite())
      throw new NotMeasured(
          Status.UNSUPPORTED,
          "Embedded Swift cannot run a package-benchmark suite. Use --target wasm, or benchmark"
              + " blocks.");
    Set<String> imported =
        program.importedBy(List.of(program.main())).stream()
            .map(SwiftModule::name)
            .collect(Collectors.toSet());
    for (SwiftModule module : program.modules()) {
      Optional<String> misfit = misfit(module, imported);
      if (misfit.isPresent())
        throw new NotMeasured(Status.UNSUPPORTED, "Embedded Swift " + misfit.get() + ".");
    }
  }

  private static Optional<String> misfit(SwiftModule module, Set<String> imported) {
    if (module.linking() != SwiftModule.Linking.STATIC)
      return Optional.of("has no dynamic libraries");
    if (module.has(SwiftModule.Trait.EVOLUTION)) return Optional.of("has no library evolution");
    if (!module.compilers().isEmpty()) return Optional.of("imports no other compiler's module");
    if (module.isPerFile()) return Optional.of("always optimizes a whole module");
    if (!module.isMain() && !imported.contains(module.name()))
      return Optional.of("makes no code for a library that the program does not import");
    return Optional.empty();
  }

  /**
   * The compiler's wording does not tell the two apart. Whether it is valid as ordinary Swift does.
   */
  @Override
  public Optional<NotMeasured> explain(String output, IOPredicate<Step> builds) throws IOException {
    if (output.contains("unknown target CPU")) {
      return Optional.of(
          new NotMeasured(Status.FAILED, "Check the board's cpu in swiftmark.toml:\n" + output));
    }
    Optional<NotMeasured> ownLimit =
        isWasmWithoutAnSdk ? needsTheWasmSdk(output) : Optional.empty();
    if (ownLimit.isPresent()) return ownLimit;
    Step ordinary =
        new Compilation(
                build.toolchain(), StandardLibrary.OF_THE_TOOLCHAIN, List.of(), List.of(), "")
            .swift(build, "main.sil", "-wmo", "-emit-silgen")
            .build();
    return output.matches("(?s).*\\.swift:\\d+:\\d+: error:.*|.*in embedded Swift.*")
            && (output.contains("in embedded Swift") || builds.test(ordinary))
        ? outside(output)
        : Optional.empty();
  }

  static Optional<NotMeasured> needsTheWasmSdk(String output) {
    Matcher error = ONLY_IN_THE_WASM_SDK.matcher(output);
    if (!error.find()) return Optional.empty();
    return Optional.of(
        new NotMeasured(
            Status.UNSUPPORTED,
            ("The toolchain's own Embedded library lacks concurrency and WASILibc (%s). The"
                 + " Embedded variant of swift.org's Wasm SDK has both: name it with --sdk, or use"
                 + " --target wasm.")
                .formatted(error.group(1))));
  }

  public static Optional<NotMeasured> outside(String output) {
    return Optional.of(
        new NotMeasured(Status.UNSUPPORTED, "It uses what Embedded Swift lacks:\n" + output));
  }
}

package dev.swiftmark.targets.build;

import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOPredicate;

/** Tells a program that is beyond Embedded Swift from one with a mistake. */
public record EmbeddedSubset(Build build) implements Step.Diagnosis {
  static void requireFit(Program program) {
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

  public static Optional<NotMeasured> outside(String output) {
    return Optional.of(
        new NotMeasured(Status.UNSUPPORTED, "It uses what Embedded Swift lacks:\n" + output));
  }
}

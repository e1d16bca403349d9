package dev.swiftmark.harness.cli;

import dev.swiftmark.toolchains.Selector;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that say which toolchains build for which targets. */
final class PlaceOptions {
  @Option(
      names = "--toolchain",
      paramLabel = "SELECTOR",
      description = "Such as " + Selector.FORMS + ".")
  private List<String> toolchains = new ArrayList<>();

  @Option(
      names = "--target",
      paramLabel = "ID",
      description = "See `swiftmark list` (default: this machine's own).")
  private List<String> targets = new ArrayList<>();

  @Option(
      names = "--runner",
      paramLabel = "RUNNER",
      description =
          "Where programs run, such as node, container:IMAGE or adb:SERIAL (default: each target's"
              + " quickest).")
  private List<String> runners = new ArrayList<>();

  Matrix matrix(Settings settings) {
    Matrix matrix = new Matrix(settings.targets());
    matrix.selectors =
        settings.names("toolchain", toolchains, name -> Selector.parse(name, Workspace.HERE));
    matrix.targets =
        settings.names("target", targets, matrix.known::named).stream()
            .flatMap(List::stream)
            .distinct()
            .toList();
    matrix.runners = settings.names("runner", runners, matrix.known::runnerNamed);
    return matrix;
  }
}

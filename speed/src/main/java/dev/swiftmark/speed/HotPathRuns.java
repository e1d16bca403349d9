package dev.swiftmark.speed;

import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link HotPaths}, each on a usual input and on one ten times as large. */
final class HotPathRuns {
  private static final Map<String, String> LARGE_INPUTS =
      Map.of(
          "unpackGzip", "10 copies of the Swift runtime",
          "unpackXz", "10 copies of the Swift runtime",
          "readSymbols", "300,000 symbols",
          "readRunFile", "20,000 results",
          "writeRunFile", "20,000 results",
          "findSteps", "2,000 nights");

  private record Figures(RunResult small, RunResult large) implements Row {
    @Override
    public List<String> cells() {
      String name = large.getPrimaryResult().getLabel();
      double ratio = large.getPrimaryResult().getScore() / small.getPrimaryResult().getScore();
      return List.of(
          name + ", " + LARGE_INPUTS.get(name),
          score(large),
          score(small),
          "%.1f".formatted(ratio));
    }

    private static String score(RunResult run) {
      return "%.2f ± %.2f ms"
          .formatted(run.getPrimaryResult().getScore(), run.getPrimaryResult().getScoreError());
    }
  }

  private HotPathRuns() {}

  static List<Row> measure(Lab lab) throws IOException {
    Path inputs = lab.folder().resolve("jmh");
    for (int size : List.of(1, 10))
      write(lab, Files.createDirectories(inputs.resolve("" + size)), size);
    var options =
        new OptionsBuilder()
            .include(HotPaths.class.getName())
            .jvmArgsAppend("-D" + HotPaths.INPUTS + "=" + inputs)
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    try {
      List<RunResult> results = List.copyOf(new Runner(options.build()).run());
      return IntStream.range(0, results.size() / 2)
          .<Row>mapToObj(i -> new Figures(results.get(2 * i), results.get(2 * i + 1)))
          .toList();
    } catch (RunnerException failure) {
      throw new IOException(failure);
    }
  }

  private static void write(Lab lab, Path folder, int size) throws IOException {
    new MadeUpHistory(2000 * size).write(folder, 1);
    lab.output(
        lab.toolchain()
            .clang(
                "-nostdlib",
                "-static",
                Inputs.objectFile(lab, 10 * size),
                "-o",
                folder.resolve("program"))
            .inheriting("PATH"));
    Path files = Files.createDirectories(folder.resolve("files"));
    for (int copy = 0; copy < size; copy++)
      Files.copy(
          lab.toolchain().resources().resolve("linux/libswiftCore.so"), files.resolve("" + copy));
    // In blocks, as Debian's packages are.
    Map<String, String> packers = Map.of("gz", "gzip", "xz", "xz -T2 --block-size=8MiB");
    for (Map.Entry<String, String> packer : packers.entrySet())
      lab.output(
          Command.of(
                  "tar",
                  "-I",
                  packer.getValue(),
                  "-cf",
                  files + ".tar." + packer.getKey(),
                  "-C",
                  folder,
                  "files")
              .inheriting("PATH"));
  }
}

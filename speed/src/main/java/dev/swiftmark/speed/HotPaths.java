package dev.swiftmark.speed;

import dev.swiftmark.harness.dashboard.StepDetector;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.targets.binary.Contents;
import dev.swiftmark.targets.binary.Symbols;
import dev.swiftmark.toolchains.archive.Unpacker;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * JMH benchmarks of the code that large inputs keep busy. {@link HotPathRuns} writes their files.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(value = 2, jvmArgs = "-XX:+UseSerialGC")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 4, time = 1)
public class HotPaths {
  static final String INPUTS = "swiftmark.inputs";

  @Param({"1", "10"})
  public int size;

  private Path folder;
  private Run run;
  private double[] nights;

  @Setup(Level.Trial)
  public void read() throws IOException {
    folder = Path.of(System.getProperty(INPUTS), Integer.toString(size));
    run = readRunFile();
    Random random = new Random(1);
    nights =
        IntStream.range(0, 200 * size)
            .mapToDouble(night -> 100 + Math.floorDiv(night, 100) % 2 * 20 + random.nextGaussian())
            .toArray();
  }

  @Benchmark
  public void unpackGzip() throws IOException {
    unpack("files.tar.gz");
  }

  @Benchmark
  public void unpackXz() throws IOException {
    unpack("files.tar.xz");
  }

  private void unpack(String name) throws IOException {
    try (InputStream archive = Files.newInputStream(folder.resolve(name))) {
      new Unpacker(folder.resolve("unpacked"), any -> true).unpackCompressedTar(archive);
    }
  }

  @Benchmark
  public Contents readSymbols() throws IOException {
    return Symbols.of(folder.resolve("program"));
  }

  @Benchmark
  public Run readRunFile() throws IOException {
    return RunFiles.read(new RunFiles(folder).latest());
  }

  @Benchmark
  public String writeRunFile() {
    return RunFiles.toJson(run);
  }

  @Benchmark
  public List<StepDetector.Shift> findSteps() {
    return new StepDetector(0.02, true).in(nights);
  }
}

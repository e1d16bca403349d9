package dev.swiftmark.harness.measure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.harness.series.Unit;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.run.Block;
import dev.swiftmark.targets.run.Declaration;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Report;
import dev.swiftmark.targets.run.Task;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a result is about: a whole program, or one of its {@code benchmark} blocks.
 *
 * @param listed null for the program
 * @param index its place among the program's blocks, or -1 for the program
 * @param sharesSetUp whether its program's set-up is too slow to repeat for each block
 */
public record Subject(
    Cell cell, Kind kind, @Nullable Block listed, int index, boolean sharesSetUp) {
  /** The sampler passes on no more reports than twice this. */
  private static final int MOST_BLOCKS = 10_000;

  /** A record of support.h has room for more, so a name that it cut is over this. */
  private static final int MOST_NAME_BYTES = 460;

  /** With all of a large file timed at once, nothing would be finished until the very end. */
  private static final int BLOCKS_IN_A_ROUND = 8;

  /** The tasks of so many fit into one variable of the environment. */
  private static final int BLOCKS_OF_A_SHARED_SET_UP = 1000;

  /** It is about twice what a fork spends on a quick block. */
  private static final Duration SLOW_SET_UP = Duration.ofMillis(50);

  public enum Kind {
    PLAIN_PROGRAM,
    PROGRAM_WITH_BLOCKS,
    BLOCK
  }

  public static Subject program(Cell cell, boolean hasBlocks) {
    return new Subject(
        cell, hasBlocks ? Kind.PROGRAM_WITH_BLOCKS : Kind.PLAIN_PROGRAM, null, -1, false);
  }

  /** The program comes first, and then its blocks. */
  public static List<Subject> allOf(Cell cell, List<Block> blocks) {
    // A suite loads Foundation and registers all its benchmarks, which alone outweighs a quick one.
    long slow = cell.benchmark().program().isASuite() ? 0 : SLOW_SET_UP.toNanos();
    boolean isSlow = blocks.stream().anyMatch(block -> block.setUpNanoseconds() > slow);
    return Stream.concat(
            Stream.of(program(cell, !blocks.isEmpty())),
            IntStream.range(0, blocks.size())
                .filter(index -> cell.benchmark().tags().select(blocks.get(index).tags()))
                .mapToObj(index -> new Subject(cell, Kind.BLOCK, blocks.get(index), index, isSlow)))
        .toList();
  }

  /** Runs the untouched program to its end. One that cannot get there has no run-time figures. */
  public static List<Block> blocksOf(Cell cell, Workbench workbench) throws IOException {
    Execution listing = workbench.firstRun(cell);
    List<Report> refusals = listing.all("unsupported");
    if (!refusals.isEmpty()) throw new NotMeasured(Status.UNSUPPORTED, refusals.get(0).text());
    List<Block> blocks = Block.listedIn(listing);
    if (blocks.isEmpty() && cell.benchmark().program().isASuite())
      throw new NotMeasured(
          Status.UNSUPPORTED, "It registers no benchmark here, or skips them all.");
    if (blocks.size() > MOST_BLOCKS) {
      throw new NotMeasured(
          Status.FAILED, "It has more than " + MOST_BLOCKS + " benchmark blocks. Split the file.");
    }
    Set<String> names = new HashSet<>();
    for (Block block : blocks) {
      if (block.fullName().getBytes(UTF_8).length > MOST_NAME_BYTES) {
        throw new NotMeasured(
            Status.FAILED,
            "The name of the block '%.40s…' is longer than %d bytes. Shorten it."
                .formatted(block.fullName(), MOST_NAME_BYTES));
      }
      if (!names.add(block.fullName())) {
        throw new NotMeasured(
            Status.FAILED,
            "Two benchmark blocks are named '" + block.fullName() + "'. Give each its own name.");
      }
    }
    return blocks;
  }

  /** The block's name with its parameter, or null for the program. */
  public @Nullable String block() {
    return listed == null ? null : listed.fullName();
  }

  public boolean has(Block.Trait trait) {
    return listed != null && listed.has(trait);
  }

  /** What a benchmark of a suite asks for by itself. It is empty for any other subject. */
  List<Declaration> declared() {
    return listed == null ? List.of() : listed.declared();
  }

  Map<String, Object> declaredThreshold(Metric metric) {
    return isACustomMetric()
        ? DeclaredMetrics.rulesOfCustom(declared(), runnable().parameter())
        : DeclaredMetrics.threshold(declared(), metric);
  }

  /** A series has no room for a metric's own name, so each custom one is a parameter. */
  Stream<Subject> withCustomMetrics() {
    return Stream.concat(
        Stream.of(this),
        DeclaredMetrics.customsAmong(declared()).stream()
            .map(Declaration::name)
            .distinct()
            .map(name -> new Subject(cell, kind, runnable().at(name), index, sharesSetUp)));
  }

  private boolean isACustomMetric() {
    return has(Block.Trait.WARMS_ITSELF) && runnable().parameter() != null;
  }

  /** Where the user has named no metrics, a benchmark of a suite chooses its own. */
  boolean wants(Metric metric, Plan plan) {
    if (kind == Kind.BLOCK && isACustomMetric() != (metric == Metric.CUSTOM)) return false;
    // A time cannot be judged between machines, so a night or a baseline takes its instructions
    // too.
    boolean standsInForTime =
        metric == Metric.INSTRUCTIONS
            && plan.isThorough()
            && has(Block.Trait.WARMS_ITSELF)
            && DeclaredMetrics.chosenBy(declared()).contains(Metric.TIME);
    return cell.wants(metric)
        && (plan.metricsNamed(cell)
            || standsInForTime
            || !has(Block.Trait.WARMS_ITSELF)
            || DeclaredMetrics.chosenBy(declared()).contains(metric));
  }

  /** Throws {@link NotMeasured} for a block that no task can run. */
  public Block runnable() {
    if (has(Block.Trait.NO_PARAMETERS))
      throw new NotMeasured(
          Status.FAILED, "Its `over:` is empty, so there is nothing to measure. Give it a value.");
    if (has(Block.Trait.NOT_FOR_THIS_PLATFORM))
      throw new NotMeasured(Status.UNSUPPORTED, "Its unsupportedPlatforms include this one.");
    return requireNonNull(listed);
  }

  public String name() {
    return Series.benchmark(cell.benchmark().name(), block());
  }

  Series series(Metric metric) {
    Series whole = new Series(cell.benchmark().name(), null, cell.configuration(), metric);
    return listed == null ? whole : whole.of(whole.program(), listed.name()).at(listed.parameter());
  }

  Unit unit(Metric metric) {
    Unit unit = metric.unitOn(cell.runner());
    if (metric == Metric.CUSTOM) return unit;
    return kind == Kind.BLOCK || metric == Metric.TIME ? unit.perOperation() : unit;
  }

  /** The subjects of one program that share a round are timed in turns. */
  int round() {
    return index / (sharesSetUp ? BLOCKS_OF_A_SHARED_SET_UP : BLOCKS_IN_A_ROUND);
  }

  /** With 0 operations, the program chooses how many. */
  public Task countingTask(long operations) {
    return kind == Kind.BLOCK ? Task.count(runnable(), operations) : Task.LIST;
  }
}

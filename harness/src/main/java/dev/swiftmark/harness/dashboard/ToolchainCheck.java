package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.compare.DecidingCommand;
import dev.swiftmark.harness.compare.Gate;
import dev.swiftmark.harness.compare.History;
import dev.swiftmark.harness.compare.Judge;
import dev.swiftmark.harness.compare.Pairing;
import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.compare.ReproducingCommands;
import dev.swiftmark.harness.compare.Thresholds;
import dev.swiftmark.harness.results.Comparison;
import dev.swiftmark.harness.results.Outcome;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.results.Verdict;
import dev.swiftmark.harness.series.Series;
import dev.swiftmark.toolchains.Toolchain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Two toolchains of one run, judged as two stored runs. It has no part in a night's outcome.
 *
 * @param base the older one's selector
 * @param unchanged how many unchanged series were left out of {@code comparisons}
 * @param commands those that explain its largest regression
 */
record ToolchainCheck(
    String title,
    String base,
    String candidate,
    Outcome outcome,
    List<Comparison> comparisons,
    int unchanged,
    @Nullable String decideWith,
    List<String> commands) {
  private static final Pattern VERSION =
      Pattern.compile("(\\d{1,9})\\.(\\d{1,9})(?:\\.(\\d{1,9}))?(-dev)?");

  /** Snapshots of one version differ in the date that their selectors hold. */
  private static final Comparator<Toolchain.Identity> OLDEST_FIRST =
      Comparator.comparing(ToolchainCheck::release, Arrays::compare)
          .thenComparing(Toolchain.Identity::exactSelector);

  /** One run, cut down to the older of two toolchains and to the newer. */
  record Sides(Run base, Run candidate) {
    String title() {
      return candidate.toolchains().get(0).selector()
          + " against "
          + base.toolchains().get(0).selector();
    }
  }

  /** Each pair of the run's toolchains. */
  static List<ToolchainCheck> within(Run run, Thresholds thresholds, History history) {
    return pairsOf(run).stream().map(sides -> of(sides, thresholds, history)).toList();
  }

  static List<Sides> pairsOf(Run run) {
    if (run.toolchains().size() < 2) return List.of();
    List<Run> sides =
        run.toolchains().stream()
            .sorted(OLDEST_FIRST)
            .map(toolchain -> only(toolchain, run))
            .filter(side -> !side.results().isEmpty())
            .toList();
    List<Sides> pairs = new ArrayList<>();
    for (int newer = sides.size() - 1; newer > 0; newer--)
      for (int older = newer - 1; older >= 0; older--)
        pairs.add(new Sides(sides.get(older), sides.get(newer)));
    return pairs;
  }

  private static ToolchainCheck of(Sides sides, Thresholds thresholds, History history) {
    Run base = sides.base();
    Run candidate = sides.candidate();
    Pairing pairing = Pairing.ofStored(base, candidate, Set.of(), Renames.NONE);
    List<Comparison> comparisons =
        new Judge(base, candidate, pairing, thresholds, new Judge.Apart(history)).comparisons();
    // What neither toolchain can measure says nothing of the two.
    List<Comparison> listed =
        comparisons.stream()
            .filter(each -> each.verdict() != Verdict.UNCHANGED)
            .filter(
                each ->
                    each.base() != null
                        || each.candidate() != null
                        || each.gates()
                        || each.undecided())
            .toList();
    return new ToolchainCheck(
        sides.title(),
        base.toolchains().get(0).selector(),
        candidate.toolchains().get(0).selector(),
        Gate.ofSides(comparisons, false),
        listed,
        (int) comparisons.stream().filter(each -> each.verdict() == Verdict.UNCHANGED).count(),
        DecidingCommand.forStored(base, candidate, comparisons).orElse(null),
        commandsFor(sides, comparisons));
  }

  private static List<String> commandsFor(Sides sides, List<Comparison> comparisons) {
    Optional<Series> worst =
        comparisons.stream()
            .filter(each -> each.gates() && each.verdict() == Verdict.REGRESSED)
            .max(Comparator.comparingDouble(Comparison::magnitude))
            .map(Comparison::series);
    if (worst.isEmpty()) return List.of();
    return CauseCommands.between(
        ShownCompiler.of(sides.base().toolchains().get(0)),
        ShownCompiler.of(sides.candidate().toolchains().get(0)),
        new ReproducingCommands(
            List.of(worst.get()), sides.candidate().source().givenTo(worst.get())));
  }

  /** A snapshot comes before the release of its number, and what has no number before all. */
  private static int[] release(Toolchain.Identity toolchain) {
    // Apple's compilers can give their driver's version first.
    Matcher version = VERSION.matcher(toolchain.version().replaceFirst("(?s).*Swift version", ""));
    if (!version.find()) return new int[0];
    return new int[] {
      Integer.parseInt(version.group(1)),
      Integer.parseInt(version.group(2)),
      version.group(3) == null ? 0 : Integer.parseInt(version.group(3)),
      version.group(4) == null ? 1 : 0
    };
  }

  private static Run only(Toolchain.Identity toolchain, Run run) {
    return new Run(
        run.schema(),
        run.id(),
        run.startedAt(),
        run.complete(),
        null,
        run.command(),
        run.machines(),
        List.of(toolchain),
        run.source(),
        null,
        run.results().stream()
            .filter(result -> result.toolchain().equals(toolchain.selector()))
            .toList(),
        List.of(),
        List.of());
  }
}

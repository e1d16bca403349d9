package dev.swiftmark.harness.compare;

import static java.util.stream.Collectors.toCollection;

import dev.swiftmark.harness.results.Result;
import dev.swiftmark.harness.results.Run;
import dev.swiftmark.harness.series.Dimension;
import dev.swiftmark.harness.series.InSeries;
import dev.swiftmark.harness.series.Series;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Says which series of the base is set against which of the candidate. */
public final class Pairing {
  private final Set<Dimension> compared;
  private final Renames renames;
  private final Map<String, String> newNames = new HashMap<>();

  /** A rename holds only while the base has the old name alone, and the candidate lacks it. */
  public Pairing(
      Set<Dimension> compared,
      Renames renames,
      Collection<? extends InSeries> base,
      Collection<? extends InSeries> candidate) {
    this.compared = compared;
    this.renames = renames;
    if (renames.newNames().isEmpty()) return;
    Set<String> before = namesOf(base);
    Set<String> after = namesOf(candidate);
    Set<String> taken = new HashSet<>(before);
    for (String old : before) {
      String renamed = renames.apply(old);
      if (!after.contains(old) && taken.add(renamed)) newNames.put(old, renamed);
    }
  }

  /** For stored runs. Where each has only one toolchain, those are paired whatever their names. */
  public static Pairing ofStored(Run base, Run candidate, Set<Dimension> named, Renames renames) {
    Set<Dimension> compared = EnumSet.noneOf(Dimension.class);
    compared.addAll(named);
    if (Stream.of(base, candidate)
        .allMatch(run -> run.results().stream().map(Result::toolchain).distinct().count() == 1))
      compared.add(Dimension.TOOLCHAIN);
    return new Pairing(
        compared,
        renames.andPathsOf(base.source(), candidate.source()),
        base.results(),
        candidate.results());
  }

  private static Set<String> namesOf(Collection<? extends InSeries> side) {
    return side.stream().map(InSeries::benchmark).collect(toCollection(TreeSet::new));
  }

  public Series keyOfBase(Series series) {
    String renamed = newNames.get(series.benchmark());
    return (renamed == null ? series : series.of(renamed, null)).key(compared);
  }

  public Series keyOfCandidate(Series series) {
    return series.key(compared);
  }

  public Set<Dimension> compared() {
    return compared;
  }

  boolean wasRemoved(Series series) {
    return renames.wasRemoved(series.benchmark());
  }

  /** Whether two of the results would be set against the same one. */
  public static boolean isAmbiguous(List<Result> results, Set<Dimension> compared) {
    return results.stream().map(result -> result.series().key(compared)).distinct().count()
        < results.size();
  }
}

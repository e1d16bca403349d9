package dev.swiftmark.harness.compare;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.swiftmark.harness.results.Breakdown;
import dev.swiftmark.harness.results.Breakdown.Kind;
import dev.swiftmark.harness.results.Breakdown.Label;
import dev.swiftmark.harness.results.Breakdown.Row;
import dev.swiftmark.harness.results.CallPaths;
import dev.swiftmark.harness.results.CallPaths.CallPath;
import dev.swiftmark.harness.results.CallPaths.Frame;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.series.InSeries;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.harness.series.Series;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * The rows that account for the difference between two explanations.
 *
 * @param difference has the candidate's names, and each figure is the candidate's less the base's
 * @param candidate the candidate's own paths, against which a difference is drawn
 */
public record Change(Explanation difference, CallPaths candidate) {
  /** A change for each program or block that both sides have, and in which they differ. */
  public static List<Change> among(
      List<Explanation> bases,
      List<Explanation> candidates,
      BiFunction<List<InSeries>, List<InSeries>, Pairing> pairingOf) {
    Pairing pairing =
        pairingOf.apply(
            bases.stream().map(Change::subjectOf).toList(),
            candidates.stream().map(Change::subjectOf).toList());
    Map<Series, Explanation> byKey = new HashMap<>();
    bases.forEach(base -> byKey.put(pairing.keyOfBase(subjectOf(base).series()), base));
    List<Change> changes = new ArrayList<>();
    for (Explanation candidate : candidates) {
      Explanation base = byKey.get(pairing.keyOfCandidate(subjectOf(candidate).series()));
      if (base != null) changes.add(between(base, candidate));
    }
    return changes.stream().filter(change -> change.difference.showsAnything()).toList();
  }

  /** A subject's series are all paired alike, so any one metric can stand for it. */
  private static InSeries subjectOf(Explanation explanation) {
    return () -> explanation.series(Metric.SIZE);
  }

  static Change between(Explanation base, Explanation candidate) {
    Explanation difference =
        Explanation.of(candidate.program(), candidate.block(), candidate.configuration());
    for (Explanation side : List.of(base, candidate))
      for (Explanation.Gap gap : side.gaps()) difference = difference.with(gap);
    // A breakdown that one side lacks would pass for a change.
    if (!difference.gaps().isEmpty()) return new Change(difference, CallPaths.NONE);
    for (Kind kind : Kind.values()) {
      Breakdown rows = differingRows(kind, base, candidate);
      if (!rows.rows().isEmpty()) difference = difference.with(rows);
    }
    return new Change(
        difference.with(differingPaths(base, candidate)).ledBy(candidate.asked()),
        candidate.paths());
  }

  private static Breakdown differingRows(Kind kind, Explanation base, Explanation candidate) {
    List<Row> before = rowsOf(base, kind);
    List<Row> after = rowsOf(candidate, kind);
    Set<Metric> shared = EnumSet.allOf(Metric.class);
    for (List<Row> side : List.of(before, after))
      side.stream().limit(1).forEach(row -> shared.retainAll(row.figures().metrics()));
    Map<String, String> calling = new HashMap<>();
    for (CallPath path : candidate.paths().paths())
      path.frames().stream()
          .filter(Frame::hasLine)
          .forEach(frame -> calling.putIfAbsent(frame.source(), frame.location()));
    Map<Map<Label, String>, Row> sums = new LinkedHashMap<>();
    Stream.concat(after.stream(), before.stream().map(row -> located(row, calling).negated()))
        .map(row -> new Row(row.labels(), row.figures().only(shared)))
        .forEach(row -> sums.merge(identityOf(row), row, Row::plus));
    return new Breakdown(kind, List.copyOf(sums.values()), null).withoutZeroes();
  }

  /** As with lines, a frame is known by its text, and has the candidate's number if it can. */
  private static CallPaths differingPaths(Explanation base, Explanation candidate) {
    Map<List<Frame>, List<Frame>> shown = new HashMap<>();
    List<CallPath> both = new ArrayList<>(candidate.paths().paths());
    for (CallPath path : base.paths().paths())
      both.add(new CallPath(path.frames(), path.figures().negated()));
    both.replaceAll(
        path ->
            new CallPath(
                shown.computeIfAbsent(identityOf(path), unused -> path.frames()), path.figures()));
    return new CallPaths(both);
  }

  private static List<Frame> identityOf(CallPath path) {
    return path.frames().stream()
        .map(frame -> new Frame(frame.function(), "", 0, frame.source()))
        .toList();
  }

  /** Padding takes up what the code grows by, and is in no verdict. */
  private static List<Row> rowsOf(Explanation side, Kind kind) {
    return side.breakdown(kind).map(Breakdown::allRows).orElse(List.of()).stream()
        .filter(row -> !Breakdown.PADDING.equals(row.labels().get(Label.NAME)))
        .toList();
  }

  /** Lines are matched by their text, since an edit moves the ones below it. */
  private static Map<Label, String> identityOf(Row row) {
    return row.with(Label.LOCATION, "").labels();
  }

  /**
   * The label shows only for a line that has no row in the candidate. It may still be among the
   * candidate's calling lines, whose locations are given by their text.
   */
  private static Row located(Row row, Map<String, String> calling) {
    String location = row.labels().get(Label.LOCATION);
    if (location == null) return row;
    return row.with(
        Label.LOCATION, calling.getOrDefault(row.label(Label.SOURCE), location + " (base)"));
  }

  @JsonValue
  Map<String, Object> fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("benchmark", difference.benchmark());
    fields.put("target", difference.configuration().target());
    for (Kind kind : Kind.values())
      fields.put(
          kind.toString(), difference.breakdown(kind).map(Breakdown::flatRows).orElse(List.of()));
    fields.put("functions", difference.functions());
    if (difference.samples() != null) fields.put("samples", difference.samples());
    fields.put("paths", difference.paths());
    fields.put("gaps", difference.gaps());
    return fields;
  }
}

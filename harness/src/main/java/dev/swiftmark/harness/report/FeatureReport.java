package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.swiftmark.harness.results.FeatureSupport;
import dev.swiftmark.harness.results.FeatureSupport.Reach;
import dev.swiftmark.harness.series.Configuration;
import dev.swiftmark.toolchains.base.Folding;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Features by target, in a table for each toolchain, and then the reason for each no. */
public final class FeatureReport {
  private static final Pattern ERROR = Pattern.compile("error: (?:\\S+\\.o: )?(.*)");

  private FeatureReport() {}

  public static String text(List<FeatureSupport> all) {
    List<String> sections = new ArrayList<>();
    for (List<FeatureSupport> found : grouped(all, FeatureSupport::toolchain)) {
      Table table = Table.ofWords().add(heading(found));
      rows(found).forEach(table::add);
      sections.add(table.toString());
      sections.add(reasons(found).map(line -> Table.printable(line) + "\n").collect(joining()));
    }
    return Folding.fit(joined(sections));
  }

  public static String markdown(List<FeatureSupport> all) {
    List<String> sections = new ArrayList<>();
    for (List<FeatureSupport> found : grouped(all, FeatureSupport::toolchain)) {
      sections.add(Markdown.table(heading(found), Integer.MAX_VALUE, rows(found)));
      sections.add(
          reasons(found).map(line -> "- " + Markdown.escape(line) + "\n").collect(joining()));
    }
    return joined(sections);
  }

  private static String joined(List<String> sections) {
    return sections.stream().filter(section -> !section.isEmpty()).collect(joining("\n"));
  }

  private static List<String> heading(List<FeatureSupport> found) {
    return Stream.concat(Stream.of(found.get(0).toolchain()), places(found)).toList();
  }

  private static List<List<String>> rows(List<FeatureSupport> found) {
    return grouped(found, FeatureSupport::feature).stream()
        .map(
            row ->
                Stream.concat(
                        Stream.of(row.get(0).feature()),
                        row.stream().map(each -> word(each.outcome())))
                    .toList())
        .toList();
  }

  private static String word(Reach outcome) {
    return switch (outcome) {
      case RUNS -> "yes";
      case BUILDS -> "builds";
      case DOES_NOT_BUILD, FAILS_TO_RUN -> "no";
      case NOT_TRIED -> "-";
    };
  }

  /** Each is said once. What a target lacks is not repeated for every feature. */
  private static Stream<String> reasons(List<FeatureSupport> found) {
    List<FeatureSupport> stopped = found.stream().filter(each -> each.reason() != null).toList();
    return grouped(stopped, each -> List.of(subject(each), gist(each))).stream()
        .map(
            alike ->
                "%s on %s: %s"
                    .formatted(
                        subject(alike.get(0)),
                        places(alike).collect(joining(", ")),
                        gist(alike.get(0))));
  }

  private static String subject(FeatureSupport found) {
    return switch (found.outcome()) {
      case NOT_TRIED -> "Not tried";
      case BUILDS -> "Built and not run";
      default -> found.feature();
    };
  }

  /**
   * The compiler's or linker's complaint. One that names what is lacking beats its consequences.
   */
  private static String gist(FeatureSupport found) {
    String reason = String.valueOf(found.reason());
    return ERROR
        .matcher(reason)
        .results()
        .map(error -> error.group(1))
        .min(Comparator.comparing(error -> !error.contains("unavailable")))
        .orElse(reason.lines().findFirst().orElse(""));
  }

  private static Stream<String> places(List<FeatureSupport> found) {
    return found.stream().map(each -> Configuration.place(each.target(), each.runner())).distinct();
  }

  private static Collection<List<FeatureSupport>> grouped(
      List<FeatureSupport> found, Function<FeatureSupport, Object> key) {
    return found.stream().collect(groupingBy(key, LinkedHashMap::new, toList())).values();
  }
}

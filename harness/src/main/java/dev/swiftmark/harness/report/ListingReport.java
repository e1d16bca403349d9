package dev.swiftmark.harness.report;

import static java.util.stream.Collectors.joining;

import dev.swiftmark.harness.inspect.Cost;
import dev.swiftmark.harness.inspect.Line;
import dev.swiftmark.harness.inspect.Listing;
import dev.swiftmark.harness.inspect.Section;
import dev.swiftmark.harness.inspect.Span;
import dev.swiftmark.harness.inspect.Stage;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.report.Paint.Style;
import dev.swiftmark.toolchains.host.Command;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** A listing as text, with the source lines among it, and then the counts of its functions. */
public final class ListingReport {
  static final String NO_FUNCTION = "It has no such function at this stage.";
  static final String RUNTIME_IS_INLINED =
      "Embedded Swift inlines its runtime, so ARC, allocations and casts are counted at sil.";

  private static final String NO_INSTRUCTION = "no instruction was recognized";

  private ListingReport() {}

  public static String render(Listing listing, Paint paint) {
    Map<String, List<String>> sources = sources(listing.cell());
    // A large program has 100,000 lines and more.
    String sections =
        listing.sections().parallelStream()
            .map(section -> section(section, listing, sources, paint))
            .collect(joining());
    return paint.in(Style.BOLD, "# " + title(listing)) + "\n" + sections + counts(listing);
  }

  private static String section(
      Section section, Listing listing, Map<String, List<String>> sources, Paint paint) {
    StringBuilder text = new StringBuilder("\n");
    if (section.isFunction())
      text.append(paint.in(Style.BOLD, "=== " + heading(listing, section))).append('\n');
    Line.Origin shown = null;
    for (Line line : section.lines()) {
      Line.Origin origin = line.origin();
      // A tree's lines already say where they are from.
      if (origin != null && !origin.equals(shown) && listing.stage() != Stage.AST) {
        text.append(paint.in(Style.FAINT, quote(origin, sources))).append('\n');
        shown = origin;
      }
      boolean counted = isCounted(line, listing);
      for (Span span : listing.spans(line.text()))
        text.append(paint.in(style(span, counted), span.text()));
      text.append('\n');
    }
    return text.toString();
  }

  static String title(Listing listing) {
    return listing.stage() + " of " + build(listing.cell());
  }

  static String build(Cell cell) {
    List<String> flags = cell.flags().given();
    return "%s, %s %s %s%s"
        .formatted(
            cell.benchmark().name(),
            cell.toolchain().name(),
            cell.target().id(),
            cell.configuration().optimization(),
            flags.isEmpty() ? "" : " " + Command.of(flags).pasteable());
  }

  /** Its name, and each count that is not 0. */
  static String heading(Listing listing, Section function) {
    if (!listing.costs().isEmpty() && !function.hasInstructions())
      return listing.name(function) + "  [" + NO_INSTRUCTION + "]";
    String counts =
        listing.costs().stream()
            .filter(cost -> function.count(cost) > 0)
            .map(cost -> cost + " " + function.count(cost))
            .collect(joining(", "));
    return listing.name(function) + (counts.isEmpty() ? "" : "  [" + counts + "]");
  }

  static boolean isCounted(Line line, Listing listing) {
    return line.cost() != null && listing.costs().contains(line.cost());
  }

  static Map<String, List<String>> sources(Cell cell) {
    Map<String, List<String>> lines = new HashMap<>();
    cell.benchmark()
        .sources()
        .files()
        .forEach((name, content) -> lines.put(name, content.text().lines().toList()));
    return lines;
  }

  private static String quote(Line.Origin origin, Map<String, List<String>> sources) {
    List<String> lines = sources.getOrDefault(origin.file(), List.of());
    // #sourceLocation can name any line.
    String source = origin.line() <= lines.size() ? lines.get(origin.line() - 1).strip() : "";
    return "  // " + origin.file() + ":" + origin.line() + "  " + source;
  }

  private static Style style(Span span, boolean counted) {
    return switch (span.kind()) {
      case PLAIN -> counted ? Style.RED : Style.PLAIN;
      case SYMBOL -> Style.CYAN;
      case STRING -> Style.GREEN;
      case COMMENT -> Style.FAINT;
      case VALUE -> Style.YELLOW;
    };
  }

  private static String counts(Listing listing) {
    if (listing.sections().isEmpty()) return "\n" + NO_FUNCTION + "\n";
    List<Cost> costs = listing.costs();
    if (costs.isEmpty()) return "";
    if (listing.functions().isEmpty()) return "\nNo function was recognized, so none is counted.\n";
    Table table = countTable(costs);
    for (Section function : listing.functions())
      table.add(row(costs, function::shownCount, listing.name(function)));
    return "\n"
        + table
        + unread(listing)
        + (listing.inlinesTheRuntime() ? RUNTIME_IS_INLINED + "\n" : "");
  }

  /** A note, if a function's counts are unknown. */
  static String unread(Listing listing) {
    if (listing.costs().isEmpty()) return "";
    long unread = listing.functions().stream().filter(each -> !each.hasInstructions()).count();
    if (unread == 0) return "";
    return "In %d of %d functions of the %s, %s (%s). They are empty, or swiftmark cannot read this compiler's output.\n"
        .formatted(
            unread, listing.functions().size(), title(listing), NO_INSTRUCTION, Section.UNREAD);
  }

  static Table countTable(List<Cost> costs) {
    return new Table(0).withRaggedEnd().add(row(costs, Cost::toString, "function"));
  }

  static List<String> row(List<Cost> costs, Function<Cost, String> cell, String name) {
    return Stream.concat(costs.stream().map(cell), Stream.of(name)).toList();
  }
}

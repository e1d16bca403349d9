package dev.swiftmark.harness.report;

import dev.swiftmark.harness.inspect.Line;
import dev.swiftmark.harness.inspect.Listing;
import dev.swiftmark.harness.inspect.Section;
import dev.swiftmark.harness.inspect.Span;
import dev.swiftmark.harness.inspect.Stage;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.toolchains.base.UserError;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One page with the source and its stages beside each other. ListingPage.jte lays it out. */
public record ListingPage(String title, List<Pane> panes) {
  /** A browser takes seconds over this many, and the page is then some 20 MB. */
  private static final int MOST_LINES = 150_000;

  /** One that is not shown at first is a click away. */
  public record Pane(String name, boolean shown, String note, List<Block> blocks) {}

  /** A file or a function, or without a heading what lies between functions. */
  public record Block(String heading, List<Row> rows) {}

  /** Rows with the same link come from the same source line, whose number they show. */
  public record Row(@Nullable String link, String number, boolean counted, List<Span> spans) {}

  /** All the listings are of one cell. */
  public static String render(List<Listing> listings) {
    int lines =
        listings.stream()
            .flatMap(listing -> listing.sections().stream())
            .mapToInt(section -> section.lines().size())
            .sum();
    if (lines > MOST_LINES) {
      throw new UserError(
          "The page would have %,d lines, and the limit is %,d. Narrow it with --function or --stage."
              .formatted(lines, MOST_LINES));
    }
    Cell cell = listings.get(0).cell();
    List<String> files = cell.benchmark().sources().named(".swift");
    List<Pane> panes = new ArrayList<>(List.of(source(cell, files)));
    for (Listing listing : listings) {
      // Six columns are too narrow to read.
      boolean shown =
          listings.size() < Stage.values().length || listing.stage().compareTo(Stage.SIL) >= 0;
      panes.add(pane(listing, shown, files));
    }
    StringOutput page = new StringOutput();
    TemplateEngine.createPrecompiled(ContentType.Html)
        .render("ListingPage.jte", new ListingPage(ListingReport.build(cell), panes), page);
    return page.toString();
  }

  private static Pane source(Cell cell, List<String> files) {
    Map<String, List<String>> sources = ListingReport.sources(cell);
    List<Block> blocks = new ArrayList<>();
    for (String file : files) {
      List<Row> rows = new ArrayList<>();
      for (String text : sources.getOrDefault(file, List.of())) {
        Line.Origin origin = new Line.Origin(file, rows.size() + 1);
        rows.add(row(origin, false, List.of(new Span(Span.Kind.PLAIN, text)), files));
      }
      blocks.add(new Block(file, rows));
    }
    return new Pane("source", true, "", blocks);
  }

  private static Pane pane(Listing listing, boolean shown, List<String> files) {
    List<Block> blocks = new ArrayList<>();
    for (Section section : listing.sections()) {
      List<Row> rows = new ArrayList<>();
      for (Line line : section.lines()) {
        boolean counted = ListingReport.isCounted(line, listing);
        rows.add(row(line.origin(), counted, listing.spans(line.text()), files));
      }
      blocks.add(
          new Block(section.isFunction() ? ListingReport.heading(listing, section) : "", rows));
    }
    String note =
        blocks.isEmpty()
            ? ListingReport.NO_FUNCTION
            : listing.inlinesTheRuntime() ? ListingReport.RUNTIME_IS_INLINED : "";
    return new Pane(listing.stage().toString(), shown, note, blocks);
  }

  private static Row row(
      Line.@Nullable Origin origin, boolean counted, List<Span> spans, List<String> files) {
    if (origin == null) return new Row(null, "", counted, spans);
    String number = String.valueOf(origin.line());
    return new Row(files.indexOf(origin.file()) + "-" + number, number, counted, spans);
  }
}

package dev.swiftmark.harness.inspect;

import dev.swiftmark.harness.plan.Cell;
import java.util.List;

/** A program at one stage of the compiler. */
public final class Listing {
  private final Cell cell;
  private final Stage stage;
  private final List<Section> sections;
  private final Names names;
  private final boolean embedded;

  Listing(Cell cell, Stage stage, List<Section> sections, Names names, boolean embedded) {
    this.cell = cell;
    this.stage = stage;
    this.sections = sections;
    this.names = names;
    this.embedded = embedded;
  }

  public Cell cell() {
    return cell;
  }

  public Stage stage() {
    return stage;
  }

  public List<Section> sections() {
    return sections;
  }

  public List<Section> functions() {
    return sections.stream().filter(Section::isFunction).toList();
  }

  public String name(Section section) {
    String symbol = section.symbol();
    return symbol == null ? "(outside functions)" : names.of(symbol);
  }

  /** Splits a line into its tokens, and demangles the symbols among them. */
  public List<Span> spans(String line) {
    return Span.split(line, stage.dialect().tokens(), names::inCode);
  }

  /** The costs that can be counted in this listing. */
  public List<Cost> costs() {
    return inlinesTheRuntime() ? List.of(Cost.INDIRECT) : stage.dialect().costs();
  }

  /** LLVM inlines Embedded Swift's runtime, so its calls are no count of what a function does. */
  public boolean inlinesTheRuntime() {
    return embedded && stage.compareTo(Stage.SIL) > 0;
  }

  Listing with(List<Section> otherSections) {
    return new Listing(cell, stage, otherSections, names, embedded);
  }
}

package dev.swiftmark.harness.inspect;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.myers.MyersDiffWithLinearSpace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How one function differs between two listings.
 *
 * @param before null if only the other side has it, and likewise {@code after}
 * @param hunks the lines of a unified diff; none if it is the same
 */
public record Difference(
    String name, @Nullable Section before, @Nullable Section after, List<String> hunks) {
  private static final int CONTEXT = 3;
  private static final int HEADING_LINES = 3;

  /** A function whose signature changed, or that was specialized otherwise, is still paired. */
  private static final List<UnaryOperator<String>> PAIRED_BY =
      List.of(name -> name, Names::bare, Names::declaration);

  /** One for each function of either side, and last one for all that is outside functions. */
  public static List<Difference> between(Listing base, Listing other) {
    List<Section> befores = base.functions();
    Section[] partners = new Section[befores.size()];
    List<Section> unpaired = new ArrayList<>(other.functions());
    for (UnaryOperator<String> key : PAIRED_BY) {
      List<String> keys = new ArrayList<>(unpaired.stream().map(other::name).map(key).toList());
      for (int i = 0; i < partners.length; i++) {
        int found = partners[i] == null ? keys.indexOf(key.apply(base.name(befores.get(i)))) : -1;
        if (found < 0) continue;
        keys.remove(found);
        partners[i] = unpaired.remove(found);
      }
    }
    List<Difference> all = new ArrayList<>();
    for (int i = 0; i < partners.length; i++)
      all.add(of(base.name(befores.get(i)), base, befores.get(i), other, partners[i]));
    for (Section added : unpaired) all.add(of(other.name(added), base, null, other, added));
    Section rest = outsideFunctions(base);
    all.add(of(base.name(rest), base, rest, other, outsideFunctions(other)));
    return all;
  }

  public boolean differs() {
    return !hunks.isEmpty();
  }

  private static Section outsideFunctions(Listing listing) {
    return new Section(
        null,
        listing.sections().stream()
            .filter(section -> !section.isFunction())
            .flatMap(section -> section.lines().stream())
            .toList());
  }

  private static Difference of(
      String name, Listing base, @Nullable Section before, Listing other, @Nullable Section after) {
    List<List<Span>> first = withoutNoise(base, before);
    List<List<Span>> second = withoutNoise(other, after);
    // One new instruction renumbers all that follow, so numbers are compared only if nothing else
    // differs. Then they show whether values flow alike.
    List<String> hunks = hunks(text(first, false), text(second, false));
    if (hunks.isEmpty()) hunks = hunks(text(first, true), text(second, true));
    return new Difference(name, before, after, hunks);
  }

  private static List<List<Span>> withoutNoise(Listing listing, @Nullable Section section) {
    if (section == null) return List.of();
    Dialect dialect = listing.stage().dialect();
    List<String> files = listing.cell().benchmark().sources().named(".swift");
    return section.lines().stream()
        .map(line -> dialect.withoutNoise(line.text()))
        // Two versions of one file have two names, which traps quote.
        .map(text -> files.size() == 1 ? text.replace(files.get(0), "FILE") : text)
        .map(listing::spans)
        .toList();
  }

  /** Values and labels are numbered in the order that they appear in, or else all look alike. */
  private static List<String> text(List<List<Span>> lines, boolean numbered) {
    Map<String, Integer> numbers = new HashMap<>();
    List<String> texts = new ArrayList<>();
    for (List<Span> line : lines) {
      StringBuilder text = new StringBuilder();
      for (Span span : line) {
        if (span.kind() == Span.Kind.VALUE) {
          // LLVM defines the label 5 and refers to it as %5.
          int number = numbers.computeIfAbsent(span.text().replace("%", ""), key -> numbers.size());
          text.append(span.text().startsWith("%") ? "%" : "L").append(numbered ? number : "_");
        } else if (span.kind() != Span.Kind.COMMENT) {
          text.append(span.text());
        }
      }
      if (!text.toString().isBlank()) texts.add(text.toString().stripTrailing());
    }
    return texts;
  }

  /** Line numbers would be those of text that nobody sees, so hunks are only parted. */
  private static List<String> hunks(List<String> before, List<String> after) {
    if (before.equals(after)) return List.of();
    var patch = DiffUtils.diff(before, after, new MyersDiffWithLinearSpace<String>());
    List<String> unified = UnifiedDiffUtils.generateUnifiedDiff("", "", before, patch, CONTEXT);
    List<String> lines = new ArrayList<>();
    // This algorithm fits large functions in memory, but mixes what goes with what comes.
    int firstAdded = 0;
    for (String line : unified.subList(HEADING_LINES, unified.size())) {
      if (line.startsWith("-")) {
        lines.add(firstAdded++, line);
      } else {
        lines.add(line.startsWith("@@") ? "@@" : line);
        if (!line.startsWith("+")) firstAdded = lines.size();
      }
    }
    return lines;
  }
}

package dev.swiftmark.harness.inspect;

import dev.swiftmark.toolchains.base.UserError;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Narrows listings to the functions of one name, with their closures and specializations. */
public final class FunctionSearch {
  private static final int MOST_SUGGESTIONS = 5;

  private final String given;
  private final Pattern wholeWords;

  public FunctionSearch(String given) {
    this.given = given.strip();
    // The labels in keep(_:) are not spelt alike at every stage.
    String words = this.given.replaceFirst("\\([\\w:]*\\)$", "");
    if (words.isEmpty()) throw new UserError("--function needs a name, such as Kennel.register.");
    wholeWords = Pattern.compile("(?U)(?<!\\w)" + Pattern.quote(words) + "(?!\\w)");
  }

  /**
   * Some of them can be left empty, since a function can be inlined at one stage and not another.
   */
  public List<Listing> narrow(List<Listing> listings) {
    List<Listing> narrowed =
        listings.stream()
            .map(all -> all.with(all.functions().stream().filter(each -> fits(all, each)).toList()))
            .toList();
    if (narrowed.stream().anyMatch(each -> !each.sections().isEmpty())) return narrowed;
    boolean optimized = listings.stream().allMatch(each -> each.stage().compareTo(Stage.SIL) >= 0);
    throw new UserError(
        "There is no function '%s' in the Swift code. The nearest are: %s.%s"
            .formatted(
                given,
                String.join(", ", nearest(listings)),
                optimized
                    ? " One that was inlined or is never used shows at --stage silgen."
                    : ""));
  }

  private boolean fits(Listing listing, Section function) {
    String name = listing.name(function);
    return given.equals(function.symbol())
        || given.equals(name)
        || wholeWords.matcher(Names.bare(name)).find();
  }

  private List<String> nearest(List<Listing> listings) {
    Set<String> left = new TreeSet<>();
    for (Listing listing : listings)
      listing.functions().forEach(each -> left.add(Names.declaration(listing.name(each))));
    // A name without its type is nearest to those that end like it.
    boolean qualified = given.contains(".");
    List<String> nearest = new ArrayList<>();
    while (!left.isEmpty() && nearest.size() < MOST_SUGGESTIONS) {
      String best =
          UserError.nearest(given, left.stream().map(name -> ending(name, qualified)).toList());
      String name =
          left.stream()
              .filter(each -> ending(each, qualified).equals(best))
              .findFirst()
              .orElseThrow();
      left.remove(name);
      nearest.add(name);
    }
    return nearest;
  }

  private static String ending(String name, boolean whole) {
    return whole ? name : name.substring(name.lastIndexOf('.') + 1);
  }
}

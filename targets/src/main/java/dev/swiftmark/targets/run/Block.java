package dev.swiftmark.targets.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A {@code benchmark} block, as its program lists it.
 *
 * @param id what a task calls it. It comes from the name, so the order of blocks does not matter
 * @param parameter its element of {@code over:}, as text
 * @param traits the bits of Barriers.h
 * @param setUpNanoseconds how long the program ran before it, or 0 where blocks cannot share that
 * @param legacyFactor what Swift's own suite multiplies its time by, or 1
 * @param declared the metrics that it asks for, in a package-benchmark suite
 */
public record Block(
    long id,
    String name,
    @Nullable String parameter,
    long traits,
    long setUpNanoseconds,
    List<String> tags,
    long legacyFactor,
    List<Declaration> declared) {

  /** Each has its bit from Barriers.h. */
  public enum Trait {
    /** Its first call is the one that is measured. */
    COLD(1),
    /** Its {@code over:} is empty, so it cannot run. */
    NO_PARAMETERS(2),
    /** It is asynchronous, and returns to the main actor after each {@code await}. */
    ON_MAIN_ACTOR(4),
    /** It has warmed up before its first batch, as in a package-benchmark suite. */
    WARMS_ITSELF(8),
    /** One call of its body does a whole batch, as in Swift's own suite. */
    TAKES_COUNT(256),
    /** It says that it does not run here. */
    NOT_FOR_THIS_PLATFORM(512);

    private final int bit;

    Trait(int bit) {
      this.bit = bit;
    }
  }

  public static List<Block> listedIn(Execution listing) {
    Map<Long, List<Declaration>> declared = Declaration.listedIn(listing);
    List<Block> blocks = listing.all("block").stream().map(each -> of(each, declared)).toList();
    // A program says more of all its blocks, in their order, or of none.
    List<Report> more = listing.all("about");
    if (more.size() != blocks.size()) return blocks;
    return IntStream.range(0, blocks.size())
        .mapToObj(i -> blocks.get(i).with(more.get(i)))
        .toList();
  }

  private Block with(Report about) {
    List<String> itsTags =
        about.text().isEmpty() ? List.of() : List.of(about.text().split(" ", -1));
    return new Block(
        id, name, parameter, traits, setUpNanoseconds, itsTags, about.number(0), declared);
  }

  private static Block of(Report report, Map<Long, List<Declaration>> declared) {
    byte[] whole = report.text().getBytes(UTF_8);
    // The suffix is a slash and the parameter. A name that was cut for its length has lost it.
    long suffix = report.number(2);
    int slash = suffix > 0 && suffix <= whole.length ? whole.length - (int) suffix : -1;
    boolean hasParameter = slash >= 0 && whole[slash] == '/';
    return new Block(
        report.number(0),
        hasParameter ? new String(whole, 0, slash, UTF_8) : report.text(),
        hasParameter ? new String(whole, slash + 1, whole.length - slash - 1, UTF_8) : null,
        report.number(1),
        report.number(3),
        List.of(),
        1,
        declared.getOrDefault(report.number(0), List.of()));
  }

  public Block at(String other) {
    return new Block(id, name, other, traits, setUpNanoseconds, tags, legacyFactor, declared);
  }

  /** NAME, or NAME/PARAMETER. */
  public String fullName() {
    return parameter == null ? name : name + "/" + parameter;
  }

  public boolean has(Trait trait) {
    return (traits & trait.bit) != 0;
  }
}

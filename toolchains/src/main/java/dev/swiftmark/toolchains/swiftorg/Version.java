package dev.swiftmark.toolchains.swiftorg;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A swift.org release or snapshot, written as swiftly writes it. With parts left out, it stands for
 * all that {@linkplain #matches match}.
 *
 * @param numbers of a snapshot, its branch; none for main
 * @param date of a snapshot; otherwise empty
 */
public record Version(boolean snapshot, List<Integer> numbers, String date)
    implements Comparable<Version> {
  public static final Version LATEST = new Version(false, List.of(), "");

  private static final String NUMBER = "\\d{1,4}";
  private static final Pattern RELEASE =
      Pattern.compile("(?i)latest|(%1$s(?:\\.%1$s){0,2})".formatted(NUMBER));
  private static final Pattern SNAPSHOT =
      Pattern.compile(
          "(?i)(?:swift-)?(?:main|development|(%1$s\\.%1$s)(?:\\.x)?(?:-development)?)-snapshot(?:-(\\d{4}-\\d\\d-\\d\\d))?(?:-[a-z])?"
              .formatted(NUMBER));
  private static final Pattern RELEASE_TAG = Pattern.compile("swift-([\\d.]+)-RELEASE");

  public static Optional<Version> parse(String selector) {
    Matcher release = RELEASE.matcher(selector);
    if (release.matches()) return Optional.of(new Version(false, numbers(release.group(1)), ""));
    Matcher snapshot = SNAPSHOT.matcher(selector);
    if (!snapshot.matches()) return Optional.empty();
    return Optional.of(
        new Version(
            true, numbers(snapshot.group(1)), Objects.requireNonNullElse(snapshot.group(2), "")));
  }

  /** The one that a tag, or the name of a toolchain's folder, stands for. */
  public static Optional<Version> ofName(String name) {
    String plain = name.replaceFirst("\\.xctoolchain$", "");
    Matcher tag = RELEASE_TAG.matcher(plain);
    // Tags up to 6.3 leave out a patch of 0.
    String selector = tag.matches() ? tag.group(1).replaceFirst("^\\d+\\.\\d+$", "$0.0") : plain;
    return parse(selector).filter(Version::isExact);
  }

  private static List<Integer> numbers(@Nullable String dotted) {
    return dotted == null
        ? List.of()
        : Stream.of(dotted.split("\\.")).map(Integer::valueOf).toList();
  }

  public boolean isExact() {
    return snapshot ? !date.isEmpty() : numbers.size() == 3;
  }

  public boolean matches(Version exact) {
    if (snapshot != exact.snapshot) return false;
    if (!snapshot) return exact.numbers.subList(0, numbers.size()).equals(numbers);
    return numbers.equals(exact.numbers) && (date.isEmpty() || date.equals(exact.date));
  }

  /** Main is ahead of every release. */
  public boolean isBefore(int major, int minor) {
    return !numbers.isEmpty() && Arrays.compare(digits(), new int[] {major, minor}) < 0;
  }

  /** Its numbers with dots between, or for a snapshot of main, "main". */
  String branch() {
    return numbers.isEmpty() ? "main" : numbers.stream().map(String::valueOf).collect(joining("."));
  }

  private int[] digits() {
    return numbers.stream().mapToInt(Integer::intValue).toArray();
  }

  @Override
  public int compareTo(Version other) {
    return Comparator.comparing(Version::snapshot)
        .thenComparing(Version::digits, Arrays::compare)
        .thenComparing(Version::date)
        .compare(this, other);
  }

  @Override
  public String toString() {
    if (!snapshot) return numbers.isEmpty() ? "latest" : branch();
    return branch() + "-snapshot" + (date.isEmpty() ? "" : "-" + date);
  }
}

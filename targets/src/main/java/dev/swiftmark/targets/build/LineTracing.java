package dev.swiftmark.targets.build;

import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Edits optimized IR so that, during each call, sites.c knows which of the user's lines made it.
 * What the standard library does is then charged to that line with no unwinding, on every target.
 */
public final class LineTracing {
  private static final int LINE_BITS = 20;
  private static final Pattern LOCATION = Pattern.compile(", !dbg !(\\d+)");
  // A musttail call has no moment after it, and intrinsics and assembly reach no runtime.
  private static final Pattern CALL =
      Pattern.compile("  (?:%\\S+ = )?(?:tail |notail )?call (?!.*(?:@llvm\\.| asm )).*");
  private static final Pattern EMBEDDED_TYPE =
      Pattern.compile("@swift_allocObject\\(ptr (?:nonnull )?@\"(\\$e[\\w$]+N)\"");

  /** A line of the program's Swift files, which are numbered in their order. */
  public record Place(int file, int line) {
    /** Empty for 0, which is what no line of the user's called. */
    public static Optional<Place> decode(long code) {
      return code == 0
          ? Optional.empty()
          : Optional.of(
              new Place((int) (code >> LINE_BITS), (int) (code & ((1 << LINE_BITS) - 1))));
    }
  }

  /** A program has one set of tables, however many files of IR it is made from. */
  enum Role {
    ALONE,
    HOLDS_TABLES,
    SHARES_TABLES
  }

  private final List<String> files;
  private final Role role;
  private final Map<Integer, Integer> siteOfPlace = new LinkedHashMap<>(Map.of(0, 0));
  private final Set<String> types = new LinkedHashSet<>();

  LineTracing(Sources sources, Role role) {
    this.files = sources.named(".swift");
    this.role = role;
    if (role == Role.ALONE) return;
    // Files that are edited apart agree on the sites by giving one to every line.
    for (int file = 0; file < files.size(); file++) {
      long lines = sources.text(files.get(file)).lines().count();
      for (int line = 1; line <= lines; line++)
        siteOfPlace.put(file << LINE_BITS | line, siteOfPlace.size());
    }
  }

  void copy(Path from, Writer to) throws IOException {
    DebugLines debug = new DebugLines(from, files);
    List<String> function = new ArrayList<>();
    try (BufferedReader lines = Files.newBufferedReader(from)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (function.isEmpty() && !line.startsWith("define ")) {
          to.append(line).append('\n');
          continue;
        }
        function.add(line);
        if (!line.equals("}")) continue;
        trace(function, debug, to);
        function.clear();
      }
    }
    to.append("declare i32 @swiftmark_swap_site(i32)\n");
    if (role != Role.SHARES_TABLES) appendTables(to);
  }

  private void trace(List<String> function, DebugLines debug, Writer to) throws IOException {
    List<List<DebugLines.Frame>> frames = new ArrayList<>();
    for (String line : function) {
      Matcher location = LOCATION.matcher(line);
      frames.add(
          location.find()
              ? debug.frames(
                  Integer.parseInt(location.group(1)), line.contains("@swift_allocObject("))
              : List.of());
    }
    Map<Integer, NavigableMap<Integer, DebugLines.Frame>> linesByFunction = new HashMap<>();
    for (int i = 0; i < frames.size(); i++) {
      for (DebugLines.Frame frame : frames.get(i)) {
        if (frame.line() > 0)
          linesByFunction
              .computeIfAbsent(frame.function(), unused -> new TreeMap<>())
              .putIfAbsent(i, frame);
      }
    }
    // A call with no location at all belongs to the function that this is.
    List<DebugLines.Frame> own =
        frames.stream()
            .filter(each -> !each.isEmpty())
            .findFirst()
            .map(each -> each.subList(each.size() - 1, each.size()))
            .orElse(List.of());
    for (int i = 0; i < function.size(); i++) {
      String line = function.get(i);
      EMBEDDED_TYPE.matcher(line).results().forEach(type -> types.add(type.group(1)));
      int site =
          CALL.matcher(line).matches()
              ? site(
                  !line.contains("!dbg") ? own : frames.get(i),
                  i,
                  line.contains("elease"),
                  linesByFunction)
              : 0;
      if (site > 0)
        to.append("  %swiftmark." + i + " = call i32 @swiftmark_swap_site(i32 " + site + ")\n");
      to.append(line).append('\n');
      if (site > 0)
        to.append(
            "  %swiftmark.after."
                + i
                + " = call i32 @swiftmark_swap_site(i32 %swiftmark."
                + i
                + ")\n");
    }
  }

  /**
   * The line of the innermost function that has any: the call's own, or the nearest. 0 leaves it to
   * the caller.
   */
  private int site(
      List<DebugLines.Frame> frames,
      int index,
      boolean releases,
      Map<Integer, NavigableMap<Integer, DebugLines.Frame>> linesByFunction) {
    for (DebugLines.Frame frame : frames) {
      NavigableMap<Integer, DebugLines.Frame> lines = linesByFunction.get(frame.function());
      if (lines == null) continue;
      // A release ends what came before it.
      Map.Entry<Integer, DebugLines.Frame> before = lines.floorEntry(index);
      DebugLines.Frame nearest =
          Stream.of(releases && before != null ? null : lines.ceilingEntry(index), before)
              .filter(Objects::nonNull)
              .min(Comparator.comparingInt(entry -> Math.abs(entry.getKey() - index)))
              .orElseThrow()
              .getValue();
      int place = nearest.file() << LINE_BITS | nearest.line();
      if (role == Role.ALONE) siteOfPlace.putIfAbsent(place, siteOfPlace.size());
      return siteOfPlace.getOrDefault(place, 0);
    }
    return 0;
  }

  private void appendTables(Writer to) throws IOException {
    int total = siteOfPlace.size();
    to.append("@swiftmark_site_total = constant i32 " + total + "\n")
        .append(
            "@swiftmark_site_counts = global ["
                + total
                + " x [3 x i64]] zeroinitializer, align 8\n")
        .append("@swiftmark_site_places = constant [" + total + " x i32] ")
        .append(
            siteOfPlace.keySet().stream()
                .map(place -> "i32 " + place)
                .collect(joining(", ", "[", "]\n")));
    StringJoiner table = new StringJoiner(", ", "[", "]\n");
    for (String type : types) {
      to.append(
          "@\"name.%s\" = private constant [%d x i8] c\"%1$s\\00\"\n"
              .formatted(type, type.length() + 1));
      table.add("[2 x ptr] [ptr @\"%s\", ptr @\"name.%1$s\"]".formatted(type));
    }
    to.append(
        "@swiftmark_types = constant ["
            + (types.size() + 1)
            + " x [2 x ptr]] "
            + table.add("[2 x ptr] zeroinitializer"));
  }
}

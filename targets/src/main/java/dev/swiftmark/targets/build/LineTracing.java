package dev.swiftmark.targets.build;

import dev.swiftmark.targets.build.DebugLines.Frame;
import dev.swiftmark.targets.build.DebugLines.Function;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Edits optimized IR so that, during each call, sites.c knows which of the user's lines led to it.
 * What the standard library does is then charged to those lines with no unwinding, on every target.
 */
final class LineTracing {
  private static final Pattern LOCATION = Pattern.compile(", !dbg !(\\d+)");
  // Intrinsics and assembly reach no runtime.
  private static final Pattern CALL =
      Pattern.compile("  (?:%\\S+ = )?(?:tail |notail |musttail )?call (?!.*(?:@llvm\\.| asm )).*");
  private static final Pattern EMBEDDED_TYPE =
      Pattern.compile("@swift_allocObject\\(ptr (?:nonnull )?@\"(\\$e[\\w$]+N)\"");

  private final DebugLines debug;
  private final SiteTable sites = new SiteTable();

  private LineTracing(DebugLines debug) {
    this.debug = debug;
  }

  /** The files are the user's, as the compiler was given them. */
  static void copy(Path from, Writer to, List<String> files) throws IOException {
    LineTracing tracing = new LineTracing(new DebugLines(from, files));
    List<String> function = new ArrayList<>();
    try (BufferedReader lines = Files.newBufferedReader(from)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (function.isEmpty() && !line.startsWith("define ")) {
          to.append(line).append('\n');
          continue;
        }
        function.add(line);
        if (!line.equals("}")) continue;
        for (String traced : tracing.trace(function)) to.append(traced).append('\n');
        function.clear();
      }
    }
    to.append("declare void @swiftmark_enter_site(ptr, ptr)\n")
        .append("declare void @swiftmark_leave_site(ptr)\n")
        .append("declare void @swiftmark_await_site(ptr)\n")
        .append(tracing.sites.toIr());
  }

  private List<String> trace(List<String> function) {
    List<List<Frame>> frames = function.stream().map(this::framesOf).toList();
    Map<Function, NavigableMap<Integer, Frame>> linesByFunction = new HashMap<>();
    for (int i = 0; i < frames.size(); i++) {
      for (Frame frame : frames.get(i)) {
        if (frame.line() > 0)
          linesByFunction
              .computeIfAbsent(frame.function(), unused -> new TreeMap<>())
              .putIfAbsent(i, frame);
      }
    }
    // A call with no location at all belongs to the function that this is.
    List<Frame> own =
        frames.stream()
            .filter(each -> !each.isEmpty())
            .findFirst()
            .map(each -> each.subList(each.size() - 1, each.size()))
            .orElse(List.of());
    List<String> traced = new ArrayList<>();
    for (int i = 0; i < function.size(); i++) {
      String line = function.get(i);
      EMBEDDED_TYPE.matcher(line).results().forEach(type -> sites.addEmbeddedType(type.group(1)));
      List<Frame> site = new ArrayList<>();
      if (CALL.matcher(line).matches()) {
        // A function that has no line of the user's leaves the call to its caller.
        for (Frame frame : line.contains("!dbg") ? frames.get(i) : own) {
          NavigableMap<Integer, Frame> lines = linesByFunction.get(frame.function());
          if (lines == null) continue;
          boolean hasLine = frame.line() > 0 && line.contains("!dbg");
          site.add(hasLine ? frame : nearest(lines, i, line.contains("elease")));
        }
      }
      traced.addAll(site.isEmpty() ? List.of(line) : wrapped(line, sites.site(site)));
    }
    if (traced.size() > function.size()) {
      boolean startsWithLabel = !traced.get(1).startsWith(" ");
      // This is the room for a `struct call` of sites.c.
      traced.add(startsWithLabel ? 2 : 1, "  %swiftmark.call = alloca [4 x ptr]");
    }
    return traced;
  }

  /** An asynchronous call does not come back here, and no tail call has a moment after it. */
  private static List<String> wrapped(String call, String site) {
    if (call.contains("musttail call ") || call.contains(" swiftasync "))
      return List.of("  call void @swiftmark_await_site(ptr " + site + ")", call);
    return List.of(
        "  call void @swiftmark_enter_site(ptr %swiftmark.call, ptr " + site + ")",
        call,
        "  call void @swiftmark_leave_site(ptr %swiftmark.call)");
  }

  private List<Frame> framesOf(String instruction) {
    Matcher location = LOCATION.matcher(instruction);
    if (!location.find()) return List.of();
    return debug.frames(
        Integer.parseInt(location.group(1)), instruction.contains("@swift_allocObject("));
  }

  /** A release ends what came before it. */
  private static Frame nearest(NavigableMap<Integer, Frame> lines, int index, boolean releases) {
    Map.Entry<Integer, Frame> before = lines.floorEntry(index);
    return Stream.of(releases && before != null ? null : lines.ceilingEntry(index), before)
        .filter(Objects::nonNull)
        .min(Comparator.comparingInt(entry -> Math.abs(entry.getKey() - index)))
        .orElseThrow()
        .getValue();
  }
}

package dev.swiftmark.harness.explain;

import dev.swiftmark.harness.results.CallPaths.Frame;
import dev.swiftmark.harness.results.Work;
import dev.swiftmark.targets.valgrind.CallTree;
import dev.swiftmark.targets.valgrind.CallTree.Calls;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns Callgrind's tree into call paths. Callgrind knows what each call took as a whole, but not
 * which functions below it did the work, where one function calls another from several lines. So
 * each line and each function has its exact count, and what lies between them is shared out.
 */
final class InstructionProfile {
  /** What is known of the program's code. */
  interface Code {
    /** One that is not shown, such as a stub of the loader's, counts as part of its caller. */
    boolean shows(CallTree function);

    Frame frameAt(CallTree function, long address);

    Work.Function describe(CallTree function);
  }

  /** The instructions of one path, whose frames have the outermost first. */
  record Piece(List<Frame> frames, Work work, long count) {}

  /** The end of a path, to which its callers are added one by one. */
  private record Tail(Frame frame, @Nullable Tail inner, boolean hasLine) {}

  private record Part(@Nullable Tail tail, Work work, long count) {
    boolean hasLine() {
      return tail != null && tail.hasLine();
    }

    Part within(Optional<Frame> caller, long share) {
      Tail longer =
          caller.map(frame -> new Tail(frame, tail, frame.hasLine() || hasLine())).orElse(tail);
      return new Part(longer, work, share);
    }

    Piece whole() {
      List<Frame> frames = new ArrayList<>();
      for (Tail at = tail; at != null; at = at.inner()) frames.add(at.frame());
      return new Piece(frames, work, count);
    }
  }

  private final Code code;

  private InstructionProfile(Code code) {
    this.code = code;
  }

  static List<Piece> of(List<CallTree> roots, Code code) {
    InstructionProfile profile = new InstructionProfile(code);
    return roots.stream()
        .flatMap(root -> profile.partsOf(root, Work.LIBRARIES).stream())
        .map(Part::whole)
        .toList();
  }

  private List<Part> partsOf(CallTree function, Work ofCaller) {
    Work work = code.shows(function) ? ofCaller.calling(code.describe(function)) : ofCaller;
    Map<Optional<Frame>, Long> own = new LinkedHashMap<>();
    function
        .own()
        .forEach((address, count) -> own.merge(frameAt(function, address), count, Long::sum));
    List<Part> parts = new ArrayList<>();
    own.forEach(
        (frame, count) ->
            parts.add(
                new Part(
                        null,
                        frame.filter(Frame::hasLine).isPresent() ? work.atTheUsersLine() : work,
                        0)
                    .within(frame, count)));
    function
        .callees()
        .forEach(
            (callee, byAddress) -> {
              Map<Optional<Frame>, Calls> sites = new LinkedHashMap<>();
              byAddress.forEach(
                  (address, calls) -> sites.merge(frameAt(function, address), calls, Calls::plus));
              parts.addAll(sharedOut(partsOf(callee, work), sites));
            });
    return parts;
  }

  private Optional<Frame> frameAt(CallTree function, long address) {
    return code.shows(function) ? Optional.of(code.frameAt(function, address)) : Optional.empty();
  }

  /** What has a line of its own is charged to that, and so is only shown under the dearest call. */
  private static List<Part> sharedOut(List<Part> called, Map<Optional<Frame>, Calls> sites) {
    List<Optional<Frame>> callers = List.copyOf(sites.keySet());
    Optional<Frame> dearest =
        Collections.max(
                sites.entrySet(),
                Map.Entry.comparingByValue(Comparator.comparingLong(Calls::instructions)))
            .getKey();
    long[] owed =
        owed(
            List.copyOf(sites.values()),
            called.stream().filter(part -> !part.hasLine()).mapToLong(Part::count).sum());
    List<Part> parts = new ArrayList<>();
    for (Part part : called) {
      if (part.hasLine()) {
        parts.add(part.within(dearest, part.count()));
        continue;
      }
      long[] shares = split(part.count(), owed);
      for (int site = 0; site < shares.length; site++) {
        owed[site] -= shares[site];
        if (shares[site] > 0) parts.add(part.within(callers.get(site), shares[site]));
      }
    }
    return parts;
  }

  /**
   * What each site is charged: all that its calls took, less the user's code that they led back to.
   * That is taken from the sites whose calls were dearer than the cheapest, as a last release is.
   */
  private static long[] owed(List<Calls> sites, long total) {
    long[] taken = sites.stream().mapToLong(Calls::instructions).toArray();
    long calledBack = LongStream.of(taken).sum() - total;
    double cheapest =
        sites.stream()
            .mapToDouble(
                calls -> (double) calls.instructions() / (double) Math.max(1, calls.times()))
            .min()
            .orElseThrow();
    long[] excess =
        sites.stream()
            .mapToLong(
                calls ->
                    Math.max(
                        0, calls.instructions() - Math.round(cheapest * (double) calls.times())))
            .toArray();
    if (calledBack <= 0 || LongStream.of(excess).sum() < calledBack) return split(total, taken);
    long[] less = split(calledBack, excess);
    for (int site = 0; site < taken.length; site++) taken[site] -= less[site];
    return taken;
  }

  /** Whole numbers in proportion to the weights, which add up to the amount. */
  private static long[] split(long amount, long[] weights) {
    long[] shares = new long[weights.length];
    long weightLeft = LongStream.of(weights).sum();
    long left = amount;
    for (int i = 0; i < weights.length && left > 0; i++) {
      shares[i] =
          weights[i] >= weightLeft
              ? left
              : Math.round((double) left * (double) weights[i] / (double) weightLeft);
      left -= shares[i];
      weightLeft -= weights[i];
    }
    return shares;
  }
}

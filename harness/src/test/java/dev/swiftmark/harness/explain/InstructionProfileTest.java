package dev.swiftmark.harness.explain;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static org.assertj.core.api.Assertions.assertThat;

import dev.swiftmark.harness.explain.InstructionProfile.Piece;
import dev.swiftmark.harness.results.CallPaths.Frame;
import dev.swiftmark.harness.results.Work;
import dev.swiftmark.targets.valgrind.CallTree;
import dev.swiftmark.targets.valgrind.CostFile;
import dev.swiftmark.targets.valgrind.CostFile.Context;
import dev.swiftmark.targets.valgrind.CostFile.Cost;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A function whose name begins with "my" is the user's, and its addresses are its lines. */
class InstructionProfileTest implements InstructionProfile.Code {
  private final List<Cost> costs = new ArrayList<>();

  @Override
  public boolean shows(CallTree function) {
    return !function.function().equals("stub");
  }

  @Override
  public Frame frameAt(CallTree function, long address) {
    String name = function.function();
    return name.startsWith("my") ? new Frame(name, "a.swift", (int) address, "") : Frame.of(name);
  }

  @Override
  public Work.Function describe(CallTree function) {
    return new Work.Function(function.function(), function.function().startsWith("my"));
  }

  private static Context context(String innermostFirst) {
    List<String> names = List.of(innermostFirst.split(" "));
    return new Context(names.get(0), names.subList(1, names.size()));
  }

  private void own(String context, int line, long count) {
    costs.add(new Cost("", context(context), line, null, 0, count));
  }

  private void calls(String context, int line, String callee, long times, long count) {
    costs.add(new Cost("", context(context), line, context(callee), times, count));
  }

  private List<Piece> pieces() {
    return InstructionProfile.of(CallTree.of(List.of(new CostFile(costs))), this);
  }

  private Map<Integer, Long> byLine() {
    return pieces().stream()
        .collect(
            groupingBy(
                piece ->
                    piece.frames().stream()
                        .map(Frame::line)
                        .filter(line -> line > 0)
                        .reduce(0, (outer, inner) -> inner),
                summingLong(Piece::count)));
  }

  private Map<String, Long> byFunction() {
    return pieces().stream()
        .collect(
            groupingBy(
                piece -> piece.frames().get(piece.frames().size() - 1).function(),
                summingLong(Piece::count)));
  }

  @Test
  void twoLinesThatCallOneLibraryFunctionEachGetWhatTheirCallsTook() {
    own("myMain", 1, 5);
    calls("myMain", 1, "stub myMain", 1, 333);
    calls("myMain", 2, "stub myMain", 6, 674);
    own("stub myMain", 0, 7);
    calls("stub myMain", 0, "sort stub myMain", 7, 1000);
    own("sort stub myMain", 0, 899);
    calls("sort stub myMain", 0, "malloc sort stub myMain", 1, 101);
    own("malloc sort stub myMain", 0, 101);

    assertThat(byLine()).isEqualTo(Map.of(1, 338L, 2, 674L));
    assertThat(byFunction()).isEqualTo(Map.of("myMain", 12L, "sort", 899L, "malloc", 101L));
  }

  @Test
  void aDeinitIsTakenFromTheReleaseThatLedToIt() {
    calls("myMain", 1, "swift_release myMain", 100, 1000);
    calls("myMain", 2, "swift_release myMain", 10, 900);
    own("swift_release myMain", 0, 1400);
    calls("swift_release myMain", 0, "myDeinit swift_release myMain", 10, 500);
    own("myDeinit swift_release myMain", 9, 500);

    assertThat(byLine()).isEqualTo(Map.of(1, 1000L, 2, 400L, 9, 500L));
  }

  @Test
  void recursionCountsEachInstructionOnce() {
    calls("myMain", 1, "myEven", 1, 70);
    own("myEven", 3, 40);
    calls("myEven", 3, "myEven", 2, 90);
    calls("myEven", 4, "myOdd", 5, 200);
    own("myOdd", 6, 30);
    calls("myOdd", 7, "myEven", 4, 150);

    assertThat(byLine()).isEqualTo(Map.of(3, 40L, 6, 30L));
    assertThat(pieces()).allMatch(piece -> piece.frames().get(0).function().equals("myMain"));
  }
}

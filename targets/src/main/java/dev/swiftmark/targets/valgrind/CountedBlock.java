package dev.swiftmark.targets.valgrind;

import dev.swiftmark.targets.valgrind.CostFile.Cost;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What Callgrind counted of one block.
 *
 * @param before the set-up and the warm-up, which are in no figure
 * @param batches of 1, 9, 90 and 900 operations, as far as they were affordable
 */
public record CountedBlock(Executed before, List<Batch> batches) {
  /** Its operations are its own and those of the earlier batches. */
  public record Batch(long operations, CostFile costs) {}

  private record Instruction(String function, long address) {
    static Instruction of(Cost cost) {
      return new Instruction(cost.context().function(), cost.address());
    }
  }

  /** An instruction that ran once in every batch, however long, only enters or leaves the loop. */
  static CountedBlock withoutLoopEnds(Executed before, List<Batch> batches) {
    if (batches.size() < 2) return new CountedBlock(before, batches);
    Set<Instruction> ends = runOnce(batches.get(0));
    batches.stream().skip(1).forEach(batch -> ends.retainAll(runOnce(batch)));
    return new CountedBlock(
        before,
        batches.stream()
            .map(batch -> new Batch(batch.operations(), without(ends, batch.costs())))
            .toList());
  }

  private static Set<Instruction> runOnce(Batch batch) {
    Map<Instruction, Long> counts = new HashMap<>();
    for (Cost cost : batch.costs().costs())
      if (cost.callee() == null) counts.merge(Instruction.of(cost), cost.count(), Long::sum);
    return counts.entrySet().stream()
        .filter(each -> each.getValue() == 1)
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  private static CostFile without(Set<Instruction> ends, CostFile file) {
    return new CostFile(
        file.costs().stream()
            .filter(cost -> cost.callee() != null || !ends.contains(Instruction.of(cost)))
            .toList());
  }

  public long operations() {
    return batches.get(batches.size() - 1).operations();
  }

  /** What so many of the first operations executed together. */
  public Executed inFirst(long operations) {
    return batches.stream()
        .filter(batch -> batch.operations() <= operations)
        .map(batch -> Executed.in(batch.costs()))
        .reduce(Executed.NOTHING, Executed::plus);
  }

  public boolean opensFiles() {
    return inFirst(operations()).opensFiles();
  }

  /** Random data from the set-up changes the work as much as the block's own does. */
  public boolean canVary() {
    return before.readsTimeOrChance() || inFirst(operations()).canVary();
  }
}

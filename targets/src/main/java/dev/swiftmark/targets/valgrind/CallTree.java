package dev.swiftmark.targets.valgrind;

import dev.swiftmark.targets.valgrind.CostFile.Context;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** One function as one chain of callers reached it, with all that it called in turn. */
public final class CallTree {
  /** The calls that one place made of a function, and all the instructions that they took. */
  public record Calls(long times, long instructions) {
    public Calls plus(Calls more) {
      return new Calls(times + more.times, instructions + more.instructions);
    }
  }

  private final String function;
  private String object = "";
  private final Map<Long, Long> own = new TreeMap<>();
  private final Map<CallTree, Map<Long, Calls>> callees = new LinkedHashMap<>();

  private CallTree(String function) {
    this.function = function;
  }

  /** There is one for each thread's start. Every instruction is in exactly one of them. */
  public static List<CallTree> of(List<CostFile> files) {
    Map<Context, CallTree> nodes = new LinkedHashMap<>();
    Set<CallTree> called = new HashSet<>();
    for (CostFile file : files) {
      for (CostFile.Cost cost : file.costs()) {
        CallTree node = nodeOf(cost.context(), nodes);
        node.object = cost.object();
        if (cost.callee() == null) {
          node.own.merge(cost.address(), cost.count(), Long::sum);
          continue;
        }
        CallTree callee = nodeOf(cost.callee(), nodes);
        if (callee != node) called.add(callee);
        node.callees
            .computeIfAbsent(callee, unused -> new TreeMap<>())
            .merge(cost.address(), new Calls(cost.calls(), cost.count()), Calls::plus);
      }
    }
    List<CallTree> roots = new ArrayList<>();
    Set<CallTree> placed = new HashSet<>();
    for (CallTree node :
        nodes.values().stream().sorted(Comparator.comparing(called::contains)).toList()) {
      if (!placed.add(node)) continue;
      roots.add(node);
      node.keepFirstWays(placed);
    }
    return roots;
  }

  private static CallTree nodeOf(Context context, Map<Context, CallTree> nodes) {
    return nodes.computeIfAbsent(context, unused -> new CallTree(context.function()));
  }

  /** Recursion makes rings, and chains that were cut off meet. The shortest way to each stays. */
  private void keepFirstWays(Set<CallTree> placed) {
    for (Deque<CallTree> left = new ArrayDeque<>(List.of(this)); !left.isEmpty(); ) {
      Set<CallTree> next = left.remove().callees.keySet();
      next.removeIf(callee -> !placed.add(callee));
      left.addAll(next);
    }
  }

  /** Its mangled name, or its address where it has none. */
  public String function() {
    return function;
  }

  /** The path of its executable or library. */
  public String object() {
    return object;
  }

  /** The instructions that it executed itself, by their address. */
  public Map<Long, Long> own() {
    return Executed.isCounted(function) ? own : Map.of();
  }

  /** For each, the calls by the address that made them. */
  public Map<CallTree, Map<Long, Calls>> callees() {
    return callees;
  }
}

package dev.swiftmark.harness.measure;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.run.Block;
import dev.swiftmark.targets.run.Copy;
import dev.swiftmark.targets.run.Execution;
import dev.swiftmark.targets.run.Sampler;
import dev.swiftmark.targets.run.Task;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Carries out orders. Where a program's set-up is slow, one process runs it for many blocks and
 * serves each in a copy of itself. A block that this does not suit gets processes of its own.
 */
final class SharedSetUps {
  /** The orders that one process can serve. */
  private record Group(Cell.Id cell, Variant variant, Sampler.Batch batch) {
    static Group of(Order order) {
      return new Group(order.subject().cell().id(), order.variant(), order.batch());
    }
  }

  private record Ticket(Group group, Task task) {
    static Ticket of(Order order) {
      return new Ticket(Group.of(order), order.task());
    }
  }

  private record Member(Cell.Id cell, Variant variant, long block) {
    static Member of(Order order) {
      Subject subject = order.subject();
      return new Member(subject.cell().id(), order.variant(), subject.runnable().id());
    }
  }

  private final Workbench workbench;

  /** An empty one stands for a copy that failed, although an earlier one had not. */
  private final Map<Ticket, Optional<Execution>> ready = new ConcurrentHashMap<>();

  private final Set<Member> servedWell = ConcurrentHashMap.newKeySet();
  private final Set<Member> leftAlone = ConcurrentHashMap.newKeySet();

  SharedSetUps(Workbench workbench) {
    this.workbench = workbench;
  }

  /**
   * Runs those of the orders that can share a set-up, and keeps what they give for {@link #run}.
   */
  void runAhead(List<Order> orders) throws IOException {
    List<List<Order>> groups =
        new ArrayList<>(
            orders.stream()
                .filter(this::canShare)
                .collect(groupingBy(Group::of, toList()))
                .values());
    // Sides that are compared take turns in an order that chance decides.
    Collections.shuffle(groups, workbench.chance());
    for (List<Order> group : groups) {
      List<Order> left = group;
      while (left.size() > 1) left = serve(left);
    }
  }

  List<Execution> run(Order order) throws IOException {
    Optional<Execution> ahead = ready.remove(Ticket.of(order));
    if (ahead != null && ahead.isPresent()) return List.of(ahead.get());
    // Only a process of its own can say what went wrong with a copy.
    List<Execution> alone =
        workbench.run(order.subject().cell(), order.variant(), order.task(), order.batch());
    if (ahead == null) return alone;
    throw new NotMeasured(
        Status.FAILED,
        "It crashed, hung or ended early %s, although it does not always."
            .formatted(order.batch().occasion()));
  }

  /** A copy's first call pays for page faults that the program's own would not. */
  private boolean canShare(Order order) {
    return order.subject().sharesSetUp()
        && (order.variant().counts() || !order.subject().has(Block.Trait.COLD))
        && order.batch().warmups() + order.batch().runs() == 1
        && !leftAlone.contains(Member.of(order))
        && !workbench.hasHung(order);
  }

  /** Returns the orders that the process ended before, and that another one may serve. */
  private List<Order> serve(List<Order> orders) throws IOException {
    Map<Long, Copy> copies = launch(orders);
    List<Order> left = new ArrayList<>();
    for (Order order : orders) {
      Member member = Member.of(order);
      Copy copy = copies.get(member.block());
      if (copy == null) {
        left.add(order);
        continue;
      }
      if (copy.execution().isPresent()) servedWell.add(member);
      if (copy.execution().isEmpty() || copy.wroteFiles()) leftAlone.add(member);
      if (servedWell.contains(member)) ready.put(Ticket.of(order), copy.execution());
    }
    if (copies.values().stream().anyMatch(Copy::wroteFiles)) return left;
    left.forEach(order -> leftAlone.add(Member.of(order)));
    return List.of();
  }

  private Map<Long, Copy> launch(List<Order> orders) throws IOException {
    Order any = orders.get(0);
    Cell cell = any.subject().cell();
    Duration each = workbench.limitOf(cell, any.variant());
    Task task = Task.sharing(each, orders.stream().map(Order::task).toList());
    Duration limit = each.multipliedBy(orders.size() + 1L);
    try {
      return Copy.allIn(
          workbench.run(cell, any.variant(), task, any.batch(), limit, start -> start).get(0));
    } catch (NotMeasured setUpFailed) {
      return Map.of();
    }
  }
}

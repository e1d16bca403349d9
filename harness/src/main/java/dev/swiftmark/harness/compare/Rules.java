package dev.swiftmark.harness.compare;

import java.util.List;

/** What the project says about the gate. */
public record Rules(Thresholds thresholds, Budgets budgets, Renames renames) {
  public static final Rules DEFAULT =
      new Rules(new Thresholds(List.of()), new Budgets(List.of()), Renames.NONE);
}

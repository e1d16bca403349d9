package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.build.BuildCache;
import dev.swiftmark.harness.inspect.Inspector;
import dev.swiftmark.harness.inspect.Listing;
import dev.swiftmark.harness.inspect.Stage;
import dev.swiftmark.harness.measure.MachineLock;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Placement;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.toolchains.base.Lock;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the one build that is shown, and the one that it is set against.
 *
 * @param program which one, where several are named
 */
public record Inspection(
    Workspace workspace, Settings settings, String what, @Nullable String program) {
  /** Each stage of the build that the options name, and then of the side's. */
  public List<Listing> list(String module, List<Stage> stages, @Nullable String side)
      throws IOException {
    Matrix typed = Matrix.ofBuilds(settings.onlyTyped());
    if (Stream.of(typed.selectors, typed.targets, typed.levels).anyMatch(all -> all.size() > 1)) {
      throw new UserError(
          "inspect shows one toolchain, target and level. Name the second as a side, such as --diff"
              + " opt=Osize.");
    }
    List<Cell> cells = cells(side);
    try (Lock held = new MachineLock(workspace.home(), workspace.console()).forBuilding()) {
      return new Inspector(new BuildCache(workspace.home().cache()), workspace.supplies())
          .list(cells, module, stages);
    }
  }

  private List<Cell> cells(@Nullable String diff) throws IOException {
    Side side = diff == null ? null : Side.parse("side", diff, new RunFiles(Settings.HERE));
    if (side != null && side.kind() == Side.Kind.RUN) {
      throw new UserError(
          "'" + diff + "' is no program. Give --diff a Swift file, or a side such as opt=Osize.");
    }
    Matrix base = matrix();
    List<Cell> cells = new ArrayList<>(List.of(onlyCell(base)));
    if (side == null) return cells;
    Matrix other = matrix();
    other.selectors = base.selectors;
    side.applyTo(other, workspace);
    cells.add(side.naming(() -> onlyCell(other)));
    return cells;
  }

  /** Of the lists that swiftmark.toml has for runs, the first of each is taken. */
  private Matrix matrix() {
    Matrix matrix = Matrix.ofBuilds(settings);
    matrix.what = List.of(what);
    matrix.selectors = matrix.selectors.stream().limit(1).toList();
    if (matrix.targets.size() > 1) Side.useTarget(matrix, matrix.targets.get(0).id());
    return matrix;
  }

  private Cell onlyCell(Matrix matrix) throws IOException {
    if (matrix.selectors.isEmpty()) matrix.selectors = List.of(workspace.defaultSelector());
    matrix.usual = Placement.Usual.FIRST_OWN;
    List<Cell> cells = matrix.plan(workspace).cells();
    List<String> names = cells.stream().map(cell -> cell.benchmark().name()).distinct().toList();
    if (names.size() == 1) return cells.get(0);
    if (program != null)
      return UserError.pick("program", program, cells, cell -> cell.benchmark().name());
    throw new UserError(
        "%s holds %d programs. Name one, as with --program %s."
            .formatted(matrix.what.get(0), names.size(), names.get(0)));
  }
}

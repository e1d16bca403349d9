package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.build.BuildCache;
import dev.swiftmark.harness.inspect.Inspector;
import dev.swiftmark.harness.inspect.Listing;
import dev.swiftmark.harness.inspect.Stage;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Placement;
import dev.swiftmark.harness.plan.Request;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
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
    Request typed = settings.onlyTyped().request();
    if (Stream.of(typed.places().toolchains(), typed.places().targets(), typed.levels())
        .anyMatch(all -> all.size() > 1)) {
      throw new UserError(
          "inspect shows one toolchain, target and level. Name the second as a side, such as --diff"
              + " opt=Osize.");
    }
    List<Cell> cells = cells(side);
    return workspace.working(
        () ->
            new Inspector(new BuildCache(workspace.home().cache()), workspace.prerequisites())
                .list(cells, module, stages));
  }

  private List<Cell> cells(@Nullable String diff) throws IOException {
    Side side = diff == null ? null : Side.parse("side", diff, new RunFiles(Settings.HERE));
    if (side != null && side.kind() == Side.Kind.RUN) {
      throw new UserError(
          "'" + diff + "' is no program. Give --diff a Swift file, or a side such as opt=Osize.");
    }
    Request request = request();
    Cell cell = onlyCell(request);
    if (side == null) return List.of(cell);
    Request other =
        Side.requests(List.of(side), request, settings.rules().renames(), workspace).get(0);
    return List.of(cell, side.naming(() -> onlyCell(other)));
  }

  /** Of the lists that swiftmark.toml has for runs, the first of each is taken. */
  private Request request() {
    Request all = settings.request();
    Request.Places places = all.places();
    Request request =
        all.withPrograms(all.programs().project(), List.of(what))
            .withFilter(Pattern.compile(""))
            .withToolchains(places.toolchains().stream().limit(1).toList())
            .withUsual(Placement.Usual.FIRST_OWN);
    return places.targets().size() > 1 ? request.withTarget(places.targets().get(0).id()) : request;
  }

  private Cell onlyCell(Request request) throws IOException {
    List<Cell> cells = workspace.plan(request).cells();
    List<String> names = cells.stream().map(cell -> cell.benchmark().name()).distinct().toList();
    if (names.size() == 1) return cells.get(0);
    if (program != null)
      return UserError.pick("program", program, cells, cell -> cell.benchmark().name());
    throw new UserError(
        "%s holds %d programs. Name one, as with --program %s."
            .formatted(request.programs().names().get(0), names.size(), names.get(0)));
  }
}

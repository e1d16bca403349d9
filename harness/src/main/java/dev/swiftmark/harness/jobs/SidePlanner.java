package dev.swiftmark.harness.jobs;

import static java.util.stream.Collectors.toCollection;

import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.git.GitTree;
import dev.swiftmark.harness.git.Overlay;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.plan.Plan;
import dev.swiftmark.harness.plan.Request;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.harness.sources.Project;
import dev.swiftmark.harness.sources.swiftpm.BenchmarkPlaces;
import dev.swiftmark.toolchains.base.Once;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;

/**
 * Plans the live sides of a command. A commit borrows each program that it lacks from the working
 * tree, and builds it with its own code.
 *
 * <p>It borrows in a second checkout. New files among the commit's own could break its programs,
 * which would then all pass as new.
 */
final class SidePlanner {
  /**
   * A side, ready to be measured.
   *
   * @param request with the side's own files
   * @param borrowed the programs that are the working tree's
   */
  record Planned(Side side, Request request, Plan plan, Set<String> borrowed) {}

  /** What a commit may borrow. A candidate that borrowed freely would hide what it has removed. */
  private enum Role {
    /** Each program that it lacks. */
    BASE,
    /** Those that its base borrowed. */
    AFTER_A_COMMIT,
    /** Everything, if it has nothing. */
    OTHER
  }

  private record Checkout(String revision, boolean withTodaysBenchmarks) {}

  private final Workspace workspace;
  private final Settings settings;
  private final Once<Checkout, Path> checkouts = new Once<>();

  /** What one base has lacked is borrowed by every later side, so that all run one version. */
  private final Set<String> lacked = new HashSet<>();

  SidePlanner(Workspace workspace, Settings settings) {
    this.workspace = workspace;
    this.settings = settings;
  }

  /** The first side is the base, unless it is alone. */
  List<Planned> plan(List<Side> sides, Request asked) throws IOException {
    List<Request> requests = new ArrayList<>();
    for (Side side : sides) requests.add(side.naming(() -> requestOf(side, asked, false)));
    List<Project> trees =
        Stream.concat(Stream.of(asked), requests.stream())
            .map(each -> each.programs().project())
            .toList();
    return workspace
        .planner()
        .together(
            () -> {
              List<Planned> planned = new ArrayList<>();
              for (int i = 0; i < sides.size(); i++) {
                Side side = sides.get(i);
                Request request = requests.get(i);
                Role role =
                    i == 0 && sides.size() > 1
                        ? Role.BASE
                        : i > 0 && sides.get(0).isACommit() ? Role.AFTER_A_COMMIT : Role.OTHER;
                planned.add(side.naming(() -> plan(side, role, asked, request, trees)));
              }
              return planned;
            });
  }

  private Request requestOf(Side side, Request asked, boolean withTodays) throws IOException {
    IOSupplier<Path> tree =
        () ->
            checkouts.get(
                new Checkout(side.value(), withTodays),
                () ->
                    withTodays
                        ? overlaid(side.checkOut(workspace), asked)
                        : side.checkOut(workspace));
    return side.applyTo(asked, withTodays ? Renames.NONE : renames(), workspace.git(), tree);
  }

  private Planned plan(Side side, Role role, Request asked, Request request, List<Project> trees)
      throws IOException {
    IOSupplier<Plan> own = () -> planOf(side, request, trees);
    boolean all = settings.sameBenchmarks();
    if (!side.isACommit() || (role == Role.AFTER_A_COMMIT && !all && lacked.isEmpty()))
      return new Planned(side, request, own.get(), Set.of());
    Overlay.Difference difference = overlay(asked).from(request.programs().project().folder());
    boolean replaces = all || !lacked.isEmpty();
    if (!(replaces ? difference.changes() : difference.adds()))
      return new Planned(side, request, own.get(), Set.of());

    IOSupplier<Plan> todays = () -> planOf(side, requestOf(side, asked, true), trees);
    // The commit's own plan is needed to tell what it lacks, or what is gone since.
    Optional<Plan> owns = all && !difference.removes() ? Optional.empty() : unlessRefused(own);
    if (role == Role.OTHER && !all && owns.isPresent())
      return new Planned(side, request, owns.get(), Set.of());
    Optional<Plan> lent = all || owns.isEmpty() ? Optional.of(todays.get()) : unlessRefused(todays);
    List<Cell> ownCells = owns.map(Plan::cells).orElse(List.of());
    List<Cell> lentCells = lent.map(Plan::cells).orElse(List.of());
    Set<String> has = programsOf(ownCells);
    Set<String> borrowed = programsOf(lentCells);
    if (role == Role.BASE)
      borrowed.stream()
          .filter(name -> !has.contains(name) && !isRenamedFrom(has, name))
          .forEach(lacked::add);
    if (!all && owns.isPresent()) borrowed.retainAll(lacked);
    List<Cell> cells =
        Stream.concat(
                ownCells.stream()
                    .filter(
                        cell ->
                            !borrowed.contains(renames().apply(nameOf(cell)))
                                && !borrowed.contains(nameOf(cell))),
                lentCells.stream().filter(cell -> borrowed.contains(nameOf(cell))))
            .toList();
    return new Planned(side, request, owns.or(() -> lent).orElseThrow().with(cells), borrowed);
  }

  private Plan planOf(Side side, Request request, List<Project> trees) throws IOException {
    return workspace.plan(
        side.kind() == Side.Kind.GIT ? Side.withWhatItHas(request, trees) : request);
  }

  /** One version of the benchmarks can have nothing to measure, as before the first was written. */
  private static Optional<Plan> unlessRefused(IOSupplier<Plan> planning) throws IOException {
    try {
      return Optional.of(planning.get());
    } catch (UserError leftToTheOtherVersion) {
      return Optional.empty();
    }
  }

  /**
   * A program that took over another's name, or one of its blocks, is judged by the old figures.
   */
  private boolean isRenamedFrom(Set<String> former, String program) {
    return renames().newNames().entrySet().stream()
        .anyMatch(
            rename ->
                overlap(rename.getValue(), program)
                    && former.stream()
                        .anyMatch(
                            old ->
                                renames().apply(old).equals(program)
                                    || rename.getKey().startsWith(old + "/")));
  }

  private static boolean overlap(String one, String other) {
    return (one + "/").startsWith(other + "/") || (other + "/").startsWith(one + "/");
  }

  private Overlay overlay(Request asked) throws IOException {
    GitTree git = workspace.git();
    Project today = asked.programs().project();
    Set<Path> places = new TreeSet<>();
    for (String name : asked.programs().names()) {
      Optional<Path> place = BenchmarkPlaces.of(today, name);
      if (place.isEmpty()) continue;
      // Git knows its folder by its real path.
      Path direct =
          git.direct(git.folder().resolve(today.folder().relativize(place.get())).normalize());
      if (git.holds(direct)) places.add(direct);
    }
    return new Overlay(git, List.copyOf(places));
  }

  private Path overlaid(Path checkout, Request asked) throws IOException {
    Overlay overlay = overlay(asked);
    List<Path> places = new ArrayList<>(overlay.places());
    for (Path place : overlay.places())
      BenchmarkPlaces.manifestFor(place, overlay.in(checkout, place))
          .filter(overlay.git()::holds)
          .ifPresent(places::add);
    new Overlay(overlay.git(), places).layOver(checkout);
    return Files.createDirectories(checkout);
  }

  private Renames renames() {
    return settings.rules().renames();
  }

  private static Set<String> programsOf(List<Cell> cells) {
    return cells.stream().map(SidePlanner::nameOf).collect(toCollection(TreeSet::new));
  }

  private static String nameOf(Cell cell) {
    return cell.benchmark().name();
  }
}

package dev.swiftmark.harness.jobs;

import static java.util.stream.Collectors.toSet;

import dev.swiftmark.harness.compare.Renames;
import dev.swiftmark.harness.git.GitTree;
import dev.swiftmark.harness.plan.Placement;
import dev.swiftmark.harness.plan.Request;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.series.Dimension;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.harness.settings.Variables;
import dev.swiftmark.harness.sources.Benchmarks;
import dev.swiftmark.harness.sources.BuiltIn;
import dev.swiftmark.harness.sources.Project;
import dev.swiftmark.harness.sources.swiftpm.SwiftPackage;
import dev.swiftmark.harness.sources.swiftpm.Traits;
import dev.swiftmark.targets.build.Optimization;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.base.Secrets;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** One side of a comparison: a stored run, or a change to what the options ask for. */
public record Side(String role, String given, Kind kind, String value) {
  public enum Kind {
    TOOLCHAIN(Dimension.TOOLCHAIN),
    TARGET(Dimension.TARGET),
    OPT(Dimension.OPTIMIZATION),
    FLAGS(Dimension.FLAGS),
    TRAITS(Dimension.FLAGS),
    ARGS(Dimension.ARGUMENTS),
    ENV(null),
    GIT(null),
    SOURCE(null),
    RUN(null);

    private final @Nullable Dimension dimension;

    Kind(@Nullable Dimension dimension) {
      this.dimension = dimension;
    }
  }

  private static final List<Kind> KEYED =
      List.of(
          Kind.TOOLCHAIN,
          Kind.TARGET,
          Kind.OPT,
          Kind.FLAGS,
          Kind.TRAITS,
          Kind.ARGS,
          Kind.ENV,
          Kind.GIT);

  public static Side parse(String role, String given, RunFiles files) {
    Path path = Path.of(given);
    int equals = given.indexOf('=');
    if (equals > 0 && !Files.exists(path)) {
      Kind kind =
          UserError.pick(
              "kind of side",
              given.substring(0, equals),
              KEYED,
              each -> each.name().toLowerCase(Locale.ROOT));
      return new Side(
          role,
          kind == Kind.ENV ? Secrets.withoutSecretValue(given) : given,
          kind,
          given.substring(equals + 1));
    }
    boolean source = given.toLowerCase(Locale.ROOT).endsWith(".swift") || Files.isDirectory(path);
    boolean run =
        !source
            && (Files.exists(path)
                || given.endsWith(".json")
                || Files.exists(files.folder().resolve(given + ".json")));
    return new Side(role, given, run ? Kind.RUN : Kind.SOURCE, given);
  }

  /** The arguments of a side replace those of swiftmark.toml, and follow those that were typed. */
  public Side after(List<String> typedArguments) {
    return kind == Kind.ARGS
        ? new Side(role, given, kind, Command.of(typedArguments).whole() + " " + value)
        : this;
  }

  /** What the two sides set, and so may differ in. */
  static Set<Dimension> dimensions(Side base, Side candidate) {
    return Stream.of(base, candidate)
        .map(side -> side.kind.dimension)
        .filter(Objects::nonNull)
        .collect(toSet());
  }

  /** The request of each side. A commit is checked out for it. */
  static List<Request> requests(
      List<Side> sides, Request asked, Renames renames, Workspace workspace) throws IOException {
    List<Request> requests = new ArrayList<>();
    for (Side side : sides)
      requests.add(
          side.naming(
              () -> side.applyTo(asked, renames, workspace.git(), () -> side.checkOut(workspace))));
    List<Project> trees =
        Stream.concat(Stream.of(asked), requests.stream())
            .map(each -> each.programs().project())
            .toList();
    for (int i = 0; i < sides.size(); i++) {
      Request request = requests.get(i);
      if (sides.get(i).kind == Kind.GIT)
        requests.set(i, sides.get(i).naming(() -> withWhatItHas(request, trees)));
    }
    return requests;
  }

  /** Whether its files are a commit's, and not the working tree's. */
  boolean isACommit() {
    return kind == Kind.GIT && !value.equals(".");
  }

  /** A fresh copy of the commit, or the working tree itself. */
  Path checkOut(Workspace workspace) throws IOException {
    GitTree git = workspace.git();
    return isACommit() ? git.checkOut(value, workspace.scratch().newFolder()) : git.folder();
  }

  /** The tree is asked for only by a side that is a revision. */
  Request applyTo(Request asked, Renames renames, GitTree git, IOSupplier<Path> tree)
      throws IOException {
    // The tour would add the targets that each toolchain happens to have, and the other would miss
    // them.
    Request request =
        asked.places().usual() == Placement.Usual.AT_HAND
            ? asked.withUsual(Placement.Usual.OWN)
            : asked;
    return switch (kind) {
      case TOOLCHAIN -> request.withToolchains(List.of(Selector.parse(value, Settings.HERE)));
      case TARGET -> request.withTarget(value);
      case OPT -> request.withLevel(Optimization.named(value));
      case FLAGS ->
          request.withMoreFlags(
              Pattern.compile("\\s+")
                  .splitAsStream(value)
                  .filter(word -> !word.isEmpty())
                  .toList());
      case TRAITS -> request.withTraits(new Traits(List.of(value.split(",", -1))));
      case ARGS -> request.invoking(each -> each.withArguments(Command.split(value)));
      case ENV -> request.invoking(each -> each.withMoreVariables(variables()));
      case GIT -> atRevision(request, renames, git, tree);
      case SOURCE -> request.withPrograms(request.programs().project(), List.of(value));
      case RUN -> throw new IllegalStateException("a stored run is not measured");
    };
  }

  /** Only a space before NAME= begins another variable, so a value can hold spaces. */
  private Map<String, String> variables() {
    Variables variables = new Variables(System::getenv);
    if (!value.isBlank())
      Pattern.compile("\\s+(?=\\w+=)").splitAsStream(value.stripLeading()).forEach(variables::add);
    return variables.all();
  }

  private Request atRevision(Request request, Renames renames, GitTree git, IOSupplier<Path> tree)
      throws IOException {
    if (request.programs().names().isEmpty())
      throw new UserError(
          "Name the files to compare, or list them under `benchmarks` in swiftmark.toml.");
    Path there = tree.get();
    List<String> names = new ArrayList<>();
    for (String name : request.programs().names()) {
      Path path = git.direct(git.folder().resolve(name).normalize());
      // What lies outside the repository is the same for every commit.
      String relative =
          git.holds(path) ? git.folder().relativize(path).toString() : path.toString();
      names.add(relative.isEmpty() ? "." : relative);
    }
    Project project = request.programs().project().copiedTo(there);
    names.addAll(formerPaths(names, renames, project));
    return request.withPrograms(project, names);
  }

  /** A commit from before a rename has what was asked for under its old name. */
  private static List<String> formerPaths(List<String> asked, Renames renames, Project commit)
      throws IOException {
    List<String> former = new ArrayList<>();
    for (Map.Entry<String, String> rename : renames.newNames().entrySet()) {
      for (String ending : List.of("", ".swift")) {
        Path now = commit.root().resolve(rename.getValue() + ending);
        Path then = commit.root().resolve(rename.getKey() + ending);
        if (!Files.exists(now)
            && Files.exists(then)
            && asked.stream().map(commit::resolve).anyMatch(now::startsWith)
            && asked.stream().map(commit::resolve).noneMatch(then::startsWith))
          former.add(commit.folder().relativize(then).toString());
      }
    }
    return former;
  }

  /**
   * An absolute path in a flag or an include leads a commit's build back to the working tree, and
   * the two sides would then be one.
   *
   * @param read the user's files that this side's builds read
   */
  void requireOwnFiles(Request own, Set<Path> read, Workspace workspace) throws IOException {
    if (!isACommit()) return;
    GitTree git = workspace.git();
    for (Path file : read) {
      Path inTree = git.direct(file.normalize());
      if (!git.holds(inTree)) continue;
      Path committed = own.programs().project().folder().resolve(git.folder().relativize(inTree));
      if (Files.isRegularFile(committed)
          && Files.isRegularFile(inTree)
          && Files.mismatch(committed, inTree) >= 0)
        throw new UserError(
            "The %s, %s, was built with the working tree's %s, which that commit has otherwise. Name it by a relative path."
                .formatted(role, given, file));
    }
  }

  /** A file that only another tree has is new or missing here. No built-in stands in for it. */
  static Request withWhatItHas(Request request, List<Project> trees) throws IOException {
    Project own = request.programs().project();
    List<String> present = new ArrayList<>();
    for (String name : request.programs().names()) {
      boolean anyHasIt = false;
      for (Project tree : trees) anyHasIt |= has(tree, name);
      if (has(own, name) || (!anyHasIt && BuiltIn.has(name))) present.add(name);
    }
    if (present.isEmpty())
      throw new UserError(
          "It has no "
              + String.join(" and no ", request.programs().names())
              + ". Name what both sides have.");
    return request.withPrograms(own, present);
  }

  private static boolean has(Project tree, String name) throws IOException {
    return Benchmarks.exist(tree.resolve(name), tree)
        || SwiftPackage.at(tree.folder(), name).isPresent();
  }

  /** Any bad input that the work meets is put down to this side. */
  <T> T naming(IOSupplier<T> work) throws IOException {
    try {
      return work.get();
    } catch (UserError error) {
      throw new UserError("The " + role + ", " + given + ": " + error.getMessage());
    }
  }
}

package dev.swiftmark.harness.jobs;

import dev.swiftmark.harness.compare.Dimension;
import dev.swiftmark.harness.plan.Benchmarks;
import dev.swiftmark.harness.plan.BuiltIn;
import dev.swiftmark.harness.plan.GitTree;
import dev.swiftmark.harness.plan.Placement;
import dev.swiftmark.harness.plan.swiftpm.SwiftPackage;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.harness.settings.Settings;
import dev.swiftmark.targets.Target;
import dev.swiftmark.targets.build.Optimization;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOSupplier;

/** One side of a comparison: a stored run, or a change to what the options say. */
public record Side(String role, String given, Kind kind, String value) {
  public enum Kind {
    TOOLCHAIN,
    TARGET,
    OPT,
    FLAGS,
    GIT,
    SOURCE,
    RUN
  }

  private static final List<Kind> KEYED =
      List.of(Kind.TOOLCHAIN, Kind.TARGET, Kind.OPT, Kind.FLAGS, Kind.GIT);

  private static final Map<Kind, Dimension> DIMENSIONS =
      Map.of(
          Kind.TOOLCHAIN,
          Dimension.TOOLCHAIN,
          Kind.TARGET,
          Dimension.TARGET,
          Kind.OPT,
          Dimension.OPTIMIZATION,
          Kind.FLAGS,
          Dimension.FLAGS);

  public static Side parse(String role, String given, RunFiles files) throws IOException {
    Path path = Path.of(given);
    int equals = given.indexOf('=');
    if (equals > 0 && !Files.exists(path)) {
      Kind kind =
          UserError.pick(
              "kind of side",
              given.substring(0, equals),
              KEYED,
              each -> each.name().toLowerCase(Locale.ROOT));
      return new Side(role, given, kind, given.substring(equals + 1));
    }
    boolean source = given.toLowerCase(Locale.ROOT).endsWith(".swift") || Files.isDirectory(path);
    boolean run =
        !source
            && (Files.exists(path)
                || given.endsWith(".json")
                || Files.exists(files.folder().resolve(given + ".json")));
    return new Side(role, given, run ? Kind.RUN : Kind.SOURCE, given);
  }

  /** What the two sides set, and so may differ in. The caller may add to it. */
  static Set<Dimension> dimensions(Side base, Side candidate) {
    return Stream.of(base, candidate)
        .map(side -> DIMENSIONS.get(side.kind))
        .filter(Objects::nonNull)
        .collect(Collectors.toCollection(() -> EnumSet.noneOf(Dimension.class)));
  }

  /** Makes the matrix this side's. */
  Matrix applyTo(Matrix matrix, Workspace workspace) throws IOException {
    // The tour would add the targets that each toolchain happens to have, and the other would miss
    // them.
    matrix.usual = Placement.Usual.OWN;
    return naming(
        () -> {
          switch (kind) {
            case TOOLCHAIN -> matrix.selectors = List.of(Selector.parse(value, Settings.HERE));
            case TARGET -> useTarget(matrix, value);
            case OPT -> matrix.levels = List.of(Optimization.named(value));
            case FLAGS ->
                matrix.flags =
                    Stream.concat(
                            matrix.flags.stream(),
                            Pattern.compile("\\s+")
                                .splitAsStream(value)
                                .filter(word -> !word.isEmpty()))
                        .toList();
            case GIT -> useRevision(matrix, workspace);
            case SOURCE -> matrix.what = List.of(value);
            case RUN -> throw new IllegalStateException("a stored run is not measured");
          }
          return matrix;
        });
  }

  static void useTarget(Matrix matrix, String name) {
    Target target = UserError.pick("target", name, matrix.known.all(), Target::id);
    matrix.targets = List.of(target);
    matrix.runners =
        matrix.runners.stream().filter(id -> target.runner(id).isPresent()).limit(1).toList();
  }

  private void useRevision(Matrix matrix, Workspace workspace) throws IOException {
    if (matrix.what.isEmpty())
      throw new UserError(
          "Name the files to compare, or list them under `benchmarks` in swiftmark.toml.");
    Path here = Settings.HERE.toRealPath();
    Path there =
        value.equals(".")
            ? here
            : new GitTree(workspace.host(), here).checkOut(value, workspace.scratch().newFolder());
    // A file that only the other side has is new or missing, and no mistake.
    List<String> present = new ArrayList<>();
    for (String name : matrix.what) {
      String relative =
          Path.of(name).isAbsolute() ? here.relativize(Path.of(name)).toString() : name;
      if (Benchmarks.exist(there.resolve(relative))
          || BuiltIn.has(name)
          || SwiftPackage.at(there, relative).isPresent())
        present.add(relative.isEmpty() ? "." : relative);
    }
    if (present.isEmpty())
      throw new UserError(
          "It has no " + String.join(" and no ", matrix.what) + ". Name what both sides have.");
    matrix.what = present;
    matrix.folder = there;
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

package dev.swiftmark.harness.git;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.toolchains.base.Folders;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Command;
import dev.swiftmark.toolchains.host.Completed;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of a commit, outside the working tree. The user's tree, index and refs are not touched.
 */
public record GitTree(Host host, Path folder) {
  private static final Pattern SUBMODULE =
      Pattern.compile("(?<![^\\x00])160000 (\\w+) \\d\\t([^\\x00]+)");

  /** All are null outside a repository. It is dirty if its files differ from the commit's. */
  public record State(@Nullable String commit, @Nullable Boolean dirty, @Nullable Remote remote) {}

  /**
   * The commit that is checked out, and whether the tree has been edited since.
   *
   * @param isOutput whether a path is one that swiftmark writes, and so is no edit
   */
  public State state(Predicate<Path> isOutput) {
    Optional<Path> root = root();
    try {
      Completed head = root.isEmpty() ? null : parse("HEAD");
      if (head == null || !head.succeeded()) return new State(null, null, null);
      Completed status =
          host.run(
              git(
                  "--no-optional-locks",
                  "status",
                  "--porcelain",
                  "-z",
                  "--no-renames",
                  "--untracked-files=normal"));
      boolean dirty =
          Stream.of(status.stdout().split("\0", -1))
              .filter(entry -> !entry.isEmpty())
              .anyMatch(
                  entry ->
                      !isOutput.test(root.orElseThrow().resolve(entry.substring("XY ".length()))));
      return new State(
          head.stdout().strip(), status.succeeded() ? dirty : null, remote().orElse(null));
    } catch (IOException interrupted) {
      return new State(null, null, null);
    }
  }

  /** The one that the branch follows, or else origin. With --get-url, git calls no server. */
  private Optional<Remote> remote() throws IOException {
    return Remote.parse(host.run(git("ls-remote", "--get-url")).stdout().strip());
  }

  /** Whether git would list this new file as untracked: it is in a repository, and not ignored. */
  public boolean wouldList(Path file) {
    try {
      return root().isPresent()
          && host.run(git("check-ignore", "--quiet", "--", file.toString())).status() == 1;
    } catch (IOException interrupted) {
      return false;
    }
  }

  /** Whether the path is in the repository. */
  public boolean holds(Path path) {
    return path.startsWith(top());
  }

  /** The repository's own folder, or this one if it is in none. */
  Path top() {
    return root().orElse(folder);
  }

  /**
   * The same place by way of the folder's real path, for a path that reaches the repository through
   * a link.
   */
  public Path direct(Path path) throws IOException {
    if (holds(path)) return path;
    for (int depth = 1; depth <= path.getNameCount(); depth++) {
      Path above = requireNonNull(path.getRoot()).resolve(path.subpath(0, depth));
      if (Files.exists(above) && holds(above.toRealPath()))
        return above.toRealPath().resolve(above.relativize(path));
    }
    return path;
  }

  private Optional<Path> root() {
    return Stream.iterate(folder, Objects::nonNull, Path::getParent)
        .filter(above -> Files.exists(above.resolve(".git")))
        .findFirst();
  }

  /** Returns the place in the copy that corresponds to {@link #folder}. */
  public Path checkOut(String revision, Path scratch) throws IOException {
    String commit = commit(revision);
    Path root = Path.of(host.run(git("rev-parse", "--show-toplevel")).stdout().strip());
    // Under the same name, since a benchmark can be named for its folder.
    Path copy = scratch.resolve("tree").resolve(String.valueOf(root.getFileName()));
    copy(commit, root, copy, scratch.resolve("index"));
    keepLinksInside(root, copy);
    // A package can depend on one beside its repository.
    for (Path sibling :
        Files.isReadable(root.resolve(".."))
            ? Folders.list(root.resolve("..").normalize())
            : List.<Path>of())
      if (!sibling.equals(root) && Files.exists(sibling.resolve("Package.swift")))
        Files.createSymbolicLink(copy.resolveSibling(sibling.getFileName()), sibling);
    return Files.createDirectories(copy.resolve(root.relativize(folder)));
  }

  /** A committed link with an absolute path would lead back to the working tree. */
  private void keepLinksInside(Path root, Path copy) throws IOException {
    try (Stream<Path> files = Files.walk(copy)) {
      for (Path link : files.filter(Files::isSymbolicLink).toList()) {
        Path target = Files.readSymbolicLink(link);
        if (!target.isAbsolute() || !holds(direct(target))) continue;
        Path own = copy.resolve(root.relativize(direct(target)));
        if (!Files.exists(own)) continue;
        Files.delete(link);
        Files.createSymbolicLink(link, own);
      }
    }
  }

  /** With the submodules that the user has checked out. */
  private void copy(String commit, Path root, Path copy, Path index) throws IOException {
    String entries = "";
    for (Command command :
        List.of(
            git("read-tree", commit),
            git("checkout-index", "--all", "--prefix=" + copy + "/"),
            git("ls-files", "--stage", "-z"))) {
      Completed outcome =
          host.run(command.in(root).withEnvironment(Map.of("GIT_INDEX_FILE", index.toString())));
      if (!outcome.succeeded())
        throw new UserError("git cannot check it out: " + outcome.complaint());
      entries = outcome.stdout();
    }
    Files.createDirectories(copy);
    Files.deleteIfExists(index);
    for (MatchResult submodule : SUBMODULE.matcher(entries).results().toList()) {
      Path own = root.resolve(submodule.group(2));
      if (Files.exists(own.resolve(".git")))
        copy(submodule.group(1), own, copy.resolve(submodule.group(2)), index);
    }
  }

  public boolean knows(String revision) throws IOException {
    return parse(revision).succeeded();
  }

  /** From the one to the other along first parents, each as its hash and its subject. */
  public List<String> path(String from, String to) throws IOException {
    String first = commit(from);
    String last = commit(to.equals(".") ? "HEAD" : to);
    if ((first.equals(last) && !to.equals("."))
        || !host.run(git("merge-base", "--is-ancestor", first, last)).succeeded())
      throw new UserError(
          "'"
              + from
              + "' does not come before '"
              + to
              + "' in its history. Name the older, good commit first.");
    Command log =
        git(
            "-c",
            "log.showSignature=false",
            "log",
            "--first-parent",
            "--reverse",
            "--abbrev=12",
            "--format=%h %s");
    String tree = to.equals(".") ? ". (the working tree)" : "";
    return (host.run(log.with("-1", first)).stdout()
            + host.run(log.with(first + ".." + last)).stdout()
            + tree)
        .lines()
        .toList();
  }

  private String commit(String revision) throws IOException {
    Completed commit = parse(revision);
    if (commit.succeeded()) return commit.stdout().strip();
    throw new UserError(
        commit.stderr().isBlank()
            ? "git knows no commit '"
                + revision
                + "'. Check the name, or fetch it: a CI checkout is often shallow."
            : "git finds no repository here: " + commit.complaint());
  }

  private Completed parse(String revision) throws IOException {
    return host.run(
        git("rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"));
  }

  private Command git(String... arguments) {
    // A split index would be written into the user's repository.
    return Command.of(
            "git", "-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", List.of(arguments))
        .inheriting("PATH", "HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL")
        .in(folder)
        .within(Duration.ofMinutes(10));
  }
}

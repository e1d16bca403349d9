package dev.swiftmark.harness.git;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.toolchains.base.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;

/**
 * Some files and folders of the working tree, which can take the place of a commit's own.
 *
 * @param places each lies in the repository
 */
public record Overlay(GitTree git, List<Path> places) {
  /** How the places differ from those of a commit. The first two are about programs' sources. */
  public record Difference(boolean adds, boolean removes, boolean changes) {}

  /** The checkout is the folder in it that corresponds to git's. */
  public Difference from(Path checkout) throws IOException {
    Set<Path> today = new HashSet<>();
    Set<Path> then = new HashSet<>();
    for (Path place : places) {
      for (Path file : filesAt(place)) today.add(in(checkout, file));
      then.addAll(filesAt(in(checkout, place)));
    }
    boolean changes = !today.equals(then);
    for (Path place : places)
      for (Path file : changes ? List.<Path>of() : filesAt(place))
        changes = changes || differ(file, in(checkout, file));
    return new Difference(
        today.stream().anyMatch(file -> isASource(file) && !then.contains(file)),
        then.stream().anyMatch(file -> isASource(file) && !today.contains(file)),
        changes);
  }

  private static boolean isASource(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).matches("(?s).*(\\.swift|/benchmark\\.toml)")
        || (Files.isSymbolicLink(file) && Files.isDirectory(file));
  }

  private static boolean differ(Path one, Path other) throws IOException {
    if (Files.isSymbolicLink(one) && Files.isSymbolicLink(other))
      return !Files.readSymbolicLink(one).equals(Files.readSymbolicLink(other));
    return Files.isSymbolicLink(one)
        || Files.isSymbolicLink(other)
        || Files.mismatch(one, other) >= 0;
  }

  /** Replaces the places in a checkout. Links stay links, so they lead to that commit's code. */
  public void layOver(Path checkout) throws IOException {
    for (Path place : places) {
      Path there = in(checkout, place);
      makeWay(there, checkout);
      for (Path file : filesAt(place)) {
        Path copy = in(checkout, file);
        Files.createDirectories(requireNonNull(copy.getParent()));
        if (Files.isSymbolicLink(file)) Files.createSymbolicLink(copy, targetOf(file, checkout));
        else Files.copy(file, copy);
      }
    }
  }

  /** A link or a file of the commit's on the way could lead a write out of the checkout. */
  private void makeWay(Path there, Path checkout) throws IOException {
    Path top = in(checkout, git.top());
    Path step = top;
    for (Path name : top.relativize(there)) {
      step = step.resolve(name);
      if (!Files.isDirectory(step, LinkOption.NOFOLLOW_LINKS)) Files.deleteIfExists(step);
    }
    if (Files.exists(there)) PathUtils.deleteDirectory(there);
  }

  private Path targetOf(Path link, Path checkout) throws IOException {
    Path target = Files.readSymbolicLink(link);
    return target.isAbsolute() && git.holds(git.direct(target))
        ? in(checkout, git.direct(target))
        : target;
  }

  public Path in(Path checkout, Path file) {
    return checkout.resolve(git.folder().relativize(file)).normalize();
  }

  /** Hidden entries, such as .build, are left out, and links are not followed. */
  private static List<Path> filesAt(Path place) throws IOException {
    if (Files.isSymbolicLink(place) || Files.isRegularFile(place)) return List.of(place);
    List<Path> files = new ArrayList<>();
    if (Files.isDirectory(place))
      for (Path entry : Folders.list(place))
        if (!String.valueOf(entry.getFileName()).startsWith(".")) files.addAll(filesAt(entry));
    return files;
  }
}

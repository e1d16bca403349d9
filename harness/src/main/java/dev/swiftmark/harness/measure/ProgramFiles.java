package dev.swiftmark.harness.measure;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Given;
import dev.swiftmark.targets.NotMeasured;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.PackageParts;
import dev.swiftmark.targets.run.Invocation;
import dev.swiftmark.toolchains.base.Digest;
import dev.swiftmark.toolchains.base.Once;
import dev.swiftmark.toolchains.base.Scratch;
import dev.swiftmark.toolchains.base.UserError;
import dev.swiftmark.toolchains.host.Host;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Checks and hashes a program's input and data, and copies them to where it runs. */
final class ProgramFiles {
  /** They change with every commit or build, and no program is meant to read them. */
  private static final Set<String> PASSED_OVER = Set.of(".git", ".build");

  /**
   * Where a program runs, and finds its files.
   *
   * @param folder null for the host's usual one
   * @param opened the folders that a sandbox must open to it
   */
  record Place(@Nullable Path folder, @Nullable Path input, List<Path> opened) {}

  private record Named(Path folder, @Nullable Path input, List<Path> data) {}

  private final Scratch scratch;
  private final Once<Named, String> hashes = new Once<>();
  private final Once<List<Object>, Path> copies = new Once<>();

  ProgramFiles(Scratch scratch) {
    this.scratch = scratch;
  }

  /** What is missing or cannot be read has no hash. */
  Given given(Cell cell) throws IOException {
    Invocation invocation = cell.invocation();
    try {
      return Given.of(invocation, invocation.files().isEmpty() ? null : hash(invocation));
    } catch (NotMeasured missing) {
      return Given.of(invocation, null);
    }
  }

  /** Throws {@link NotMeasured} if the program cannot get what it is to be given. */
  void require(Cell cell) throws IOException {
    Invocation invocation = cell.invocation();
    boolean needsASystem = !invocation.files().isEmpty() || !invocation.variables().isEmpty();
    if (needsASystem && cell.runner().isDeterministic())
      throw new NotMeasured(
          Status.UNSUPPORTED,
          "A board has no standard input, no files and no variables, so it cannot be given %s. Build that into the program, or set it for other benchmarks alone."
              .formatted(String.join(", ", namesOf(invocation))));
    if (invocation.input().wasStreamed() && cell.benchmark().sources().namesStandardInput())
      throw new NotMeasured(
          Status.FAILED,
          "It reads standard input, and swiftmark's own cannot be read afresh for each launch. Save"
              + " the input and pass --input FILE, or --input /dev/null for none.");
    if (!invocation.files().isEmpty()) hash(invocation);
  }

  private static List<String> namesOf(Invocation invocation) {
    return Stream.concat(
            invocation.files().stream().map(Path::toString),
            invocation.variables().keySet().stream())
        .toList();
  }

  /** Data counts by its names and contents, and input by its content alone. */
  private String hash(Invocation invocation) throws IOException {
    Named named = new Named(invocation.folder(), invocation.input().file(), invocation.data());
    return hashes.get(
        named,
        () -> {
          Digest hash = new Digest();
          try {
            if (named.input() != null) hash.addContent(inputOf(invocation));
            for (Path data : named.data().stream().sorted().toList()) {
              Path root = named.folder().resolve(data);
              hash.add(String.valueOf(data.getFileName()));
              for (Path entry : entriesOf(data, root)) {
                hash.add(root.relativize(entry));
                if (Files.isRegularFile(entry)) hash.addContent(entry);
              }
            }
          } catch (IOException unreadable) {
            throw new NotMeasured(
                Status.FAILED,
                "Its input or data cannot be read: " + UserError.describe(unreadable) + ".");
          }
          return hash.finish();
        });
  }

  private static Path inputOf(Invocation invocation) throws IOException {
    Path named = requireNonNull(invocation.input().file());
    Path file = invocation.folder().resolve(named);
    if (Files.isRegularFile(file)) return file.toRealPath();
    throw new NotMeasured(
        Status.FAILED,
        Files.exists(file)
            ? "Its input, %s, is not a plain file, which each launch could read afresh. Save it in one."
                .formatted(named)
            : "Its input, %s, does not exist. Check --input, or 'input' in swiftmark.toml."
                .formatted(named));
  }

  /** The root and all below it, through links. */
  private static List<Path> entriesOf(Path named, Path root) throws IOException {
    if (!Files.isRegularFile(root) && !Files.isDirectory(root))
      throw new NotMeasured(
          Status.FAILED,
          "Its data, %s, %s. Check --data, or 'data' in swiftmark.toml."
              .formatted(
                  named,
                  Files.exists(root) ? "is neither a plain file nor a folder" : "does not exist"));
    List<Path> entries = new ArrayList<>();
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes unused) {
            if (!folder.equals(root) && PASSED_OVER.contains(String.valueOf(folder.getFileName())))
              return FileVisitResult.SKIP_SUBTREE;
            entries.add(folder);
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile()) entries.add(file);
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException failure)
              throws IOException {
            if (failure instanceof FileSystemLoopException) return FileVisitResult.CONTINUE;
            throw failure;
          }
        });
    Collections.sort(entries);
    return entries;
  }

  /** On this machine, a program finds its files where they are. */
  Place here(Cell cell) throws IOException {
    return new Place(
        cell.folder().isAbsolute() ? cell.folder() : null, input(cell, file -> file), List.of());
  }

  /** A sandbox has one tree, in which absolute paths and a package's resources begin too. */
  Place inASandbox(Cell cell) throws IOException {
    Map<String, Content> resources = resourcesOf(cell);
    if (cell.invocation().data().isEmpty() && resources.isEmpty()) return here(cell);
    Path folder = workingFolder(copy(cell, resources), cell);
    List<Path> opened =
        Stream.concat(cell.invocation().data().stream(), resources.keySet().stream().map(Path::of))
            .map(path -> path.subpath(0, Math.min(path.getNameCount(), depthOf(path) + 1)))
            .map(
                top ->
                    Files.isDirectory(folder.resolve(top))
                        ? top
                        : requireNonNullElse(top.getParent(), Path.of(".")))
            .distinct()
            .toList();
    return new Place(folder, input(cell, file -> file), opened);
  }

  /** In a container or on a device, a program runs in a copy of its data. */
  Place on(Host host, Cell cell, Path program) throws IOException {
    for (Path bundle :
        resourcesOf(cell).keySet().stream()
            .map(name -> Path.of(name).getName(0))
            .distinct()
            .toList()) host.put(program.resolveSibling(bundle));
    Path input = input(cell, host::put);
    if (cell.invocation().data().isEmpty()) return new Place(null, input, List.of());
    Path tree = copy(cell, Map.of());
    for (Path data : cell.invocation().data()) {
      if (!data.isAbsolute()) continue;
      if (!(host instanceof Host.ForBuilds))
        throw new NotMeasured(
            Status.UNSUPPORTED,
            "A device cannot have data at the absolute path "
                + data
                + ". Name it by a relative one.");
      host.put(data);
    }
    return new Place(workingFolder(host.put(tree), cell), input, List.of());
  }

  private static @Nullable Path input(Cell cell, IOUnaryOperator<Path> put) throws IOException {
    return cell.invocation().input().file() == null ? null : put.apply(inputOf(cell.invocation()));
  }

  private static Map<String, Content> resourcesOf(Cell cell) {
    PackageParts parts = cell.benchmark().program().fromPackage();
    return parts == null ? Map.of() : new TreeMap<>(parts.resources());
  }

  /** How many folders its data lies above the one that it runs in. */
  private static int depthOf(Cell cell) {
    return cell.invocation().data().stream().mapToInt(ProgramFiles::depthOf).max().orElse(0);
  }

  private static int depthOf(Path normalized) {
    return Collections.frequency(List.of(normalized.toString().split("/", -1)), "..");
  }

  private static Path workingFolder(Path tree, Cell cell) {
    return tree.resolve("in/".repeat(depthOf(cell)));
  }

  /** The copy has no links, which would lead nowhere on another host, or out of a sandbox. */
  private Path copy(Cell cell, Map<String, Content> resources) throws IOException {
    return copies.get(
        List.of(cell.folder(), cell.invocation().data(), resources.toString()),
        () -> {
          Map<Path, Path> originals = new TreeMap<>();
          for (Path data : cell.invocation().data()) {
            Path root = cell.folder().resolve(data);
            for (Path entry : entriesOf(data, root))
              originals.put(data.resolve(root.relativize(entry)), entry);
          }
          Path tree = scratch.newFolder();
          Path folder = Files.createDirectories(workingFolder(tree, cell));
          for (Map.Entry<Path, Path> each : originals.entrySet()) {
            File copy = new File(folder.toFile(), each.getKey().toString());
            if (Files.isDirectory(each.getValue())) FileUtils.forceMkdir(copy);
            else FileUtils.copyFile(each.getValue().toFile(), copy);
          }
          for (Map.Entry<String, Content> resource : resources.entrySet())
            resource.getValue().writeTo(folder.resolve(resource.getKey()));
          return tree;
        });
  }
}

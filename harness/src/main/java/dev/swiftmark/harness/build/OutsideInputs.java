package dev.swiftmark.harness.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.toolchains.base.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;

/**
 * What one run of a step took from outside the cache, and the state that each part was in.
 *
 * @param hash of those states, which is stored so that a cached build need not work it out
 */
record OutsideInputs(List<Input> inputs, String hash) {
  static final OutsideInputs NONE = new OutsideInputs(List.of());

  private OutsideInputs(List<Input> inputs) {
    this(inputs, hashOf(inputs));
  }

  enum Kind {
    /** A file of the user's that the build read. It is known by its content. */
    SOURCE,
    /** The same for one that it may not have used, and which is so no part of the source. */
    WATCHED,
    /** A file of the toolchain or the system, which is known by its size and time. */
    SYSTEM,
    /** A folder that was searched, or a path at which there was nothing. */
    SEARCHED,
    /** The build read something that cannot be known again, so its product serves only once. */
    UNKNOWN
  }

  /**
   * @param stamp while a file's is the same, its content need not be read again
   */
  record Input(Kind kind, Path path, String state, String stamp) {}

  /**
   * @param reported by the tools; empty if one of them could not say
   * @param began when the step did, by the file system's clock
   */
  static OutsideInputs observe(
      NamedPaths named, Optional<Set<Path>> reported, Instant began, FileStates states)
      throws IOException {
    SortedMap<Path, Kind> kinds = classify(named, reported.orElse(Set.of()));
    Set<String> stems = stemsOf(kinds);
    List<Input> inputs = new ArrayList<>();
    for (Map.Entry<Path, Kind> each : kinds.entrySet()) {
      Path path = each.getKey();
      Kind kind = each.getValue();
      String stamp = kind == Kind.SOURCE || kind == Kind.WATCHED ? FileStates.stamp(path) : "";
      String state = stateOf(new Input(kind, path, "", ""), stems, states);
      // Nobody can tell whether the tool saw a file before its change or after, so no state
      // matches.
      boolean unsettled =
          kind == Kind.SEARCHED
              ? gainedAFileSince(began, path, stems)
              : kind != Kind.SYSTEM && changedSince(began, path);
      inputs.add(
          unsettled ? new Input(kind, path, unique(), "") : new Input(kind, path, state, stamp));
    }
    if (reported.isEmpty() && !named.ofTheUser().isEmpty())
      inputs.add(new Input(Kind.UNKNOWN, Path.of(""), unique(), ""));
    return new OutsideInputs(inputs);
  }

  private static SortedMap<Path, Kind> classify(NamedPaths named, Set<Path> reported) {
    SortedMap<Path, Kind> kinds = new TreeMap<>();
    for (Path archive : named.archives()) kinds.put(archive, Kind.WATCHED);
    for (Path path : named.ofTheUser())
      kinds.put(path, Files.isRegularFile(path) ? Kind.SOURCE : Kind.SEARCHED);
    for (Path file : reported) {
      if (named.isInTheCache(file)) continue;
      // A command that names nothing of the user's finds only what the machine supplies.
      boolean isSource = !named.ofTheUser().isEmpty() && !named.isTheSystems(file);
      kinds.put(file, isSource ? Kind.SOURCE : Kind.SYSTEM);
      // An #include in quotes looks beside its own file first.
      if (isSource) kinds.putIfAbsent(file.resolveSibling(""), Kind.SEARCHED);
    }
    return kinds;
  }

  private static boolean gainedAFileSince(Instant began, Path folder, Set<String> stems)
      throws IOException {
    for (String name : FileStates.candidates(folder, stems)) {
      Path file = folder.resolve(name);
      if (Files.isRegularFile(file) && changedSince(began, file)) return true;
    }
    return false;
  }

  /** A time that is still to come is a file server's, whose clock says nothing about ours. */
  private static boolean changedSince(Instant began, Path path) throws IOException {
    Instant changed = FileStates.lastChange(path);
    return changed.isAfter(began) && !changed.isAfter(Instant.now());
  }

  private static String unique() {
    return UUID.randomUUID().toString();
  }

  private static Set<String> stemsOf(Map<Path, Kind> kinds) {
    Set<String> stems = new HashSet<>();
    if (!kinds.containsValue(Kind.SEARCHED)) return stems;
    kinds.forEach(
        (path, kind) -> {
          if (kind != Kind.SEARCHED)
            path.forEach(name -> stems.add(FileStates.stem(name.toString())));
        });
    return stems;
  }

  private static String stateOf(Input input, Set<String> stems, FileStates states)
      throws IOException {
    return switch (input.kind) {
      case SOURCE, WATCHED -> {
        String stamp = FileStates.stamp(input.path);
        yield stamp.equals(input.stamp) ? input.state : states.content(input.path, stamp);
      }
      case SYSTEM -> states.ofSystemFile(input.path);
      case SEARCHED -> FileStates.listing(input.path, stems);
      case UNKNOWN -> unique();
    };
  }

  /** The inputs that are no longer as they were, each with its state now. */
  Map<Input, String> changes(FileStates states) throws IOException {
    Map<Path, Kind> kinds = new HashMap<>();
    if (!isAllTheSystems())
      for (Input input : inputs) if (input.kind != Kind.UNKNOWN) kinds.put(input.path, input.kind);
    Set<String> stems = stemsOf(kinds);
    Map<Input, String> changes = new HashMap<>();
    for (Input input : inputs) {
      String now = stateOf(input, stems, states);
      if (!now.equals(input.state)) changes.put(input, now);
    }
    return changes;
  }

  /** The hash of each file of the user's, as the build read it. */
  Map<Path, String> sources() {
    Map<Path, String> sources = new HashMap<>();
    for (Input input : inputs) if (input.kind == Kind.SOURCE) sources.put(input.path, input.state);
    return sources;
  }

  boolean isAllTheSystems() {
    return inputs.stream().allMatch(input -> input.kind == Kind.SYSTEM);
  }

  private static String hashOf(List<Input> inputs) {
    Digest hash = new Digest();
    inputs.forEach(input -> hash.add(input.path).add(input.state));
    return hash.finish();
  }

  /** The file appears whole or not at all. No path holds a NUL, so that parts the fields. */
  void write(Path file) throws IOException {
    StringBuilder text = new StringBuilder();
    for (Input input : inputs)
      text.append(
              String.join("\0", input.kind.name(), input.path.toString(), input.state, input.stamp))
          .append('\0');
    Path draft =
        file.resolveSibling(ProcessHandle.current().pid() + "-" + System.nanoTime() + ".draft");
    Files.move(Files.writeString(draft, text.append(hash)), file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** A damaged file matches no state. */
  static OutsideInputs read(Path file) throws IOException {
    String[] fields = new String(Files.readAllBytes(file), UTF_8).split("\0", -1);
    String hash = fields[fields.length - 1];
    if (fields.length % 4 != 1 || hash.length() != NONE.hash.length()) return damaged();
    List<Input> inputs = new ArrayList<>();
    try {
      for (int i = 0; i + 1 < fields.length; i += 4)
        inputs.add(
            new Input(
                Kind.valueOf(fields[i]), Path.of(fields[i + 1]), fields[i + 2], fields[i + 3]));
    } catch (IllegalArgumentException unreadable) {
      return damaged();
    }
    return new OutsideInputs(inputs, hash);
  }

  private static OutsideInputs damaged() {
    return new OutsideInputs(List.of(new Input(Kind.SYSTEM, Path.of(""), "damaged", "")));
  }
}

package dev.swiftmark.harness.explain;

import static java.util.Objects.requireNonNull;

import dev.swiftmark.harness.measure.Workbench;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.CallPaths.Frame;
import dev.swiftmark.harness.results.TimeProfile.Activity;
import dev.swiftmark.harness.results.Work;
import dev.swiftmark.targets.binary.FunctionMap;
import dev.swiftmark.targets.binary.Origin;
import dev.swiftmark.targets.binary.SourceLines;
import dev.swiftmark.targets.binary.SourceLines.Line;
import dev.swiftmark.targets.build.Sources;
import dev.swiftmark.targets.build.Variant;
import dev.swiftmark.targets.macos.Atos;
import dev.swiftmark.targets.macos.MacOs;
import dev.swiftmark.targets.run.SampledRun.Address;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Turns the sampled addresses of one cell's program into functions, lines and kinds of work. */
final class SampledCode {
  /** A block reads its clock in these, and takes what that costs out of its score. */
  private static final Pattern OF_THE_STOPWATCH =
      Pattern.compile("swiftmark_(pause|resume|next_batch)");

  /** These stand between a caller and the function that it meant, or before a thread's start. */
  private static final Pattern GO_BETWEEN = Pattern.compile("swiftmark_.*|__wrap_.*");

  private record Place(Frame frame, Work.Function function, Map<Work, Work> byCaller) {
    Work calledBy(Work caller) {
      return byCaller.computeIfAbsent(caller, work -> work.calling(function));
    }
  }

  private final Cell cell;
  private final Workbench workbench;
  private final Sources sources;
  private final UsersLines usersLines;
  private final Path program;
  private final FunctionNames names;
  private final boolean isMachO;
  private @Nullable SourceLines lines;
  private final Map<String, Optional<FunctionMap>> files = new HashMap<>();
  private final Map<Address, String> symbols = new HashMap<>();

  /** An address in code that a profile does not show has no entry here. */
  private final Map<Address, Place> places = new HashMap<>();

  SampledCode(Cell cell, Workbench workbench) throws IOException {
    this.cell = cell;
    this.workbench = workbench;
    sources = cell.benchmark().sources();
    usersLines = new UsersLines(sources);
    program = workbench.builds().program(cell, Variant.PROFILED);
    names = new FunctionNames(cell.toolchain(), workbench.host());
    isMachO = cell.target() instanceof MacOs;
  }

  /** Looks them up at once, since that takes processes. */
  void learn(Collection<Address> addresses) throws IOException {
    List<Address> shown = new ArrayList<>();
    for (Address address : addresses) {
      if (symbols.containsKey(address)) continue;
      Optional<FunctionMap> file = functionsOf(address.file());
      String symbol =
          file.flatMap(each -> each.at(address.offset()))
              .map(FunctionMap.Found::name)
              .orElse(address.symbol());
      symbols.put(address, symbol);
      if (!FunctionNames.isHidden(symbol)
          && !GO_BETWEEN.matcher(symbol).matches()
          && file.filter(each -> each.isInAStub(address.offset())).isEmpty()) shown.add(address);
    }
    names.learn(shown.stream().map(symbols::get).toList());
    Map<Address, Origin> origins =
        originsOf(shown.stream().filter(SampledCode::isInTheExecutable).toList());
    for (Address address : shown)
      places.put(address, placeOf(address, origins.getOrDefault(address, Origin.ELSEWHERE)));
  }

  private static boolean isInTheExecutable(Address address) {
    return address.file().equals(Address.EXECUTABLE);
  }

  private Optional<FunctionMap> functionsOf(String file) throws IOException {
    if (!files.containsKey(file)) {
      Optional<Path> local = isMachO ? Optional.empty() : localCopyOf(file);
      files.put(
          file, local.isEmpty() ? Optional.empty() : Optional.of(FunctionMap.of(local.get())));
    }
    return requireNonNull(files.get(file));
  }

  /** Of the files on a device or in a container, only those that were sent there are known. */
  private Optional<Path> localCopyOf(String file) throws IOException {
    if (file.equals(Address.EXECUTABLE)) return Optional.of(program);
    if (workbench.hostOf(cell).equals(workbench.host()))
      return Optional.of(Path.of(file)).filter(Path::isAbsolute).filter(Files::isRegularFile);
    return workbench.builds().libraries(cell, program).stream()
        .filter(library -> library.endsWith(FilenameUtils.getName(file)))
        .findFirst();
  }

  /** The addresses are in the executable, which has all of the user's code. */
  private Map<Address, Origin> originsOf(List<Address> addresses) throws IOException {
    Set<String> swiftFiles = Set.copyOf(sources.named(".swift"));
    Map<Address, Origin> origins = new HashMap<>();
    if (isMachO) {
      List<Long> offsets = addresses.stream().map(Address::offset).toList();
      List<Origin> found = Atos.originsOf(offsets, program, swiftFiles, workbench.host());
      for (int i = 0; i < found.size(); i++) origins.put(addresses.get(i), found.get(i));
      return origins;
    }
    if (lines == null) lines = SourceLines.of(program, swiftFiles);
    FunctionMap functions = functionsOf(Address.EXECUTABLE).orElseThrow();
    for (Address address : addresses) {
      FunctionMap.Found function = functions.at(address.offset()).orElse(null);
      if (function == null) continue;
      Optional<Line> line =
          address.isOfACall()
              ? lines.ofCallAt(function.name(), function.code(), address.offset())
              : lines.at(function.name(), function.code(), address.offset());
      origins.put(address, new Origin(line, lines.isTheUsers(function.name())));
    }
    return origins;
  }

  private Place placeOf(Address address, Origin origin) {
    String symbol = requireNonNull(symbols.get(address));
    String file =
        isInTheExecutable(address) ? "the program" : FilenameUtils.getName(address.file());
    String name = symbol.isEmpty() ? FunctionNames.ofUnnamedCodeIn(file) : names.brief(symbol);
    return new Place(
        origin
            .line()
            .map(each -> usersLines.frame(name, each.file(), each.number()))
            .orElse(Frame.of(name)),
        new Work.Function(names.full(symbol), origin.isInTheUsersFunction()),
        new EnumMap<>(Work.class));
  }

  /** Call {@link #learn} with the addresses first. It is empty for the work of measuring itself. */
  Optional<Activity> activityOf(List<Address> stack) {
    List<Frame> frames = new ArrayList<>();
    Work work = Work.LIBRARIES;
    for (Address address : stack) {
      Place place = places.get(address);
      if (place == null) {
        if (OF_THE_STOPWATCH.matcher(symbols.getOrDefault(address, "")).matches())
          return Optional.empty();
        continue;
      }
      work = place.calledBy(work);
      // A function that calls itself is shown once, at its innermost line.
      int last = frames.size() - 1;
      if (last < 0 || !frames.get(last).function().equals(place.frame().function()))
        frames.add(place.frame());
      else if (place.frame().hasLine()) frames.set(last, place.frame());
    }
    boolean isAtALine = !frames.isEmpty() && frames.get(frames.size() - 1).hasLine();
    return Optional.of(new Activity(frames, isAtALine ? work.atTheUsersLine() : work));
  }
}

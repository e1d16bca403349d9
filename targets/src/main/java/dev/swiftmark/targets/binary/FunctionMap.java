package dev.swiftmark.targets.binary;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/** Which function each address of an ELF file is in. */
public final class FunctionMap {
  /** Its name is mangled. */
  public record Found(String name, Elf.Function code) {}

  /** Of a function's aliases, the shortest is most often the public one. */
  private static final BinaryOperator<Found> PLAINEST =
      BinaryOperator.minBy(
          Comparator.<Found>comparingInt(each -> each.name().length()).thenComparing(Found::name));

  private final NavigableMap<Long, Found> functions = new TreeMap<>();
  private final List<Elf.Function> stubs;

  private FunctionMap(Elf elf) {
    stubs = elf.stubs();
    elf.allFunctions().forEach(each -> functions.merge(each.code().address(), each, PLAINEST));
  }

  public static FunctionMap of(Path file) throws IOException {
    return Damage.refusing(() -> new FunctionMap(Elf.open(file)));
  }

  public Optional<Found> at(long address) {
    return Optional.ofNullable(functions.floorEntry(address))
        .map(Map.Entry::getValue)
        .filter(found -> found.code().holds(address));
  }

  /** Whether it is in one of the jumps by which the loader joins a call to another file. */
  public boolean isInAStub(long address) {
    return stubs.stream().anyMatch(each -> each.holds(address));
  }
}

package dev.swiftmark.harness.results;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.targets.Status;
import dev.swiftmark.targets.binary.Symbols;
import dev.swiftmark.toolchains.host.Host;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The counts and the size of a program or block, taken apart. Each list adds up to its total.
 *
 * @param totals as a run gives them, by metric
 * @param allSymbols the bytes of every symbol, by mangled name
 * @param gaps why a part is absent
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Explanation(
    @JsonIgnore Cell cell,
    String benchmark,
    String toolchain,
    String target,
    String runner,
    String optimization,
    Map<String, Double> totals,
    List<Line> lines,
    List<Leak> leaks,
    List<Bytes> modules,
    List<Bytes> symbols,
    @JsonIgnore Map<String, Long> allSymbols,
    List<Gap> gaps) {
  /** Its location is {@code FILE:LINE}, or a remark in brackets. */
  public record Line(
      String location, String source, double retains, double releases, double allocations) {
    public double weight() {
      return Math.abs(retains) + Math.abs(releases) + Math.abs(allocations);
    }
  }

  /** Its location is where they were allocated. */
  public record Leak(String type, String location, String source, double count) {}

  public record Bytes(String name, long bytes) {
    /** Largest first, and then one entry for all beyond the first {@code count}. */
    public static List<Bytes> largest(Map<String, Long> sizes, int count) {
      List<Bytes> all =
          sizes.entrySet().stream()
              .map(each -> new Bytes(each.getKey(), each.getValue()))
              .sorted(
                  Comparator.comparingLong((Bytes each) -> -Math.abs(each.bytes()))
                      .thenComparing(Bytes::name))
              .toList();
      if (all.size() <= count) return all;
      Bytes rest =
          new Bytes(
              "(" + (all.size() - count) + " smaller symbols)",
              all.stream().skip(count).mapToLong(Bytes::bytes).sum());
      return Stream.concat(all.stream().limit(count), Stream.of(rest)).toList();
    }

    public static List<Bytes> demangled(List<Bytes> symbols, Cell cell, Host host)
        throws IOException {
      List<String> names =
          Symbols.demangle(symbols.stream().map(Bytes::name).toList(), cell.toolchain(), host);
      return IntStream.range(0, names.size())
          .mapToObj(i -> new Bytes(names.get(i), symbols.get(i).bytes()))
          .toList();
    }
  }

  public record Gap(Status status, String reason) {}
}

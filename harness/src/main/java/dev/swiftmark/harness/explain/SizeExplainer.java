package dev.swiftmark.harness.explain;

import dev.swiftmark.harness.measure.Builds;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Breakdown;
import dev.swiftmark.harness.results.Breakdown.Kind;
import dev.swiftmark.harness.results.Breakdown.Row;
import dev.swiftmark.harness.results.Explanation;
import dev.swiftmark.harness.series.Metric;
import dev.swiftmark.targets.binary.ByteShares;
import dev.swiftmark.targets.binary.ByteShares.OwnObject;
import dev.swiftmark.targets.binary.ByteShares.Share;
import dev.swiftmark.targets.binary.Size;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.targets.build.Variant;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Takes the size of a cell's program apart, by module and by symbol. */
record SizeExplainer(Builds builds) {
  private static final String UNNAMED = "(headers, and constants without a name)";
  private static final String OWN_C = "(C and C++ of this program)";

  /** Source code spells these otherwise than a literal stores them. */
  private static final Pattern ESCAPED = Pattern.compile("[\\p{Cntrl}\"'\\\\]");

  Explanation addTo(Explanation soFar, Cell cell) throws IOException {
    Program program = cell.benchmark().program();
    Map<Share, Long> shares =
        ByteShares.of(
            builds.program(cell, Variant.UNSTRIPPED),
            objectsOf(cell),
            program.modules().stream().map(SizeExplainer::nameInSymbols).toList());
    Size size = cell.target().size(builds.program(cell, Variant.PLAIN));
    if (size.padding() > 0)
      shares.put(new Share(Breakdown.PADDING, Breakdown.PADDING), size.padding());
    Map<String, Long> modules = new TreeMap<>();
    List<Row> symbols = new ArrayList<>();
    shares.forEach(
        (share, bytes) -> {
          modules.merge(share.module(), bytes, Long::sum);
          symbols.add(Kind.SYMBOLS.row(List.of(share.name(), share.module()), bytes.doubleValue()));
        });
    List<Row> byModule = new ArrayList<>();
    modules.forEach(
        (name, bytes) -> byModule.add(Kind.MODULES.row(List.of(name), bytes.doubleValue())));
    double rest =
        (double) (size.bytes() - modules.values().stream().mapToLong(Long::longValue).sum());
    return soFar
        .withTotal(Metric.SIZE, (double) size.bytes())
        .with(new Breakdown(Kind.MODULES, byModule, Kind.MODULES.row(List.of(UNNAMED), rest)))
        .with(new Breakdown(Kind.SYMBOLS, symbols, Kind.SYMBOLS.row(List.of(UNNAMED, ""), rest)));
  }

  /** A module's object is named after it, and where each file has one, after that file too. */
  private List<OwnObject> objectsOf(Cell cell) throws IOException {
    Program program = cell.benchmark().program();
    boolean embedded = builds.recipe(cell).compilation().isEmbedded();
    List<OwnObject> objects = new ArrayList<>();
    for (Path file : builds.ownObjects(cell)) {
      String stem = String.valueOf(file.getFileName()).replaceFirst("[-.].*", "");
      String module =
          program.modules().stream()
              .filter(each -> each.name().equals(stem))
              .findFirst()
              .map(SizeExplainer::nameInSymbols)
              .orElse(OWN_C);
      boolean holdsAll = embedded && stem.equals(SwiftModule.MAIN);
      objects.add(new OwnObject(file, module, holdsAll ? bySource(program) : text -> module));
    }
    return objects;
  }

  /** A literal is of the module that spells it, or that it names as a file's. */
  private static UnaryOperator<String> bySource(Program program) {
    Map<String, String> sources = new LinkedHashMap<>();
    for (SwiftModule module : program.modules())
      sources.put(
          nameInSymbols(module),
          module.sources().named(".swift").stream()
              .map(module.sources()::text)
              .collect(Collectors.joining("\n")));
    return literal -> {
      String spelt =
          ESCAPED.splitAsStream(literal).max(Comparator.comparingInt(String::length)).orElse("");
      return sources.entrySet().stream()
          .filter(
              each -> each.getValue().contains(spelt) || literal.startsWith(each.getKey() + "/"))
          .map(Map.Entry::getKey)
          .findFirst()
          .orElse(ByteShares.STANDARD_LIBRARY);
    };
  }

  /** A package's executable is the main module to us, and is compiled under its own name. */
  private static String nameInSymbols(SwiftModule module) {
    List<String> words = module.flags().words();
    int option = words.lastIndexOf("-module-name");
    return option >= 0 && option + 1 < words.size() ? words.get(option + 1) : module.name();
  }
}

package dev.swiftmark.harness.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.swiftmark.harness.build.BuildCache;
import dev.swiftmark.harness.plan.Cell;
import dev.swiftmark.harness.results.Json;
import dev.swiftmark.harness.sources.Benchmark;
import dev.swiftmark.targets.Prerequisites;
import dev.swiftmark.targets.build.Compilation;
import dev.swiftmark.targets.build.Content;
import dev.swiftmark.targets.build.Program;
import dev.swiftmark.targets.build.Step;
import dev.swiftmark.targets.build.SwiftModule;
import dev.swiftmark.toolchains.base.Threads;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;

/** Has the compiler print its stages, with the flags that it builds a cell with. */
public record Inspector(BuildCache cache, Prerequisites prerequisites) {
  /** Each stage of one module of the first cell, then of the next. They are compiled at once. */
  public List<Listing> list(List<Cell> cells, String module, List<Stage> stages)
      throws IOException {
    List<Callable<Listing>> listings = new ArrayList<>();
    for (Cell whole : cells) {
      Cell cell =
          whole
              .requireFit()
              .building(endingIn(module, whole.benchmark()), whole.level(), whole.flags());
      Compilation compilation =
          cell.target().recipe(cell.toolchain(), cell.runner(), prerequisites).compilation();
      for (Stage stage : stages) listings.add(() -> list(cell, compilation, stage));
    }
    return Threads.all(listings.size(), listings);
  }

  /**
   * A program's last module is the one that is printed. Its files alone are shown as the source.
   */
  private static Benchmark endingIn(String name, Benchmark benchmark) {
    Program whole = benchmark.program();
    SwiftModule module = UserError.pick("module", name, whole.modules(), SwiftModule::name);
    List<SwiftModule> needed = new ArrayList<>(whole.importedBy(List.of(module)));
    needed.add(module);
    return new Benchmark(
        benchmark.name() + (module.isMain() ? "" : " (" + module.name() + ")"),
        new Program(
            module.sources(),
            needed,
            whole.edit(),
            whole.host(),
            whole.compilers(),
            whole.fromPackage()));
  }

  /** Takes out an option and its value. */
  private static List<String> without(String option, List<String> words) {
    List<String> kept = new ArrayList<>(words);
    kept.subList(kept.indexOf(option), kept.indexOf(option) + 2).clear();
    return kept;
  }

  private Listing list(Cell cell, Compilation compilation, Stage stage) throws IOException {
    List<String> files = cell.benchmark().sources().named(".swift");
    List<String> lines =
        stage == Stage.AST && files.size() > 1
            ? trees(cell, compilation, files)
            : read(
                cache.build(
                    compilation.swift(cell.build(), "main." + stage, stage.flags()).build()));
    Future<Names> names =
        Threads.UNBOUNDED.submit(
            () -> Names.in(stage == Stage.AST ? List.of() : lines, cell.toolchain()));
    return new Listing(
        cell,
        stage,
        stage.dialect().read(lines, new Origins(Set.copyOf(files))),
        Threads.await(names),
        compilation.isEmbedded());
  }

  /** swiftc writes a tree for each file, and then takes their names from a map and refuses -o. */
  private List<String> trees(Cell cell, Compilation compilation, List<String> files)
      throws IOException {
    Map<String, Map<String, String>> outputs = new TreeMap<>();
    for (String file : files) outputs.put(file, Map.of("ast-dump", file + ".ast"));
    Step step =
        compilation
            .swift(
                cell.build(), "outputs.json", Stage.AST.flags(), "-output-file-map", "outputs.json")
            .files(Map.of("outputs.json", Content.of(Json.write(outputs, 1))))
            .build();
    Path map = cache.build(withoutItsOutputOption(step));
    List<String> lines = new ArrayList<>();
    for (String file : files) lines.addAll(read(map.resolveSibling(file + ".ast")));
    return lines;
  }

  private static Step withoutItsOutputOption(Step step) {
    var run = (Step.Run) step.actions().get(0);
    var command = run.command();
    return new Step(
        step.toolchain(),
        step.key(),
        step.title(),
        step.product(),
        step.files(),
        step.inputs(),
        List.of(new Step.Run(command.withWords(without("-o", command.words())), run.report())),
        step.diagnoses());
  }

  /** Bytes that are not UTF-8 are replaced, and not refused. */
  private static List<String> read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8).lines().toList();
  }
}

package dev.swiftmark.speed;

import dev.swiftmark.harness.jobs.Workspace;
import dev.swiftmark.harness.report.Table;
import dev.swiftmark.harness.results.Machine;
import dev.swiftmark.toolchains.Selector;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Home;
import dev.swiftmark.toolchains.base.Scratch;
import dev.swiftmark.toolchains.base.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOFunction;

/** Measures swiftmark itself, and prints each figure beside its baseline. See docs/speed.md. */
public final class Speed {
  private Speed() {}

  /** Takes the launcher, then any goals to keep to and a Debian selector. */
  public static void main(String[] arguments) throws IOException {
    Locale.setDefault(Locale.ROOT);
    List<String> words = List.of(arguments).subList(1, arguments.length);
    String selector =
        words.stream()
            .filter(word -> word.startsWith("debian:"))
            .findFirst()
            .orElse(Selector.SID.name());
    try (Scratch scratch = new Scratch(Home.fromEnvironment())) {
      Path folder = scratch.newFolder();
      Lab lab =
          new Lab(
              Workspace.in(new Home(folder.resolve("home")), Console.silent()),
              Path.of(arguments[0]),
              folder,
              selector);
      System.out.print(
          measure(lab, words.stream().filter(word -> !word.equals(selector)).toList()));
    } catch (UserError error) {
      System.err.println("speed: " + error.getMessage());
      System.exit(2);
    }
  }

  private static String measure(Lab lab, List<String> wanted) throws IOException {
    Map<String, IOFunction<Lab, List<? extends Row>>> goals = new LinkedHashMap<>();
    goals.put("first-result", Latency::firstResult);
    goals.put("edit", Latency::afterAnEdit);
    goals.put("unchanged", Latency::nothingChanged);
    goals.put("overhead", Overhead::measure);
    goals.put("false-alarms", Accuracy::falseAlarms);
    goals.put("varying-counts", CountAccuracy::falseAlarms);
    goals.put("slowdowns", Accuracy::detection);
    goals.put("debian-install", Install::measure);
    goals.put("signed-install", SignedInstall::measure);
    goals.put("busy-cores", Utilization::measure);
    goals.put("dashboard", Publishing::measure);
    goals.put("package-benchmark", ExistingSuite::measure);
    goals.put("instructions", Instructions::cost);
    goals.put("small-changes", Instructions::detection);
    goals.put("swift-suite", SuiteCounts::measure);
    goals.put("repeatability", Repeatability::measure);
    List<String> usual = List.copyOf(goals.keySet());
    goals.put("embedded", EmbeddedLatency::measure);
    goals.put("suite", UnderTheHood::suite);
    goals.put("package", UnderTheHood::packageEdit);
    goals.put("inspect", UnderTheHood::inspect);
    goals.put("large-programs", Growth::ofPrograms);
    goals.put("large-runs", Growth::ofResults);
    goals.put("jmh", HotPathRuns::measure);
    List<String> names = List.copyOf(goals.keySet());
    goals
        .keySet()
        .retainAll(
            wanted.isEmpty()
                ? usual
                : wanted.stream()
                    .map(name -> UserError.pick("goal", name, names, each -> each))
                    .toList());
    borrowStore(lab);
    lab.output(lab.swiftmark("--version"));

    Table table = new Table(2).add("Goal", "", "swiftmark", "Baseline", "Ratio", "Aim", "");
    for (Map.Entry<String, IOFunction<Lab, List<? extends Row>>> goal : goals.entrySet()) {
      System.err.println("Measuring " + goal.getKey() + ".");
      for (Row row : goal.getValue().apply(lab)) {
        table.add(Stream.concat(Stream.of(goal.getKey()), row.cells().stream()).toList());
      }
    }
    return Machine.here(null).description()
        + "; "
        + lab.toolchain().identity().version()
        + "\n"
        + table;
  }

  private static void borrowStore(Lab lab) throws IOException {
    Files.createDirectories(lab.home().root());
    Files.createSymbolicLink(
        lab.home().store(), Files.createDirectories(Home.fromEnvironment().store()));
  }
}

package dev.swiftmark.harness.dashboard;

import dev.swiftmark.harness.compare.Rules;
import dev.swiftmark.harness.results.RunFiles;
import dev.swiftmark.toolchains.base.Console;
import dev.swiftmark.toolchains.base.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads a site's data without a browser. */
record SiteData(Path site) {
  static SiteData build(RunFiles runs, Rules rules) throws IOException {
    Path site = runs.folder().resolveSibling("site");
    new Dashboard(runs, rules, List::of, Console.silent()).build(site);
    return new SiteData(site);
  }

  JsonNode read(String name) throws IOException {
    Path build = Folders.list(site).stream().filter(Files::isDirectory).findFirst().orElseThrow();
    String script = Files.readString(build.resolve("data/" + name + ".js"));
    return JsonMapper.shared()
        .readTree(script.substring(script.indexOf(',') + 1, script.lastIndexOf(')')));
  }

  String outcome() throws IOException {
    return read("index").get("outcome").asString();
  }

  /** Each line of the charts, as its benchmark, its level and its scores. */
  List<String> lines() throws IOException {
    JsonNode index = read("index");
    JsonNode series = index.get("series");
    List<String> charted = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    for (int first = 0; first < series.size(); first++) {
      String chart =
          series.get(first).get(0)
              + " "
              + index.get("measures").get(series.get(first).get(2).asInt()).get("metric");
      if (charted.contains(chart)) continue;
      charted.add(chart);
      for (JsonNode line : read("charts/" + first)) {
        JsonNode names = series.get(line.get("series").asInt());
        lines.add(
            "%s %s %s"
                .formatted(
                    index.get("benchmarks").get(names.get(0).asInt()).get(0).asString(),
                    index.get("settings").get(names.get(1).asInt()).get("optimization").asString(),
                    line.get("points").valueStream().map(point -> point.get(1)).toList()));
      }
    }
    return lines;
  }
}

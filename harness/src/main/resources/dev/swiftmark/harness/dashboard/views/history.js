"use strict";
// The list of every benchmark that was ever run.

/** More benchmarks than this are folded into their groups. */
const MOST_UNFOLDED = 30;

async function historyView(index) {
  if (route.get("benchmark")) return benchmarkView(index, route.get("benchmark"));
  // A search also finds a benchmark by how it fared last night.
  const latest = route.get("q") ? await loadAllResults(index, shownRuns(index)) : [];
  const resultOf = new Map(latest.map((result) => [result.series, result]));
  const matches = matcher();
  const matching = index.series.filter((series) => matches(series, resultOf.get(series)));
  const benchmarks = [...grouped(matching, (series) => series.family)].sort(([a], [b]) => byName(a, b));
  const groups = [...grouped(benchmarks, ([, [first]]) => first.group)];
  const fold = ([group, own]) =>
    folded(".group", `history ${group}`, [group, " ", sub(counted(own.length, "benchmark"))], () =>
      benchmarkTable(group, own),
    );
  return [
    title("History", "Every benchmark that was ever run. Choose one for its charts."),
    filterBar(index.series),
    card(
      null,
      !benchmarks.length
        ? noMatch()
        : benchmarks.length > MOST_UNFOLDED && groups.length > 1
          ? list("history groups", groups, fold, 40)
          : benchmarkTable("", benchmarks),
    ),
  ];
}

function benchmarkTable(group, benchmarks) {
  const link = (benchmark, metric) => route.with({ benchmark, metric, q: "", group: "" });
  const row = ([benchmark, own]) => {
    const metrics = distinct(own.filter((series) => series.tried).map((series) => series.metric));
    const parameters = distinct(own.map((series) => series.parameter)).filter((each) => each != null);
    return h(
      "tr",
      h(
        "td.name",
        h("a", { href: link(benchmark, route.get("metric")) }, benchmark),
        sub(parameters.length > 0 && counted(parameters.length, "parameter")),
      ),
      h(
        "td.metrics",
        h(
          "div.tabs",
          metrics.map((metric) => h("a", { href: link(benchmark, metric) }, metric)),
        ),
      ),
    );
  };
  return h(
    "div.benchmarks",
    table(`history table ${group}`, ["Benchmark", h("th.metrics", "Metrics")], benchmarks, row),
  );
}

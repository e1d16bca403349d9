"use strict";
// One metric of one benchmark over time. A program whose blocks have that metric shows theirs.

const LINE_FILTERS = ["lane", "toolchain", "target", "optimization"];
const MOST_BLOCK_CHARTS = 6;

async function benchmarkView(index, benchmark) {
  const isPart = (each) => each.benchmark !== benchmark && [each.program, each.family].includes(benchmark);
  const own = index.series.filter((series) => series.benchmark === benchmark);
  const parts = index.series.filter(isPart);
  const isTried = (series) => series.tried;
  const metrics = distinct(preferring([...own, ...parts], isTried).map((series) => series.metric));
  const metric = route.get("metric") || metrics[0];
  const ofMetric = (all) => all.filter((series) => series.metric === metric);
  const { program, family, meaning } = ofMetric([...own, ...parts])[0] ?? {};
  const top = [
    h("a.back", { href: route.to("history") }, "← All benchmarks"),
    program &&
      program !== benchmark &&
      h("a.back", { href: route.toHistory({ benchmark: program, metric }) }, `← ${program}`),
    meaning ? title(benchmark, `${metric}: ${meaning}`) : title(benchmark),
    tabs("metric", meaning ? distinct([...metrics, metric]) : metrics, metric),
  ];
  if (!meaning) return [top, card(null, nothing("No run has this benchmark with this metric."))];

  // A program with blocks has no figure of its own for most metrics, except where it failed or was unsupported.
  const firstOfEach = (all) =>
    [...grouped(ofMetric(all), (series) => series.benchmark).values()].map(([first]) => first);
  const load = async (first) => ({ first, lines: styled(await loadChart(index, first)) });
  const [ownChart] = await Promise.all(firstOfEach(own).map(load));
  const hasFigures = ownChart?.lines.some((line) => line.points.some((point) => point.score != null));
  const blocks = firstOfEach(parts);
  const blockCharts = hasFigures ? [] : await Promise.all(blocks.slice(0, MOST_BLOCK_CHARTS).map(load));
  const charts = blockCharts.length ? blockCharts : [ownChart];

  const matches = matcher(LINE_FILTERS);
  const matching = (lines) =>
    preferring(
      lines.filter((line) => matches(line.series)),
      (line) => line.points.some((point) => !isUnsupported(point)),
    );
  const has = (test) => charts.some(({ lines }) => matching(lines).some((line) => line.points.some(test)));
  const hasRatios = has((point) => point.ratio != null);
  const show = hasRatios
    ? route.get("show") || (has((point) => point.marks.includes("machine")) ? "ratio" : "score")
    : "score";
  const plotted = (lines) => lines.map((line) => plottedAs(index, line, show === "ratio"));
  const cards = ({ first, lines }) => {
    const shown = matching(plotted(lines));
    const heading = blockCharts.length
      ? h("a", { href: route.with({ benchmark: first.benchmark }) }, first.benchmark)
      : null;
    return [...grouped(shown, (line) => line.unit)]
      .sort(([a], [b]) => byName(b, a))
      .map(([, alike]) => chartCard(heading?.cloneNode(true) ?? metric, alike));
  };
  const drawn = charts.flatMap(cards);
  // The events of blocks are those of their own pages, and here they are named with each line.
  const everyLine = distinct([ownChart, ...charts].filter(Boolean)).flatMap(({ first, lines }) =>
    plotted(lines).map((line) =>
      first.benchmark === benchmark ? line : { ...line, name: dotted(first.benchmark, line.name) },
    ),
  );
  const runs = shownRuns(index);
  const families = distinct([family, ...blockCharts.map(({ first }) => first.family)]);
  const withParameters = ofMetric(index.series).some(
    (series) => series.parameter != null && families.includes(series.family),
  );
  const latest = withParameters ? await loadAllResults(index, runs) : [];
  return [
    top,
    chartFilters(
      charts.flatMap(({ lines }) => lines.map((line) => line.series)),
      hasRatios && show,
    ),
    families.map((name) =>
      growthCards(
        latest.filter(({ series }) => series.family === name && series.metric === metric),
        runs,
      ),
    ),
    drawn.length ? drawn : card(null, noMatch()),
    blocks.length > blockCharts.length && blockLinks(blocks.slice(blockCharts.length)),
    eventCards(
      index,
      everyLine,
      matching(everyLine).filter((line) => !line.hidden),
    ),
  ];
}

function blockLinks(blocks) {
  const link = ({ benchmark }) => h("div", h("a", { href: route.with({ benchmark }) }, benchmark));
  return card("More of its blocks", list("blocks", blocks, link, 20));
}

/** Show is false where no line has a ratio to a reference. */
function chartFilters(series, show) {
  const zoomed = route.get("from") !== "";
  return filterBar(
    series,
    LINE_FILTERS,
    show &&
      select(
        "Show",
        "show",
        [
          ["score", "As measured"],
          ["ratio", "Ratio to the reference"],
        ],
        show,
      ),
    select("Scale", "scale", [
      ["", "To fit"],
      ["linear", "Linear"],
      ["log", "Logarithmic"],
    ]),
    select(
      "Period",
      "days",
      [
        ["", "All"],
        ["30", "30 days"],
        ["90", "90 days"],
        ["365", "A year"],
        ...(zoomed ? [["zoom", "As zoomed"]] : []),
      ],
      zoomed ? "zoom" : route.get("days"),
      () => ({ from: "", to: "" }),
    ),
  );
}

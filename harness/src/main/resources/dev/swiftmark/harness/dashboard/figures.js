"use strict";
// One metric of a whole run: how each group has moved, and every benchmark on every target.

/** Takes the results that match the filters, and the verdicts against the night before. */
async function figureCards(index, runs, results, comparisons, leadingMetric) {
  if (!results.length) return card("At a glance", noMatch());
  const metrics = distinct(preferring(results, wasTried).map((result) => result.series.metric));
  const metric = [route.get("glance"), leadingMetric, "time", "size", metrics[0]].find((each) =>
    metrics.includes(each),
  );
  const shown = results.filter((result) => result.series.metric === metric);
  const lanes = runs.flatMap((run) => index.lanes.filter((lane) => lane.run === run));
  return [
    tabs("glance", metrics, metric),
    await Promise.all(lanes.map((lane) => groupCard(index, lane, metric, shown))),
    card(`${metric} at a glance`, glance(shown, comparisons, runs.length > 1 ? runs.filter(isStale) : [])),
  ];
}

async function groupCard(index, { run, summaries }, metric, results) {
  const titles = summaries.filter((each) => each.metrics.includes(metric)).map((each) => each.title);
  const groups = new Set(results.filter(({ series }) => series.lane === run.lane).map(({ series }) => series.group));
  if (!titles.length || !groups.size) return null;
  const chosen = titles.includes(route.get("against")) ? route.get("against") : titles[0];
  const all = await loadGroups(
    index,
    run,
    summaries.findIndex((each) => each.title === chosen),
    metric,
  );
  const rows = all
    .filter((row) => ["toolchain", "target", "optimization"].every((name) => row[name] === route.get(name)))
    .filter((row) => !row.group || groups.has(row.group))
    .sort((a, b) => !b.group - !a.group || (b.mean ?? Infinity) - (a.mean ?? Infinity) || byName(a.group, b.group));
  const widest = Math.max(0.05, ...rows.map((row) => Math.abs(Math.log(row.mean ?? 1))));
  const headings = ["Group", h("th.number", "Results"), h("th.number", "Geometric mean"), "", "Worst", "Best"];
  return h(
    "section.card.groups",
    h("h2", dotted(`${metric} by group`, run.lane)),
    tabs("against", titles, chosen),
    rows.length
      ? table("groups", headings, rows, (row) => groupRow(row, widest, variantNamer(index.settings)), 12)
      : nothing("These results have no ratios."),
    h("p.key", "These are plain ratios of whole groups, and no verdicts."),
  );
}

function groupRow({ group, count, mean, withoutRatio, worst, best }, widest, variant) {
  const share = (50 * Math.log(mean ?? 1)) / widest;
  const bar = `left: ${50 + Math.min(0, share)}%; width: ${Math.abs(share)}%`;
  const move = (found) =>
    h(
      "td.name.move",
      found && [
        h(
          "b",
          found.ratio
            ? percent(found.ratio)
            : `${amount(found.base, found.series.unit)} → ${amount(found.candidate, found.series.unit)}`,
        ),
        " ",
        h("a", { href: route.toHistory(found.series) }, within(group, found.series.benchmark)),
        sub(dotted(found.series.target, variant(found.series))),
      ],
    );
  return h(
    "tr",
    h("td.name", group ? h("a", { href: route.with({ group }) }, group) : h("b", "All groups")),
    h("td.number", count.toLocaleString("en")),
    h(
      "td.number",
      h("b", mean == null ? "–" : percent(mean)),
      sub(withoutRatio > 0 && `without ${withoutRatio} from or to 0`),
    ),
    h("td.share", h("div.diverging", h(`i.${share > 0 ? "regressed" : "improved"}`, { style: bar }))),
    move(worst),
    move(best),
  );
}

/** The figures of a lane that has stopped are dated, since they stand beside newer ones. */
function glance(results, comparisons, stale) {
  const series = results.map((result) => result.series);
  const [place, lane, variant] = [placeNamer(series), namer(series, ["lane"]), variantNamer(series)];
  const names = new Map(
    distinct(series.map(settingOf)).map((each) => [
      each,
      { column: `${lane(each)}\n${place(each)}`, variant: variant(each) },
    ]),
  );
  const column = (result) => names.get(result.series.setting).column;
  const anyTried = ([, own]) => own.some(wasTried);
  const inOrder = (groups) => preferring([...groups], anyTried).sort(([a], [b]) => byName(a, b));
  const columns = inOrder(grouped(results, column));
  const rows = inOrder(
    grouped(results, (each) => `${each.series.benchmark}\n${names.get(each.series.setting).variant}`),
  );
  const judged = new Map(comparisons.map((each) => [each.series, each]));
  const dateOf = (each) => stale.filter((run) => run.lane === each.lane).map((run) => day(run.time));
  const headings = columns.map(([, [first]]) =>
    h("th.number", place(first.series), sub(dotted(lane(first.series), dateOf(first.series)))),
  );
  const row = ([, own]) => {
    const [{ series: first }] = own;
    const cells = grouped(own, column);
    const href = route.toHistory({ benchmark: first.benchmark, metric: first.metric });
    return h(
      "tr",
      h("th.name", { scope: "row" }, h("a", { href }, first.benchmark), " ", sub(variant(first))),
      columns.map(([name]) => (cells.has(name) ? glanceCell(cells.get(name)[0], judged) : h("td"))),
    );
  };
  return [
    h("div.matrix", table("glance", ["Benchmark", ...headings], rows, row, 25)),
    results.some((result) => result.inDoubt) &&
      h("p.key", "≥ marks a lower bound: the scan cannot tell whether more has leaked."),
  ];
}

/** Its link leads to the exact figure, or to the reason why there is none. */
function glanceCell(result, judged) {
  const { series, score, status, inDoubt } = result;
  const link = (...content) => h("a", { href: route.toHistory(series) }, content);
  if (!isMeasured(result))
    return h(isFailing(result) ? "td.number.cell.regressed" : "td.number.cell.none", link(status));
  const found = judged.get(series);
  const moved = ["regressed", "improved"].includes(found?.verdict);
  return h(
    `td.number.cell${moved ? `.${found.verdict}` : ""}`,
    link(
      moved && sub(change(found.base, found.candidate, found.unit)),
      inDoubt ? " ≥ " : " ",
      amount(score, series.unit),
    ),
  );
}

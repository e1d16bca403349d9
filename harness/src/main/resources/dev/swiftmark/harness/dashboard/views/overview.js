"use strict";
// What changed last night, what is failing, and every benchmark on every target.

async function overviewView(index) {
  const [results, ...nights] = await Promise.all([loadLatest(index), ...index.lanes.map((lane) => loadNight(index, lane))]);
  const matches = matcher();
  const shown = results.filter((result) => matches(result.series));
  const comparisons = index.lanes.flatMap((lane, i) => nights[i].comparisons.filter((each) => matches(each.series))
    .map((each) => ({ ...each, toolchainChanged: replaced(lane, each.series.toolchain) != null })));
  return [
    title("Last night", `${counted(results.length, "result")} of ${counted(distinct(results.map((each) => each.series.benchmark)).length, "benchmark")}, with ${counted(index.runs, "run")} of history. Times are in UTC.`),
    leftOut(index),
    h("div.lanes", index.lanes.map((lane, i) => laneCard(lane, nights[i]))),
    filterBar(results.map((result) => result.series)),
    index.lanes.some((lane) => lane.base) && verdicts(comparisons, 8),
    failing(shown.filter(isFailing), Object.assign({}, ...nights.map((night) => night.failingSince))),
    card("At a glance", shown.length ? glance(shown, comparisons) : noMatch()),
  ];
}

const leftOut = ({ leftOut: reasons }) => reasons.length > 0
  && notice(h("details", h("summary", `${counted(reasons.length, "file")} left out`), h("ul", reasons.map((reason) => h("li", reason)))));

/** The base's compiler under that selector, if it was another. */
function replaced({ run, base }, selector) {
  const [before, now] = [base && compilerOf(base, selector), compilerOf(run, selector)];
  return before && now && before.fingerprint !== now.fingerprint ? before : null;
}

function laneCard(lane, night) {
  const { run, base, interrupted } = lane;
  const commit = (each) => each?.commit?.slice(0, 8);
  const moved = (before, now) => [before && `${before} → `, now];
  const fact = (name, ...value) => h("div", h("dt", name), h("dd", value));
  return h("section.card.lane",
    h("h2", run.lane || "Latest run", base ? gatePill(night.comparisons, " since the run before") : pill("tag", "no earlier run to compare with")),
    h("dl",
      fact("Run", minute(run.time), base && [", against ", h("a", { href: route.to("compare", { base: base.id, candidate: run.id }) }, minute(base.time))]),
      run.toolchains.map((compiler) => {
        const before = replaced(lane, compiler.selector);
        return fact(compiler.selector, h("span", { title: compiler.version }, "Swift ", moved(before && shortVersion(before), shortVersion(compiler))), before && pill("tag", "changed"));
      }),
      run.commit && fact("Commit", h("code", moved(commit(base) !== commit(run) && commit(base), commit(run)))),
      fact("Machine", run.machines.map((machine) => h("div", machine)))),
    interrupted && notice(`The run of ${minute(interrupted.time)} is incomplete, so it is not judged.`));
}

/** One failed build fails every metric, and is said once. */
function failing(results, since) {
  if (!results.length) return quietCard("Failing", "Nothing is failing.");
  const groups = [...grouped(results, ({ series, reason }) => JSON.stringify([series.benchmark, series.lane, series.toolchain, reason])).values()];
  return card("Failing", h("div.failing", table(["Benchmark", "Where", "Since", "Why"], groups, (group) => {
    const [{ series, status, reason }] = group;
    const all = (part) => distinct(group.map((each) => each.series[part])).join(", ");
    const began = Math.min(...group.map((each) => since[each.series.number] ?? Infinity));
    return h("tr",
      h("td", h("a", { href: route.toHistory(series) }, series.benchmark), sub(all("metric"))),
      h("td", all("target"), sub(dotted(series.lane, series.toolchain))),
      h("td.date", Number.isFinite(began) ? day(began) : "–"),
      h("td", pill("regressed", status), message(reason)));
  }, 8)));
}

const wasTried = (result) => result.status !== "unsupported";

function glance(results, comparisons) {
  const metrics = distinct(preferring(results, wasTried).map((result) => result.series.metric));
  const metric = [route.get("glance"), "size", metrics[0]].find((each) => metrics.includes(each));
  const shown = results.filter((result) => result.series.metric === metric);
  const series = shown.map((result) => result.series);
  const [place, lane, variant] = [placeNamer(series), namer(series, ["lane"]), namer(series, ["toolchain", "optimization", "flags", "args"])];
  const column = (result) => JSON.stringify([lane(result.series), place(result.series)]);
  const columns = preferring([...grouped(shown, column)], ([, own]) => own.some(wasTried)).sort(([a], [b]) => byName(a, b));
  const rows = [...grouped(shown, (result) => JSON.stringify([result.series.benchmark, variant(result.series)]))].sort(([a], [b]) => byName(a, b));
  const judged = new Map(comparisons.map((each) => [each.series, each]));
  const headings = columns.map(([, [first]]) => h("th.number", place(first.series), sub(lane(first.series))));
  return [tabs("glance", metrics, metric), h("div.matrix", table(["Benchmark", ...headings], rows, ([, row]) => {
    const [{ series: first }] = row;
    const cells = grouped(row, column);
    return h("tr",
      h("th", { scope: "row" }, h("a", { href: route.toHistory({ benchmark: first.benchmark, metric }) }, first.benchmark), " ", sub(variant(first))),
      columns.map(([name]) => (cells.has(name) ? glanceCell(cells.get(name)[0], judged) : h("td"))));
  }))];
}

function glanceCell(result, judged) {
  const { series, score, status, reason } = result;
  const link = (...content) => h("a", { href: route.toHistory(series), title: reason }, content);
  if (!isMeasured(result)) return h(isFailing(result) ? "td.number.cell.regressed" : "td.number.cell.none", link(status));
  const found = judged.get(series);
  const moved = ["regressed", "improved"].includes(found?.verdict);
  return h(`td.number.cell${moved ? `.${found.verdict}` : ""}`, link(moved && sub(change(found.base, found.candidate, found.unit)), " ", amount(score, series.unit)));
}

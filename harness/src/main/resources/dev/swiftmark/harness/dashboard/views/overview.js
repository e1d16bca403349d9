"use strict";
// How the last job ended, what changed, what is failing, and every benchmark on every target.

const BASELINES = ["pinned", "first", "first-with-it"];

async function overviewView(index) {
  const [results, ...nights] = await Promise.all([
    loadLatest(index),
    ...index.lanes.map((lane) => loadVerdicts(index, lane.run)),
  ]);
  const matches = matcher();
  const matching = (items) => items.filter((each) => matches(each.series));
  const checks = index.lanes.flatMap((lane, i) =>
    nights[i].checks.filter((check) => check.against).map((check) => ({ ...check, lane })),
  );
  const [recent, ofBaselines] = [false, true].map((wanted) =>
    checks.filter((check) => BASELINES.includes(check.against) === wanted),
  );
  const comparisons = recent.flatMap(({ lane, comparisons: own }) =>
    matching(own).map((each) => ({ ...each, toolchainChanged: replaced(lane, each.series.toolchain) != null })),
  );
  const sinceBaseline = beyond(comparisons, matching(ofBaselines.flatMap((check) => check.comparisons)));
  const climbed = sinceBaseline.filter((each) => each.gates);
  const shown = matching(results);
  return [
    title(
      index.lanes.some((lane) => lane.outcome) ? "Last night" : "Latest run",
      `${counted(results.length, "result")} of ${counted(distinct(results.map((each) => each.series.benchmark)).length, "benchmark")}, with ${counted(index.runs, "run")} of history. Times are in UTC.`,
    ),
    outcomeBanner(index),
    leftOut(index),
    h(
      "div.lanes",
      index.lanes.map((lane, i) => laneCard(lane, nights[i])),
    ),
    filterBar(results.map((result) => result.series)),
    overBudget(matching(nights.flatMap((night) => night.gate?.overBudget ?? []))),
    recent.length > 0 &&
      verdicts(
        comparisons,
        recent.reduce((sum, check) => sum + check.unchanged, 0),
        8,
      ),
    climbed.length > 0 &&
      card("What fails only against the baseline", comparisonTable(climbed, [...comparisons, ...climbed], 8)),
    undecidedCard([...comparisons, ...sinceBaseline], 8),
    failing(shown.filter(isFailing)),
    card("At a glance", shown.length ? glance(shown, comparisons) : noMatch()),
  ];
}

/** What the baselines hold against a night, besides what the night before does. */
function beyond(recent, ofBaselines) {
  const known = new Map(recent.map((each) => [each.series, each]));
  return ofBaselines
    .filter((each) => ["gates", "undecided"].some((flag) => each[flag] && !known.get(each.series)?.[flag]))
    .map((each) => ({ ...each, againstBaseline: true }));
}

const OUTCOME_MEANINGS = {
  pass: "In the last nightly job, every figure that gates was judged, and none regressed.",
  fail: "The last nightly job failed.",
  undecided: "In the last nightly job nothing failed, but a figure that gates could not be judged.",
};

const laneName = (lane) => lane || "without a label";

function outcomeBanner({ outcome, jobLanes, absentLanes, lanes }) {
  const others = lanes.filter((lane) => lane.outcome && ![...jobLanes, ...absentLanes].includes(lane.run.lane));
  return h(
    `div.outcome.${outcome}`,
    { "data-outcome": outcome },
    h("strong", outcome),
    h(
      "div",
      jobLanes.length + absentLanes.length
        ? OUTCOME_MEANINGS[outcome]
        : ["There is no night yet. ", h("code", "swiftmark nightly"), " measures and judges one."],
      absentLanes.map((lane) =>
        h("div", `The shards of the lane ${laneName(lane)} did not arrive, or could not be joined.`),
      ),
      others.map((lane) =>
        h(
          "div",
          `The lane ${laneName(lane.run.lane)} was not in that job. Its night of ${day(lane.run.time)}: `,
          pill(lane.outcome),
        ),
      ),
    ),
  );
}

function overBudget(breaches) {
  const rows = breaches.map(({ series, score, limit }) => ({
    series,
    unit: series.unit,
    base: limit,
    candidate: score,
  }));
  const row = figureRow(rows);
  return (
    rows.length > 0 &&
    card(
      "Over budget",
      h(
        "div.comparisons.budgets",
        table(
          [...figureHeadings(["Budget", "Measured", "Excess"]), ""],
          rows,
          (each) =>
            h(
              "tr",
              row(each),
              h("td.number.fail", h("b", difference(each.base, each.candidate, each.unit))),
              h("td", pill("fail", "over budget")),
            ),
          8,
        ),
      ),
    )
  );
}

const leftOut = ({ leftOut: reasons }) =>
  reasons.length > 0 &&
  notice(
    h(
      "details",
      h("summary", `${counted(reasons.length, "file")} left out`),
      h(
        "ul",
        reasons.map((reason) => h("li", reason)),
      ),
    ),
  );

/** The base's compiler under that selector, if it was another. */
function replaced({ run, base }, selector) {
  const [before, now] = [base && compilerOf(base, selector), compilerOf(run, selector)];
  return before && now && before.fingerprint !== now.fingerprint ? before : null;
}

function laneCard(lane, { gate, checks }) {
  const { run, base, interrupted } = lane;
  const moved = (before, now) => [before && `${before} → `, now];
  const fact = (name, ...value) => h("div", h("dt", name), h("dd", value));
  const [ofNights, ofToolchains] = [checks.filter((check) => check.against), checks.filter((check) => !check.against)];
  const link = (check) => h("a", { href: route.toCheck(run, check) }, check.title);
  return h(
    "section.card.lane",
    h(
      "h2",
      run.lane || (gate ? "Latest night" : "Latest run"),
      gate ? pill(gate.outcome) : pill("tag", run.complete ? "no night, so not judged" : "incomplete, so not judged"),
      gate && !ofNights.length && pill("tag", "no earlier night to compare with"),
      gate && !gate.stored && pill("tag", "judged when the site was built"),
    ),
    h(
      "dl",
      fact("Run", minute(run.time), base && `, after ${minute(base.time)}`),
      run.toolchains.map((compiler) => {
        const before = replaced(lane, compiler.selector);
        return fact(
          compiler.selector,
          h(
            "span",
            { title: compiler.version },
            "Swift ",
            moved(before && shortVersion(before), shortVersion(compiler)),
          ),
          before && pill("tag", "changed"),
        );
      }),
      run.commit && fact("Commit", h("code", moved(commitOf(base) !== commitOf(run) && commitOf(base), commitOf(run)))),
      fact(
        "Machine",
        run.machines.map((machine) => h("div", machine)),
      ),
    ),
    h(
      "ul.grounds",
      gate?.faults.map((fault) => h("li", pill("fail"), fault)),
      gate?.overBudget.length > 0 && h("li", pill("fail"), `${counted(gate.overBudget.length, "figure")} over budget.`),
      ofNights.map((check) => h("li", pill(check.outcome), link(check), decideWith(check, gate.outcome))),
      gate?.notes.map((note) => h("li.quiet", note)),
      ofToolchains.map((check) => h("li", pill("tag", "toolchains"), link(check))),
    ),
    interrupted && notice(`The run of ${minute(interrupted.time)} is incomplete, so it is not judged.`),
  );
}

/** One failed build fails every metric, and is said once. */
function failing(results) {
  if (!results.length) return quietCard("Failing", "Nothing is failing.");
  const groups = [
    ...grouped(results, ({ series, reason }) =>
      JSON.stringify([series.benchmark, series.lane, series.toolchain, reason]),
    ).values(),
  ];
  return card(
    "Failing",
    h(
      "div.failing",
      table(
        ["Benchmark", "Where", "Since", "Why"],
        groups,
        (group) => {
          const [{ series, status, reason }] = group;
          const all = (part) => distinct(group.map((each) => each.series[part])).join(", ");
          const began = Math.min(...group.map((each) => each.since ?? Infinity));
          return h(
            "tr",
            h("td", h("a", { href: route.toHistory(series) }, series.benchmark), sub(all("metric"))),
            h("td", all("target"), sub(dotted(series.lane, series.toolchain))),
            h("td.date", Number.isFinite(began) ? day(began) : "–"),
            h("td", pill("regressed", status), message(reason)),
          );
        },
        8,
      ),
    ),
  );
}

const wasTried = (result) => result.status !== "unsupported";

function glance(results, comparisons) {
  const metrics = distinct(preferring(results, wasTried).map((result) => result.series.metric));
  const metric = [route.get("glance"), "size", metrics[0]].find((each) => metrics.includes(each));
  const shown = results.filter((result) => result.series.metric === metric);
  const series = shown.map((result) => result.series);
  const [place, lane, variant] = [
    placeNamer(series),
    namer(series, ["lane"]),
    namer(series, ["toolchain", "optimization", "flags", "args"]),
  ];
  const column = (result) => JSON.stringify([lane(result.series), place(result.series)]);
  const columns = preferring([...grouped(shown, column)], ([, own]) => own.some(wasTried)).sort(([a], [b]) =>
    byName(a, b),
  );
  const rows = [...grouped(shown, (result) => JSON.stringify([result.series.benchmark, variant(result.series)]))].sort(
    ([a], [b]) => byName(a, b),
  );
  const judged = new Map(comparisons.map((each) => [each.series, each]));
  const headings = columns.map(([, [first]]) => h("th.number", place(first.series), sub(lane(first.series))));
  return [
    tabs("glance", metrics, metric),
    h(
      "div.matrix",
      table(["Benchmark", ...headings], rows, ([, row]) => {
        const [{ series: first }] = row;
        const cells = grouped(row, column);
        return h(
          "tr",
          h(
            "th",
            { scope: "row" },
            h("a", { href: route.toHistory({ benchmark: first.benchmark, metric }) }, first.benchmark),
            " ",
            sub(variant(first)),
          ),
          columns.map(([name]) => (cells.has(name) ? glanceCell(cells.get(name)[0], judged) : h("td"))),
        );
      }),
    ),
  ];
}

function glanceCell(result, judged) {
  const { series, score, status, reason, inDoubt } = result;
  const title = inDoubt ? "The scan cannot tell whether more has leaked." : reason;
  const link = (...content) => h("a", { href: route.toHistory(series), title }, content);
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

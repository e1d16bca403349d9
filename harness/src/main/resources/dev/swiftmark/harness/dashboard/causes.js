"use strict";
// Why a night did not pass: an entry for each cause, with the way to its commits, its lines and its commands.

const FINDINGS = ["rows", "failures", "breaches"];
const findingsOf = (cause) => FINDINGS.flatMap((part) => cause[part]);

/** In the order in which they are listed. Each has its tone, its label, and what is said of its subject. */
const CAUSE_KINDS = new Map([
  ["failing", ["fail", "failing", "did not build or run"]],
  ["source", ["fail", "regressed", "regressed after a change of source"]],
  ["compiler", ["fail", "regressed", "regressed with another compiler"]],
  ["unexplained", ["fail", "regressed", "regressed, with the same source and compiler"]],
  ["missing", ["fail", "missing", "had results that are gone"]],
  ["budget", ["fail", "over budget", "went over budget"]],
  ["undecided", ["undecided", "undecided", "could not be judged"]],
]);

const ACCOUNT_HEADINGS = { line: "Line", function: "Function", symbol: "Symbol" };

/** Lanes that share a cause share its entry. */
function causeList(index, all, narrow, openAtFirst = 2) {
  const kinds = [...CAUSE_KINDS.keys()];
  const joined = (alike, parts) => Object.fromEntries(parts.map((part) => [part, alike.flatMap((each) => each[part])]));
  const causes = [...grouped(all, (cause) => cause.key).values()]
    .map((alike) => ({
      ...alike[0],
      subject: findingsOf(alike[0])[0].series,
      ...joined(alike, [...FINDINGS, "accounts"]),
    }))
    .sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind));
  const shown = causes
    .map((cause) => ({ ...cause, ...Object.fromEntries(FINDINGS.map((part) => [part, narrow(cause[part])])) }))
    .filter((cause) => findingsOf(cause).length);
  const results = (some) => distinct(some.flatMap(findingsOf).map((each) => each.series)).length;
  return h(
    "section.causes",
    list(
      "causes",
      shown,
      (cause, place) =>
        causeCard(index, cause, place === 0 ? openAtFirst > 0 : place < openAtFirst && cause.kind !== "undecided"),
      12,
    ),
    hiddenNote(results(causes) - results(shown), "failing or undecided result"),
  );
}

function causeCard(index, cause, open) {
  const [tone, label, predicate] = CAUSE_KINDS.get(cause.kind);
  const series = distinct(findingsOf(cause).map((each) => each.series));
  const all = (part) => distinct(series.map((each) => each[part]));
  const key = `cause ${cause.key}`;
  const [lead] = cause.rows;
  const summary = [
    pill(tone, label),
    cause.kind !== "budget" && cause.breaches.length > 0 && pill("fail", "over budget"),
    h("b.says", `${some(all("program"), "program")} ${predicate}`),
    label === "regressed" &&
      lead &&
      h("span.lead.regressed", `${lead.series.metric} `, h("b", change(lead.base, lead.candidate, lead.unit))),
    h(
      "span.quiet",
      dotted(
        (label !== "regressed" || all("metric").length > 1) && some(all("metric"), "metric", 1),
        some(all("target"), "target", 1),
      ),
    ),
  ];
  const content = () => [
    spanFacts(index, cause),
    cause.failures.length > 0 && failureTable(index, key, cause.failures),
    cause.rows.length > 0 && comparisonTable(key, programsInTurn(cause.rows), index.settings, 3),
    cause.breaches.length > 0 && budgetTable(index, key, cause.breaches),
    label === "regressed" &&
      accounts(
        key,
        cause.accounts.filter((each) => series.includes(each.series)),
      ),
    cause.commands.length > 0 && [
      h("h3", cause.kind === "undecided" ? "To decide it" : `To reproduce it with ${cause.subject.benchmark}`),
      cause.commands.map(command),
    ],
  ];
  return folded(`.card.cause.${cause.kind}-cause`, key, summary, content, open);
}

/** The worst row of each program comes before the second of any. */
function programsInTurn(rows) {
  const ranked = [...grouped(rows, (row) => row.series.program).values()].flatMap((own) =>
    own.map((row, rank) => [rank, row]),
  );
  return ranked.sort(([a], [b]) => a - b).map(([, row]) => row);
}

/** Failures that began on different nights have their dates in their rows, and no one range. */
function spanFacts(index, { kind, from, to, toolchains, failures }) {
  if (["budget", "undecided"].includes(kind) || failures.some((each) => each.since !== to)) return null;
  const when = from
    ? h(
        "a",
        { href: route.to("compare", { base: from.id, candidate: to.id }) },
        `${minute(from.time)} and ${minute(to.time)}`,
      )
    : null;
  return h("dl", when && fact("Between the runs of", when), changeFacts(index, from, to, toolchains));
}

/** One failed build fails every metric, and is said once. */
function failureTable(index, key, failures) {
  const alike = grouped(failures, ({ series, reason, since }) =>
    JSON.stringify([series.benchmark, series.lane, series.toolchain, series.optimization, since.id, reason]),
  );
  const differ = distinct(failures.map((each) => each.since)).length > 1;
  const nightBefore = ({ lane, number }) =>
    index.runs.findLast((run) => run.night && run.lane === lane && run.number < number);
  const row = (group) => {
    const [{ series, status, reason, since }] = group;
    const all = (part) => distinct(group.map((each) => each.series[part]));
    const { benchmark, metric, lane, toolchain, optimization } = series;
    return h(
      "tr",
      h(
        "td.name",
        h("a", { href: route.toHistory({ benchmark, metric, lane }) }, benchmark),
        sub(some(all("metric"), "metric", 3)),
      ),
      h("td.place", all("target").join(", "), sub(dotted(lane, toolchain, `-${optimization}`))),
      h("td.date", day(since.time), differ && sub(commitsBetween(index, nightBefore(since), since))),
      h("td.wide", pill("regressed", status), message(reason, series.number)),
    );
  };
  return h(
    "div.failing",
    table(`${key} failures`, ["Benchmark", "Where", "Since", "Why"], [...alike.values()], row, 5),
  );
}

function budgetTable(index, key, breaches) {
  const rows = breaches.map(({ series, score, limit }) => ({
    series,
    unit: series.unit,
    base: limit,
    candidate: score,
  }));
  const cells = figureRow(index.settings);
  const row = (each) =>
    h(
      "tr",
      cells(each),
      h("td.number.fail", h("b", difference(each.base, each.candidate, each.unit))),
      h("td.wide", pill("fail", "over budget")),
    );
  return h(
    "div.comparisons.budgets",
    table(`${key} budgets`, [...figureHeadings(["Budget", "Measured", "Excess"]), ""], rows, row, 3),
  );
}

/** Targets seldom differ in the lines at fault, so each benchmark and metric has one account. */
function accounts(key, all) {
  const found = grouped(
    all.filter((each) => each.rows.length),
    ({ series }) => JSON.stringify([series.benchmark, series.metric]),
  );
  const reasons = distinct(all.filter((each) => !found.size && each.reason).map((each) => each.reason));
  const one = ([name, [account]], place) => {
    const { benchmark, metric, target } = account.series;
    return folded(
      ".account",
      key + name,
      `${metric} of ${benchmark}, on ${target}`,
      () => accountTables(account),
      place === 0,
    );
  };
  return [
    h("h3", "What accounts for it"),
    list(`${key} accounts`, [...found], one, 3),
    reasons.map((reason) => message(reason, key)),
    !all.length &&
      nothing("The night stored no lines or symbols for this. ", h("code", "compare --explain"), " finds them."),
  ];
}

const accountTables = ({ series, rows }) =>
  [...grouped(rows, (row) => row.kind)].map(([kind, own]) =>
    table(`account ${series.number}`, [ACCOUNT_HEADINGS[kind], h("th.number", "Change")], own, (row) =>
      h(
        "tr",
        h("td.name", h("code", row.name), row.source && h("code.source", row.source)),
        h(`td.number.${row.change > 0 ? "regressed" : "improved"}`, h("b", difference(0, row.change, series.unit))),
      ),
    ),
  );

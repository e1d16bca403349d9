"use strict";
// Any two runs, or two toolchains of them. A pair has verdicts only if the build or the nightly job judged it.

const COMPARE_FILTERS = ["target", "optimization", "metric"];

async function compareView(index) {
  const runs = await load("runs");
  const usual = await usualSides(index, runs);
  const sides = ["base", "candidate"].map((name, i) => side(name, runs, usual[i]));
  const [base, candidate] = sides;
  const [results, { checks }] = await Promise.all([
    Promise.all(sides.map((each) => (each.run ? loadResults(index, each.run) : []))),
    candidate.run ? loadVerdicts(index, candidate.run) : { checks: [] },
  ]);
  const check = checks.find(
    (each) =>
      each.base === base.id && each.baseToolchain === base.toolchain && each.candidateToolchain === candidate.toolchain,
  );
  const top = [
    title(
      "Compare",
      "Any two runs or toolchains. A night has verdicts against the one before, against its baseline, and between its toolchains.",
    ),
    h(
      "div.sides",
      sides.map((each, i) => sideCard(each, sides, runs, results[i])),
    ),
    checks.length > 0 &&
      h(
        "div.tabs",
        checks.map((each) =>
          h("a", { href: route.toCheck(candidate.run, each), "aria-current": each === check }, each.title),
        ),
      ),
  ];
  const narrowed = sides.map(({ toolchain }, i) =>
    results[i].filter((result) => !toolchain || result.series.toolchain === toolchain),
  );
  const objection = !check && objectionTo(base, candidate, narrowed);
  if (objection) return [top, notice(objection)];

  const pairs = paired(...narrowed);
  const bySeries = new Map(pairs.map((pair) => [pair.series, pair]));
  const comparisons = (check?.comparisons ?? []).map((each) => ({ ...bySeries.get(each.series), ...each }));
  const matches = matcher(COMPARE_FILTERS);
  const matching = (items) => items.filter((each) => matches(each.series));
  return [
    top,
    sides.map(
      ({ name, run }) => run?.complete === false && notice(`The ${name} is incomplete, so it may lack results.`),
    ),
    check ? checkCard(check) : notJudged(base, candidate),
    filterBar(
      [...pairs, ...comparisons].map((each) => each.series),
      COMPARE_FILTERS,
    ),
    check && [verdicts(matching(comparisons), check.unchanged), undecidedCard(matching(comparisons))],
    base.run &&
      card("Plain ratios", matching(pairs).length ? ratioTable(matching(pairs), check ? 10 : 100) : noMatch()),
  ];
}

/** The first check of a lane's latest night, or else the last two runs. */
async function usualSides(index, runs) {
  const { run } = index.lanes.find((lane) => lane.base) ?? index.lanes[0];
  const [check] = (await loadVerdicts(index, run)).checks;
  if (check)
    return [
      { id: check.base, toolchain: check.baseToolchain },
      { id: run.id, toolchain: check.candidateToolchain },
    ];
  return [runs.at(-2) ?? run, runs.at(-1)].map(({ id }) => ({ id, toolchain: "" }));
}

function side(name, runs, usual) {
  const id = route.get(name) || usual.id;
  const toolchain = route.get(`${name}Toolchain`) || (route.get(name) ? "" : usual.toolchain);
  return { name, id, toolchain, run: runs.find((run) => run.id === id) };
}

function sideCard({ name, id, toolchain, run }, sides, runs, results) {
  // A choice pins both sides, so that the link means the same tomorrow.
  const pinning = (changed) => () =>
    Object.fromEntries(
      sides
        .flatMap((each) => [
          [each.name, each.id],
          [`${each.name}Toolchain`, each.toolchain],
        ])
        .filter(([key]) => key !== changed),
    );
  const options = runs
    .map((each) => [each.id, dotted(minute(each.time), each.lane, commitOf(each), !each.complete && "incomplete")])
    .reverse();
  const toolchains = distinct([...results.map((result) => result.series.toolchain), toolchain])
    .filter(Boolean)
    .map((selector) => {
      const compiler = run && compilerOf(run, selector);
      return [selector, dotted(selector, compiler && shortVersion(compiler))];
    });
  return card(
    name === "base" ? "Base" : "Candidate",
    h(
      "div.filters",
      select("Run", name, run ? options : [[id, id], ...options], id, pinning(name)),
      select("Toolchain", `${name}Toolchain`, [["", "All"], ...toolchains], toolchain, pinning(`${name}Toolchain`)),
    ),
  );
}

function objectionTo(base, candidate, results) {
  const unknown = [base, candidate].find((each) => !each.run);
  if (unknown) return `This site has no run ${unknown.id}. Choose another.`;
  if (base.id === candidate.id && base.toolchain === candidate.toolchain)
    return "A comparison needs two runs, or two toolchains of one.";
  return results.some((each) => !each.length) ? "One side has no results. Choose another run or toolchain." : null;
}

const checkCard = (check) =>
  h(
    "section.card.check",
    h("h2", check.title, pill(check.outcome)),
    nothing(
      check.against
        ? "Only these figures count here. A night also fails by its budgets, its failing cells and its other checks."
        : "This has no part in a night's outcome.",
    ),
    decideWith(check),
  );

const quoted = (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function notJudged(base, candidate) {
  const sides = [base, candidate];
  const chosen = distinct(sides.map((each) => each.toolchain).filter(Boolean));
  // The command cannot take another toolchain from each of two files, so it measures those anew.
  const anew = chosen.length > 1 && sides.some((each) => each.run.toolchains.length > 1);
  const words = anew
    ? sides.map(({ run, toolchain }) => `toolchain=${compilerOf(run, toolchain)?.exactSelector ?? toolchain}`)
    : [...sides.map((each) => each.run.file), ...(chosen.length === 1 ? ["--toolchain", chosen[0]] : [])];
  const how = anew
    ? "This command measures the two toolchains again, and judges them:"
    : base.run.complete
      ? "This command judges them:"
      : null;
  return h(
    "div.notice.unjudged",
    "These ratios are not judged, so any of them may be noise. ",
    how
      ? [how, h("pre", ["swiftmark", "compare", ...words].map(quoted).join(" "))]
      : "Only a complete run can be judged against.",
  );
}

/** Each series with its figures on the two sides. Two sides of one toolchain each are a comparison of those toolchains. */
function paired(base, candidate) {
  const oneEach = [base, candidate].every(
    (results) => distinct(results.map((result) => result.series.toolchain)).length === 1,
  );
  const key = ({ series: { benchmark, metric, toolchain, target, runner, level, flags, args, unit } }) =>
    JSON.stringify([benchmark, metric, oneEach || toolchain, target, runner, level, flags, args, unit]);
  const [bases, candidates] = [base, candidate].map(
    (results) => new Map(results.map((result) => [key(result), result])),
  );
  return distinct([...candidates.keys(), ...bases.keys()])
    .map((name) => {
      const [before, after] = [bases.get(name), candidates.get(name)];
      const { series } = after ?? before;
      return { series, unit: series.unit, before, after, base: before?.score, candidate: after?.score };
    })
    .filter((pair) => pair.base != null || pair.candidate != null);
}

function ratioTable(pairs, atFirst) {
  const row = figureRow(pairs);
  return h(
    "div.comparisons.ratios",
    table(
      [...figureHeadings(), ""],
      pairs.sort(byMagnitude),
      (pair) =>
        h(
          "tr",
          row(pair),
          h("td.number", hasBoth(pair) && change(pair.base, pair.candidate, pair.unit)),
          h(
            "td",
            [pair.before, pair.after].map((result) => result?.reason && message(`${result.status}: ${result.reason}`)),
            sub(sectionChanges(pair)),
          ),
        ),
      atFirst,
    ),
  );
}

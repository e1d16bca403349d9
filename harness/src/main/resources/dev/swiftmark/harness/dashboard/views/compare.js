"use strict";
// Any two runs, or two toolchains of them. A pair has verdicts only if the build or the nightly job judged it.

const COMPARE_FILTERS = ["group", "target", "optimization", "metric"];

async function compareView(index) {
  const usual = await usualSides(index);
  const sides = ["base", "candidate"].map((name, i) => side(name, index.runs, usual[i]));
  const [base, candidate] = sides;
  // The latest night moves on, so the address names both runs before anyone can copy it.
  if (route.view === "compare" && base.id + base.toolchain !== candidate.id + candidate.toolchain)
    route.replace(pinned(sides));
  const [results, night] = await Promise.all([
    Promise.all(sides.map((each) => (each.run ? loadResults(index, each.run) : []))),
    candidate.run ? loadVerdicts(index, candidate.run) : { checks: [] },
  ]);
  const toolchains = comparedToolchains(sides);
  const check = night.checks.find(
    (each) =>
      each.base === base.id &&
      (each.against
        ? toolchains[0] === toolchains[1]
        : each.baseToolchain === toolchains[0] && each.candidateToolchain === toolchains[1]),
  );
  const top = [
    title(
      "Compare",
      "Any two runs or toolchains. A night has verdicts against the one before, against its baseline, and between its toolchains.",
    ),
    h(
      "div.sides",
      sides.map((each, i) => sideCard(index, each, sides, results[i])),
    ),
    night.checks.length > 0 &&
      h(
        "div.tabs",
        night.checks.map((each) =>
          h("a", { href: route.toCheck(candidate.run, each), "aria-current": each === check }, each.title),
        ),
      ),
  ];
  const ofToolchain = (items, toolchain) => items.filter((each) => !toolchain || each.series.toolchain === toolchain);
  const narrowed = results.map((own, i) => ofToolchain(own, toolchains[i]));
  const objection = !check && objectionTo(sides, toolchains, narrowed);
  if (objection) return [top, notice(objection)];

  const pairs = paired(...narrowed);
  const bySeries = new Map(pairs.map((pair) => [pair.series, pair]));
  const filtered = narrower(COMPARE_FILTERS);
  const narrow = (items) => filtered(check?.against ? ofToolchain(items, toolchains[1]) : items);
  const judged = new Set(check?.comparisons);
  const comparisons = [...judged].map((each) => ({ ...bySeries.get(each.series), ...each }));
  const causes = (night.causes ?? [])
    .map((cause) => ({ ...cause, rows: cause.rows.filter((row) => judged.has(row)), failures: [], breaches: [] }))
    .filter((cause) => cause.rows.length);
  const open = narrow(comparisons.filter((each) => each.undecided));
  return [
    top,
    sides.map(
      ({ name, run }) => run?.complete === false && notice(`The ${name} is incomplete, so it may lack results.`),
    ),
    sides.map(
      ({ name, toolchain }, i) =>
        toolchain !== toolchains[i] &&
        notice(`The other side has only ${toolchains[i]}, so the ${name}'s other toolchains are left out.`),
    ),
    check ? checkCard(check, night.gate) : notJudged(sides.map((each, i) => ({ ...each, toolchain: toolchains[i] }))),
    base.run && differences(index, sides, toolchains),
    filterBar(
      [...pairs, ...comparisons].map((each) => each.series),
      COMPARE_FILTERS,
    ),
    check && [
      causeList(
        index,
        causes.filter((cause) => cause.kind !== "undecided"),
        narrow,
        0,
      ),
      verdicts(index, comparisons, narrow, check.unchanged),
      open.length > 0 && card("What is undecided", comparisonTable("undecided", open, index.settings, 10)),
      remarksCard(index, comparisons, narrow),
    ],
    base.run && ratioCards(filtered(pairs), check ? 10 : 50),
  ];
}

/** The first check of the newest night that has one, or else the last two runs. */
async function usualSides(index) {
  if (route.get("base") && route.get("candidate")) return [];
  const newestFirst = index.lanes.toSorted((a, b) => b.run.time - a.run.time);
  const run =
    index.runs.find((each) => each.id === route.get("candidate")) ??
    (newestFirst.find((lane) => lane.base) ?? newestFirst[0]).run;
  const [check] = (await loadVerdicts(index, run)).checks;
  if (check)
    return [
      { id: check.base, toolchain: check.baseToolchain },
      { id: run.id, toolchain: check.candidateToolchain },
    ];
  const [before, after] = run.number > 0 ? [index.runs[run.number - 1], run] : [run, index.runs[1] ?? run];
  return [before, after].map(({ id }) => ({ id, toolchain: "" }));
}

function side(name, runs, usual) {
  const id = route.get(name) || usual.id;
  const toolchain = route.get(`${name}Toolchain`) || (route.get(name) ? "" : usual.toolchain);
  return { name, id, toolchain, run: runs.find((run) => run.id === id) };
}

const pinned = (sides) =>
  Object.fromEntries(
    sides.flatMap((each) => [
      [each.name, each.id],
      [`${each.name}Toolchain`, each.toolchain],
    ]),
  );

/** A toolchain that is chosen for one side holds for the other too, if that has it among several. */
const comparedToolchains = (sides) =>
  sides.map(({ run, toolchain }, i) => {
    const other = sides[1 - i];
    const follows = run && run !== other.run && run.toolchains.length > 1 && compilerOf(run, other.toolchain);
    return toolchain || (follows ? other.toolchain : "");
  });

function sideCard(index, { name, id, toolchain, run }, sides, results) {
  const others = (changed) => () =>
    Object.fromEntries(Object.entries(pinned(sides)).filter(([key]) => key !== changed));
  const options = runOptions(index);
  const toolchains = distinct([...results.map((result) => result.series.toolchain), toolchain])
    .filter(Boolean)
    .map((selector) => [selector, dotted(selector, run && compilerOf(run, selector)?.label)]);
  return card(
    name === "base" ? "Base" : "Candidate",
    h(
      "div.filters",
      select("Run", name, run ? options : [[id, id], ...options], id, others(name)),
      select("Toolchain", `${name}Toolchain`, [["", "All"], ...toolchains], toolchain, others(`${name}Toolchain`)),
    ),
  );
}

function objectionTo(sides, toolchains, results) {
  const unknown = sides.find((each) => !each.run);
  if (unknown) return `This site has no run ${unknown.id}. Choose another.`;
  if (sides[0].id === sides[1].id && toolchains[0] === toolchains[1])
    return "A comparison needs two runs, or two toolchains of one.";
  const open = sides.find(({ run }, i) => !toolchains[i] && toolchains[1 - i] && run.toolchains.length > 1);
  if (open)
    return `The ${open.name} has several toolchains, and the other side has one. Choose one for the ${open.name} too.`;
  return results.some((each) => !each.length) ? "One side has no results. Choose another run or toolchain." : null;
}

/** Two toolchains have no part in an outcome, so they get no red or green that the overview would contradict. */
const checkCard = (check, gate) =>
  h(
    "section.card.check",
    h("h2", check.title, check.against && pill(check.outcome)),
    !check.against
      ? nothing("Toolchains are judged against each other, but that has no part in a night's outcome.")
      : gate && gate.outcome !== check.outcome
        ? notice(
            `The night as a whole is "${gate.outcome}", for reasons that `,
            h("a", { href: route.to("overview", { run: route.get("candidate") }) }, "its overview"),
            " lists.",
          )
        : null,
    check.decideWith && [h("h3", "To decide what is undecided"), command(check.decideWith)],
    check.commands.length > 0 && [h("h3", "To explain the largest regression"), check.commands.map(command)],
  );

/** What else differs between the sides than their figures. */
function differences(index, [{ run: from }, { run: to }], toolchains) {
  const [before, after] = [from, to].map((run, i) =>
    toolchains[i] ? compilerOf(run, toolchains[i]) : run.toolchains[0],
  );
  const chosen = toolchains.some(Boolean);
  const compilers = chosen && compilersBetween(index, before, after);
  const machines = [from, to].map((run) => run.machines.join("; "));
  const facts = [
    changeFacts(index, from, to, chosen ? [] : to.toolchains.map((each) => each.selector)),
    compilers && fact("Compiler", compilers),
    machines[0] !== machines[1] && fact("Machine", machines.join(" → ")),
  ]
    .flat(Infinity)
    .filter(Boolean);
  return facts.length > 0 && h("section.card.differences", h("h2", "What differs"), h("dl", facts));
}

const quoted = (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function notJudged(sides) {
  const chosen = distinct(sides.map((each) => each.toolchain).filter(Boolean));
  // The command cannot take another toolchain from each of two files, so it measures those anew.
  const anew = chosen.length > 1 && sides.some((each) => each.run.toolchains.length > 1);
  const given = anew
    ? sides.map(({ run, toolchain }) => `toolchain=${compilerOf(run, toolchain)?.exactSelector ?? toolchain}`)
    : [...sides.map((each) => each.run.file), ...(chosen.length === 1 ? ["--toolchain", chosen[0]] : [])];
  const how = anew
    ? "This command measures the two toolchains again, and judges them:"
    : sides[0].run.complete
      ? "This command judges them:"
      : null;
  return h(
    "div.notice.unjudged",
    "These ratios are not judged, so any of them may be noise. ",
    how
      ? [how, command(["swiftmark", "compare", ...given].map(quoted).join(" "))]
      : "Only a complete run can be judged against.",
  );
}

/** Each series with its figures on the two sides. Two sides of one toolchain each are a comparison of those toolchains. */
function paired(base, candidate) {
  const settings = [base, candidate].map((results) => distinct(results.map((result) => result.series.setting)));
  const oneEach = settings.every((own) => distinct(own.map((each) => each.toolchain)).length === 1);
  const keys = new Map(
    settings.flat().map((each) => [each, lineKey({ ...each, lane: "", toolchain: oneEach || each.toolchain })]),
  );
  const key = ({ series }) => `${series.benchmark}\n${series.metric}\n${series.unit}\n${keys.get(series.setting)}`;
  const bases = new Map(base.map((result) => [key(result), result]));
  const pair = (before, after) => {
    const { series, status, reason } = after ?? before;
    return {
      series,
      unit: series.unit,
      before,
      after,
      base: before?.score,
      candidate: after?.score,
      inDoubt: after?.inDoubt,
      status,
      reason,
    };
  };
  const pairs = candidate.map((after) => {
    const name = key(after);
    const before = bases.get(name);
    bases.delete(name);
    return pair(before, after);
  });
  return [...pairs, ...[...bases.values()].map((before) => pair(before))].filter(
    (each) => each.base != null || each.candidate != null,
  );
}

function ratioCards(pairs, atFirst) {
  const [both, alone] = [pairs.filter(hasBoth), pairs.filter((pair) => !hasBoth(pair))];
  const ordered = both
    .map((pair) => [magnitude(pair), pair])
    .sort(([a], [b]) => b - a)
    .map(([, pair]) => pair);
  return [
    card(
      "Plain ratios of the candidate to the base",
      both.length
        ? ratioTable("ratios", ordered, atFirst)
        : pairs.length
          ? nothing("No result has a figure on both sides.")
          : noMatch(),
    ),
    alone.length > 0 &&
      folded(".card", "one side", h("b", `${counted(alone.length, "result")} with a figure on one side only`), () =>
        ratioTable("alone", alone, 20),
      ),
  ];
}

function ratioTable(key, pairs, atFirst) {
  const cells = figureRow(pairs.map((pair) => pair.series));
  const why = (name, result, { series }) =>
    result
      ? result.reason && message(`The ${name}: ${result.status}. ${result.reason}`, series.number)
      : sub(`The ${name} did not measure it.`);
  const row = (pair) =>
    h(
      "tr",
      cells(pair),
      h("td.number", hasBoth(pair) && change(pair.base, pair.candidate, pair.unit)),
      h("td.wide", why("base", pair.before, pair), why("candidate", pair.after, pair), sub(sectionChanges(pair))),
    );
  return h(
    "div.comparisons.ratios",
    table(key, [...figureHeadings(["Base", "Candidate", "Change"]), ""], pairs, row, atFirst),
  );
}

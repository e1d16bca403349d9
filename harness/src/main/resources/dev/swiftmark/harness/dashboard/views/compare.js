"use strict";
// Any two runs, or two toolchains of them.

const COMPARE_FILTERS = ["target", "optimization", "metric"];

async function compareView(index) {
  const runs = await load("runs");
  const [usualBase, usualCandidate] = usualSides(index);
  const sides = [side("base", runs, usualBase), side("candidate", runs, usualCandidate)];
  const [base, candidate] = sides;
  const results = await Promise.all(sides.map((each) => (each.run ? loadResults(index, each.run) : [])));
  const top = [
    title("Compare", "Any two runs or toolchains, with the verdicts of ", h("code", "swiftmark compare"), "."),
    h("div.sides", sides.map((each, i) => sideCard(each, sides, runs, results[i]))),
  ];
  const narrowed = sides.map(({ toolchain }, i) => results[i].filter((result) => !toolchain || result.series.toolchain === toolchain));
  const objection = objectionTo(base, candidate, narrowed);
  if (objection) return [top, notice(objection)];

  const comparisons = judge(...narrowed, index.judge);
  const matches = matcher(COMPARE_FILTERS);
  return [
    top,
    !candidate.run.complete && notice("The candidate is incomplete, so it may lack results."),
    filterBar(comparisons.map((each) => each.series), COMPARE_FILTERS, h("span.gate", gatePill(comparisons))),
    verdicts(comparisons.filter((each) => matches(each.series))),
  ];
}

/** Last night, or with one run its first two toolchains. */
function usualSides(index) {
  const { run, base } = index.lanes.find((lane) => lane.base) ?? index.lanes[0];
  return base ? [{ id: base.id }, { id: run.id }] : [0, 1].map((i) => ({ id: run.id, toolchain: run.toolchains[i]?.selector }));
}

function side(name, runs, usual) {
  const id = route.get(name) || usual.id;
  const toolchain = route.get(`${name}Toolchain`) || (route.get(name) ? "" : usual.toolchain ?? "");
  return { name, id, toolchain, run: runs.find((run) => run.id === id) };
}

function sideCard({ name, id, toolchain, run }, sides, runs, results) {
  // A choice pins both sides, so that the link means the same tomorrow.
  const pinning = (changed) => () => Object.fromEntries(sides
    .flatMap((each) => [[each.name, each.id], [`${each.name}Toolchain`, each.toolchain]]).filter(([key]) => key !== changed));
  const options = runs.map((each) => [each.id, dotted(minute(each.time), each.lane, each.commit?.slice(0, 8), !each.complete && "incomplete")]).reverse();
  const toolchains = distinct([...results.map((result) => result.series.toolchain), toolchain]).filter(Boolean).map((selector) => {
    const compiler = run && compilerOf(run, selector);
    return [selector, dotted(selector, compiler && shortVersion(compiler))];
  });
  return card(name === "base" ? "Base" : "Candidate", h("div.filters",
    select("Run", name, run ? options : [[id, id], ...options], id, pinning(name)),
    select("Toolchain", `${name}Toolchain`, [["", "All"], ...toolchains], toolchain, pinning(`${name}Toolchain`))));
}

function objectionTo(base, candidate, results) {
  const unknown = [base, candidate].find((each) => !each.run);
  if (unknown) return `This site has no run ${unknown.id}. Choose another.`;
  if (!base.run.complete) return "The base is incomplete, and is unfit as a baseline. Choose a complete run.";
  if (results.some((each) => !each.length)) return "One side has no results. Choose another run or toolchain.";
  // The drift of a base is worked out from the runs before it, which must not hold the change in question.
  if (base.run.number > candidate.run.number) {
    const swapped = route.with({ base: candidate.id, candidate: base.id, baseToolchain: candidate.toolchain, candidateToolchain: base.toolchain });
    return ["The base must not be the later run. ", h("a", { href: swapped }, "Swap the sides")];
  }
  return null;
}

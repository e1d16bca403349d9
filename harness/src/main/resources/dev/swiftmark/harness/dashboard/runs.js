"use strict";
// Which runs a view shows, how old they are, and what differs between two.

/** A nightly job that has missed two nights has stopped. */
const STALE_AFTER = 2 * DAY;

const daysSince = (run) => Math.floor((Date.now() - run.time) / DAY);
const isStale = (run) => run.night && Date.now() - run.time > STALE_AFTER;

const commitOf = (run) => run?.commit && `${run.commit.slice(0, 8)}${run.dirty ? " + uncommitted edits" : ""}`;
const compilerOf = (run, selector) => run.toolchains.find((each) => each.selector === selector);
const runName = (run) =>
  dotted(minute(run.time), run.lane, commitOf(run), !run.complete ? "incomplete" : !run.night && "by hand");
const runOptions = (index) => index.runs.map((run) => [run.id, runName(run)]).reverse();

/** Those that the address names, or else each lane's latest night. A lane that has stopped, or has no night, comes last. */
function shownRuns(index) {
  const ids = route.settings.getAll("run");
  if (!ids.length)
    return index.lanes.map((lane) => lane.run).sort((a, b) => b.night - a.night || isStale(a) - isStale(b));
  return ids.map((id) => {
    const run = index.runs.find((each) => each.id === id);
    if (!run) throw new Error(`This site has no run ${id}. Choose a view above for the latest night.`);
    return run;
  });
}

/** Names the runs that a view shows, and offers the others. */
function runPicker(index, runs) {
  const chosen = route.get("run");
  const latest = index.lanes.some((lane) => lane.run.night) ? "The latest night" : "The latest run";
  return h(
    "div.filters.run",
    select("Run", "run", [["", latest], ...runOptions(index)]),
    h(
      "span.quiet",
      runs.map((run) => h("span.shown", runName(run), " ", agePill(run))),
    ),
    !chosen && h("a", { href: route.with({ run: runs.map((run) => run.id) }) }, "Permanent link"),
  );
}

const agePill = (run) => isStale(run) && pill("stale", `${counted(daysSince(run), "day")} old`);

function rangeLink(pattern, from, to, text) {
  if (!pattern || ![from, to].every((name) => /^\w[\w.-]*$/.test(name ?? "")) || from === to) return text;
  return h("a", { href: pattern.replace("{from}", from).replace("{to}", to), rel: "noreferrer" }, text, " ↗");
}

/** Nothing if the two runs have the same commit. An older run may not have stored its repository. */
function commitsBetween(index, from, to) {
  if (!from?.commit || !to.commit || commitOf(from) === commitOf(to)) return null;
  const page = to.commitsPage ?? index.runs.findLast((run) => run.lane === to.lane && run.commitsPage)?.commitsPage;
  return rangeLink(page, from.commit, to.commit, h("code", `${commitOf(from)} → ${commitOf(to)}`));
}

/** Nothing if they are one compiler. Two builds of one version are told apart by their fingerprints. */
function compilersBetween(index, before, after) {
  if (!before || !after || before.build === after.build) return null;
  const name = (each) =>
    before.label === after.label ? `${each.label} (build ${each.build.slice(0, 8)})` : each.label;
  return rangeLink(index.compilersPage, before.revision, after.revision, `${name(before)} → ${name(after)}`);
}

/** A run of one toolchain is set against another of one, whatever their selectors. */
function compilerChange(index, from, to, selector) {
  if (!from) return null;
  const oneEach = from.toolchains.length === 1 && to.toolchains.length === 1;
  return compilersBetween(index, oneEach ? from.toolchains[0] : compilerOf(from, selector), compilerOf(to, selector));
}

/** As entries of a dl. */
function changeFacts(index, from, to, selectors) {
  const commits = commitsBetween(index, from, to);
  return [
    commits && fact("Commits", commits),
    selectors.map((selector) => {
      const compilers = compilerChange(index, from, to, selector);
      return compilers && fact(`Compiler of ${selector}`, compilers);
    }),
  ];
}

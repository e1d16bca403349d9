"use strict";
// How the last job ended and why, what else changed, and the figures.

const OUTCOME_MEANINGS = {
  pass: "Every figure that gates was judged, and none regressed.",
  fail: "The nightly job failed, for the reasons below.",
  undecided: "Nothing failed, but a figure that gates could not be judged.",
};

async function overviewView(index) {
  const runs = shownRuns(index);
  const [results, ...nights] = await Promise.all([
    loadAllResults(index, runs),
    ...runs.map((run) => loadVerdicts(index, run)),
  ]);
  const narrow = narrower();
  const recent = nights
    .flatMap((night) => night.checks)
    .filter(({ against }) => against && !BASELINES.includes(against));
  const comparisons = recent.flatMap((check) => check.comparisons);
  const chosen = route.get("run") !== "";
  // What is wrong with a lane that the last job did not have is no reason for that job's outcome.
  const inJob = (night) => chosen || !index.jobLanes.length || index.jobLanes.includes(night.run.lane);
  const [causes, others] = [nights.filter(inJob), nights.filter((night) => !inJob(night))].map((some) =>
    some.flatMap((night) => night.causes),
  );
  const told = new Set([...causes, ...others].flatMap((cause) => cause.rows));
  const unchanged = recent.reduce((sum, check) => sum + check.unchanged, 0);
  const benchmarks = distinct(results.map((each) => each.series.subject));
  return [
    title(
      headingOf(runs),
      `${counted(results.length, "result")} of ${counted(benchmarks.length, "benchmark")}, with ${counted(index.runs.length, "run")} of history. Times are in UTC.`,
    ),
    runPicker(index, runs),
    chosen ? nights.map(nightBanner) : jobBanner(index, nights),
    leftOut(index),
    causeList(index, causes, narrow),
    h(
      "div.lanes",
      nights.map((night) => laneCard(index, night, chosen || (inJob(night) && !isStale(night.run)))),
    ),
    others.length > 0 && [h("h2", "Outside the last job"), causeList(index, others, narrow)],
    filterBar(results.map((result) => result.series)),
    recent.length > 0 && [h("h2", "Against the night before"), verdicts(index, comparisons, narrow, unchanged, told)],
    remarksCard(index, comparisons, narrow),
    await figureCards(index, runs, narrow(results), comparisons, [...told][0]?.series.metric),
  ];
}

function headingOf(runs) {
  const [newest] = preferring(runs, (run) => run.night).toSorted((a, b) => b.time - a.time);
  if (!newest.night) return `The run of ${day(newest.time)}`;
  return route.get("run") || Date.now() - newest.time > 1.5 * DAY ? `The night of ${day(newest.time)}` : "Last night";
}

const laneName = (lane) => lane || "without a label";

const banner = (outcome, stale, ...lines) =>
  h(
    `div.outcome.${stale && outcome === "pass" ? "stale" : outcome}`,
    { "data-outcome": outcome },
    h("strong", outcome),
    h("div", lines),
  );

/** The reasons that have no entry of their own. Only a note tells of a budget in doubt, or of an unreadable night. */
function faultsOf({ run, gate, causes }) {
  const notes = gate.outcome === "undecided" && !causes.length ? gate.notes : [];
  return [...gate.faults, ...notes].map((reason) => h("div", run.lane && `${run.lane}: `, reason));
}

/** For a run that the visitor has chosen. */
const nightBanner = (night) =>
  night.gate
    ? banner(night.gate.outcome, false, dotted(night.run.lane, OUTCOME_MEANINGS[night.gate.outcome]), faultsOf(night))
    : notice(
        night.run.night ? "This night was stored without an outcome." : "This run is no night, so it has no outcome.",
      );

function jobBanner({ outcome, jobLanes, absentLanes, summary }, nights = []) {
  const judged = nights.filter((night) => night.gate);
  const own = judged.filter(({ run }) => jobLanes.includes(run.lane));
  const others = judged.filter(({ run }) => ![...jobLanes, ...absentLanes].includes(run.lane));
  const [newest] = own.map((night) => night.run).sort((a, b) => b.time - a.time);
  const stale = newest && isStale(newest);
  const first = outcome === "pass" && own.every(({ checks }) => !checks.some((check) => check.against));
  return banner(
    outcome,
    stale,
    !jobLanes.length && !absentLanes.length
      ? ["There is no night yet. ", h("code", "swiftmark nightly"), " measures and judges one."]
      : first
        ? "There is no earlier night to compare with."
        : OUTCOME_MEANINGS[outcome],
    summary && [" ", h("a", { href: summary }, "Its summary")],
    stale && h("div.warning", `That was ${counted(daysSince(newest), "day")} ago. Check that the job still runs.`),
    own.map(faultsOf),
    absentLanes.map((lane) =>
      h("div", `The shards of the lane ${laneName(lane)} did not arrive, or could not be joined.`),
    ),
    others.map(({ run, gate }) =>
      h(
        "div.warning",
        `The lane ${laneName(run.lane)} was not in that job. Its night of ${day(run.time)}: `,
        outcomePill(gate.outcome, false),
        agePill(run),
      ),
    ),
  );
}

/** An old pass says nothing of today, so it is not green. */
const outcomePill = (outcome, current) => (outcome === "pass" && !current ? pill("tag", outcome) : pill(outcome));

const leftOut = ({ leftOut: reasons }) =>
  reasons.length > 0 &&
  notice(
    folded("", "left out", `${counted(reasons.length, "file")} left out`, () =>
      h(
        "ul",
        reasons.map((reason) => h("li", reason)),
      ),
    ),
  );

function laneCard(index, { run, gate, checks }, current) {
  const interrupted = index.lanes.find((lane) => lane.run === run)?.interrupted;
  const [ofNights, ofToolchains] = [checks.filter((check) => check.against), checks.filter((check) => !check.against)];
  const previous = ofNights.find((check) => check.against === "previous")?.base;
  const base = index.runs.find((each) => each.id === previous);
  const link = (check) => h("a", { href: route.toCheck(run, check) }, check.title);
  return h(
    "section.card.lane",
    h(
      "h2",
      run.lane || (run.night ? "The night" : "The run"),
      gate && outcomePill(gate.outcome, current),
      !run.night && pill("tag", run.complete ? "no night, so not judged" : "incomplete, so not judged"),
      gate && !ofNights.length && pill("tag", "no earlier night to compare with"),
      gate && !gate.stored && pill("tag", "judged when the site was built"),
      agePill(run),
    ),
    h(
      "dl",
      fact("Run", minute(run.time), base && `, after ${minute(base.time)}`),
      run.toolchains.map(({ selector, label }) => {
        const changed = compilerChange(index, base, run, selector);
        return fact(selector, changed ?? label, changed && pill("tag", "changed"));
      }),
      run.commit && fact("Commit", commitsBetween(index, base, run) ?? h("code", commitOf(run))),
      fact(
        "Machine",
        run.machines.map((machine) => h("div", machine)),
      ),
    ),
    h(
      "ul.grounds",
      gate?.faults.map((fault) => h("li", pill("fail"), fault)),
      gate?.overBudget.length > 0 && h("li", pill("fail"), `${counted(gate.overBudget.length, "figure")} over budget.`),
      ofNights.map((check) => h("li", outcomePill(check.outcome, current), link(check))),
      gate?.notes.map((note) => h("li.quiet", note)),
      ofToolchains.map((check) => h("li", pill("tag", "toolchains"), link(check))),
    ),
    interrupted && notice(`The run of ${minute(interrupted.time)} is incomplete, so it is not judged.`),
  );
}

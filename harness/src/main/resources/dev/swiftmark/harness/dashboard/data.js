"use strict";
// Loads the files in data/ on demand, and names the fields of the rows that Java writes as arrays.

const DATA = new URL("data/", document.currentScript.src);
const requests = new Map();
const received = new Map();

/** Each data file is one call of this. */
function receive(name, value) {
  received.set(name, value);
}

function load(name, decode = (value) => value) {
  if (!requests.has(name)) requests.set(name, request(name).then(decode));
  return requests.get(name);
}

async function request(name) {
  const script = h("script", { src: new URL(`${name}.js`, DATA) });
  await new Promise((settled) => {
    script.onload = script.onerror = settled;
    document.head.append(script);
  });
  script.remove();
  if (received.has(name)) return received.get(name);
  requests.delete(name);
  throw new Error(
    `The file data/${name}.js is missing or damaged. Reload the page. If that does not help, build the site again with swiftmark dashboard.`,
  );
}

const loadIndex = () =>
  load("index", (index) => ({
    ...index,
    series: index.series.map(
      ([lane, benchmark, metric, toolchain, target, runner, level, optimization, flags, args, unit], number) => ({
        number,
        lane,
        benchmark,
        metric,
        toolchain,
        target,
        runner,
        level,
        optimization,
        flags,
        args,
        unit,
      }),
    ),
  }));

const loadResults = (index, run) =>
  load(`runs/${run.number}`, ({ rows, absences }) =>
    rows.map(([series, score, absence, sections, inDoubt]) => ({
      series: index.series[series],
      score,
      sections,
      inDoubt,
      status: "ok",
      ...absences[absence],
    })),
  );

const isMeasured = (result) => result.status === "ok";
const isFailing = (result) => result.status === "failed" || result.status === "timeout";

const loadVerdicts = (index, run) =>
  load(`verdicts/${run.number}`, ({ gate, checks, reasons }) => ({
    gate: gate && {
      ...gate,
      overBudget: gate.overBudget.map((breach) => ({ ...breach, series: index.series[breach.series] })),
    },
    checks: checks.map(({ rows, ...check }) => ({
      ...check,
      comparisons: rows.map(
        ([series, verdict, gates, undecided, unit, base, candidate, interval, sourceChanged, reason]) => ({
          series: index.series[series],
          verdict,
          gates,
          undecided,
          unit,
          base,
          candidate,
          interval,
          sourceChanged,
          reason: reasons[reason],
        }),
      ),
    })),
  }));

/** The results of each lane's last night. */
const loadLatest = async (index) => (await Promise.all(index.lanes.map((lane) => loadResults(index, lane.run)))).flat();

/** Takes the first series of a benchmark and metric. */
async function loadChart(index, first) {
  const [runs, lines] = await Promise.all([load("runs"), load(`charts/${first.number}`)]);
  const dated = (step) => ({ ...step, run: runs[step.run] });
  return lines.map((line) => ({
    series: index.series[line.series],
    steps: line.steps.map(dated),
    ratioSteps: line.ratioSteps.map(dated),
    points: line.points.map(([run, score, error, ratio, ratioError, marks, reason]) => ({
      run: runs[run],
      score,
      error,
      ratio,
      ratioError,
      marks,
      reason,
    })),
  }));
}

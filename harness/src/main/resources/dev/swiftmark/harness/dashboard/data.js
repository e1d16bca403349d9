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

/** A large suite has tens of thousands of these, so each only points to its names. */
class Series {
  constructor(number, subject, setting, measure, tried) {
    this.number = number;
    this.subject = subject;
    this.setting = setting;
    this.measure = measure;
    this.tried = tried;
  }

  get searched() {
    return `${this.subject.searched} ${this.setting.searched} ${this.metric}`;
  }
}

for (const [part, names] of Object.entries({
  subject: ["benchmark", "program", "parameter", "family", "group"],
  setting: ["lane", "toolchain", "target", "runner", "level", "optimization", "flags", "args"],
  measure: ["metric", "unit", "meaning"],
})) {
  for (const name of names)
    Object.defineProperty(Series.prototype, name, {
      get() {
        return this[part][name];
      },
    });
}

async function loadIndex() {
  const [index, runs] = await Promise.all([load("index", withSeries), load("runs")]);
  return { ...index, runs, lanes: index.lanes.map((lane) => ({ ...lane, run: runs[lane.run.number] })) };
}

function withSeries(index) {
  const subjects = index.benchmarks.map(([benchmark, program, parameter, group]) => ({
    benchmark,
    program,
    parameter,
    family: parameter == null ? benchmark : benchmark.slice(0, -parameter.length - 1),
    group,
    searched: searchable(benchmark),
  }));
  const settings = index.settings.map((each) => ({
    ...each,
    searched: searchable(
      each.lane,
      each.toolchain,
      each.target,
      each.runner,
      `-${each.optimization}`,
      each.flags,
      each.args,
    ),
  }));
  const series = index.series.map(
    ([subject, setting, measure, tried], number) =>
      new Series(number, subjects[subject], settings[setting], index.measures[measure], tried === 1),
  );
  return { ...index, series };
}

const loadResults = (index, run) =>
  load(`runs/${run.number}`, ({ rows, absences, curves }) => {
    const growth = new Map(curves.map(([series, overall, lastStep]) => [series, { overall, lastStep }]));
    return rows.map(([series, score, absence, sections, inDoubt]) => ({
      series: index.series[series],
      score,
      sections,
      inDoubt,
      growth: growth.get(series),
      status: absences[absence]?.status ?? "ok",
      reason: absences[absence]?.reason,
    }));
  });

const loadAllResults = async (index, runs) => (await Promise.all(runs.map((run) => loadResults(index, run)))).flat();

const isMeasured = (result) => result.status === "ok";
const isFailing = (result) => result.status === "failed" || result.status === "timeout";
const wasTried = (result) => result.status !== "unsupported";

async function loadVerdicts(index, run) {
  const results = await loadResults(index, run);
  return load(`verdicts/${run.number}`, ({ gate, checks, causes, reasons }) => {
    const resultOf = new Map(results.map((result) => [result.series.number, result]));
    const comparisonOf = (check, row) => {
      const [
        series,
        verdict,
        gates,
        undecided,
        unit,
        base,
        candidate,
        interval,
        sourceChanged,
        reason,
        basis,
        remarks,
      ] = row;
      return {
        series: index.series[series],
        against: check.against,
        verdict,
        gates,
        undecided,
        unit,
        base,
        candidate,
        interval,
        sourceChanged,
        reason: reasons[reason],
        reference: basis === "reference" && run.reference,
        basis,
        remarks,
        inDoubt: resultOf.get(series)?.inDoubt,
      };
    };
    const judged = checks.map(({ rows, ...check }) => ({
      ...check,
      comparisons: rows.map((row) => comparisonOf(check, row)),
    }));
    const withSeriesOf = (item) => ({ ...item, series: index.series[item.series] });
    const overBudget = gate?.overBudget.map(withSeriesOf) ?? [];
    return {
      run,
      gate: gate && { ...gate, overBudget },
      checks: judged,
      causes: causes.map((cause) => ({
        ...cause,
        from: index.runs[cause.from],
        to: index.runs[cause.to],
        rows: cause.rows.map(([check, row]) => judged[check].comparisons[row]),
        failures: cause.failures.map(({ series, since }) => ({ ...resultOf.get(series), since: index.runs[since] })),
        breaches: cause.breaches.map((place) => overBudget[place]),
        accounts: cause.accounts.map(withSeriesOf),
      })),
    };
  });
}

/** Takes the place of a pair among the run's summaries. */
const loadGroups = (index, run, pair, metric) =>
  load(`groups/${run.number}-${pair}-${metric}`, (rows) => {
    const move = (found) =>
      found && { series: index.series[found[0]], base: found[1], candidate: found[2], ratio: found[3] };
    return rows.map(([group, toolchain, target, optimization, count, mean, withoutRatio, worst, best]) => ({
      group,
      toolchain,
      target,
      optimization,
      count,
      mean,
      withoutRatio,
      worst: move(worst),
      best: move(best),
    }));
  });

/** Takes the first series of a benchmark and metric. */
async function loadChart(index, first) {
  const dated = ({ steps, unsearched }) => ({
    unsearched,
    steps: steps.map((step) => ({ ...step, run: index.runs[step.run] })),
  });
  return (await load(`charts/${first.number}`)).map((line) => ({
    series: index.series[line.series],
    ofScores: dated(line.ofScores),
    ofRatios: dated(line.ofRatios),
    points: line.points.map(([run, score, error, ratio, ratioError, marks, reason, inDoubt]) => ({
      run: index.runs[run],
      score,
      error,
      ratio,
      ratioError,
      marks,
      reason,
      inDoubt,
    })),
  }));
}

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
  throw new Error(`The file data/${name}.js is missing or damaged. Reload the page. If that does not help, build the site again with swiftmark dashboard.`);
}

const loadIndex = () => load("index", (index) => ({
  ...index,
  series: index.series.map(([lane, benchmark, metric, toolchain, target, runner, optimization, flags, args, unit], number) =>
    ({ number, lane, benchmark, metric, toolchain, target, runner, optimization, flags, args, unit })),
}));

const loadResults = (index, run) => load(`runs/${run.number}`, ({ sources, terms, rows }) => {
  const hashes = new Map(sources);
  return rows.map(([series, shared, score, scatter, reference, sections]) => {
    const [forks = 0, variance = 0, least = score, most = score, drift, driftFreedom] = scatter ?? [];
    const [ratio, ratioError] = reference ?? [];
    return { ...terms[shared], series: index.series[series], hashes, score, sections,
      forks, variance, least, most, drift, driftFreedom, ratio, ratioError };
  });
});

const loadNight = (index, lane) => load(`nights/${lane.run.number}`, ({ comparisons, failingSince }) => ({
  failingSince,
  comparisons: comparisons.map(([series, verdict, gates, unit, base, candidate, ratio, interval, sourceChanged, reason]) =>
    ({ series: index.series[series], verdict, gates, unit, base, candidate, ratio, interval, sourceChanged, reason })),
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
    points: line.points.map(([run, score, error, ratio, ratioError, marks, reason]) =>
      ({ run: runs[run], score, error, ratio, ratioError, marks, reason })),
  }));
}

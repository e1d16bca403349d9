"use strict";
// The part of Judge.java that depends on which two runs are chosen; Evidence.java supplies the rest.
// DashboardPagesTest holds the two to the same verdicts, intervals and reasons.

const VERDICTS = ["regressed", "missing", "improved", "new", "inconclusive", "not-comparable", "unchanged"];

/** Two sides of one toolchain each are a comparison of those toolchains. */
function judge(base, candidate, { errorRate, assumedDrift }) {
  const oneEach = [base, candidate].every((side) => distinct(side.map((result) => result.series.toolchain)).length === 1);
  const key = ({ benchmark, toolchain, target, runner, optimization, flags, args }, metric) =>
    JSON.stringify([benchmark, metric, oneEach || toolchain, target, runner, optimization, flags, args]);
  const [bases, candidates] = [base, candidate].map((side) => new Map(side.map((result) => [key(result.series, result.series.metric), result])));
  const sampled = [...candidates].filter(([name, after]) => bases.has(name) && isSampled(bases.get(name), after));
  const alpha = errorRate / Math.max(1, sampled.length);

  function leaksFell(series) {
    const [before, after] = [bases, candidates].map((side) => side.get(key(series, "leaks"))?.score);
    return series.metric === "retains" && before != null && after != null && after < before;
  }

  function compare(before, after) {
    const named = after ?? before;
    const threshold = isSampled(before, after) ? named.sampledThreshold : named.threshold;
    const [oldSource, newSource] = [base, candidate].map(([{ hashes }]) => hashOf(named.series.benchmark, hashes));
    const sourceChanged = oldSource != null && newSource != null && oldSource !== newSource;
    const found = {
      series: named.series, unit: named.series.unit, base: before?.score, candidate: after?.score, interval: [], sourceChanged, before, after,
      ...(isMeasured(before) && isMeasured(after)
        ? byReference(before, after, sourceChanged, threshold.share) ?? obstacle(before, after) ?? estimated(before, after, threshold.share, alpha, assumedDrift)
        : oneSided(before, after)),
    };
    const excused = found.verdict === "regressed" && !threshold.chosen && leaksFell(named.series);
    if (excused) found.reason = "Leaks fell, and mending a leak adds retains.";
    found.gates = found.verdict === "missing" || (found.verdict === "regressed" && threshold.gates && !excused);
    return found;
  }

  return distinct([...candidates.keys(), ...bases.keys()]).map((name) => compare(bases.get(name), candidates.get(name)));
}

/** A block's source is its file's. */
const hashOf = (name, hashes) => hashes.get(name) ?? (name.includes("/") ? hashOf(name.slice(0, name.lastIndexOf("/")), hashes) : null);

const isMeasured = (result) => result?.status === "ok";
const isFailing = (result) => result?.status === "failed" || result?.status === "timeout";
const isSampled = (...results) => results.some((result) => result?.sampled);
const because = (verdict, reason) => ({ verdict, reason });
const around = (ratio, margin) => [ratio / Math.exp(Math.min(margin, 50)), ratio * Math.exp(Math.min(margin, 50))];

function oneSided(before, after) {
  if (isFailing(after)) {
    return isFailing(before)
      ? because("not-comparable", `Both sides fail. The candidate: ${after.reason}`)
      : because("missing", `The candidate newly fails: ${after.reason}`);
  }
  const [had, has] = [before, after].map(isMeasured);
  if (isFailing(before) && has) return because("new", `Fixed. The base failed: ${before.reason}`);
  const lacking = !after || has ? before : after;
  const why = lacking?.reason == null ? "" : ` ${lacking.reason}`;
  if (had === has) return because("not-comparable", `It was not measured on both sides.${why}`);
  return had ? because("missing", `The candidate has no such result.${why}`) : because("new", `The base has no such result.${why}`);
}

function byReference(before, after, sourceChanged, threshold) {
  if (before.reference == null || before.reference !== after.reference || before.series.unit !== after.series.unit || sourceChanged) return null;
  const ratio = after.ratio / before.ratio;
  return {
    ...within(ratio, around(ratio, Math.hypot(Math.log1p(before.ratioError), Math.log1p(after.ratioError))), threshold),
    unit: TIMES_REFERENCE, base: before.ratio, candidate: after.ratio,
    reason: "The ratios to the reference toolchain are compared.",
  };
}

function obstacle(before, after) {
  const differ = (what, first, second, and = ", and") => first !== second && `The ${what} differ: ${first}${and} ${second}.`;
  const amortizedDifferently = !Number.isInteger(before.score) && !Number.isInteger(after.score)
    && before.operations !== after.operations && after.series.metric !== "instructions";
  const reason = differ("units", before.series.unit, after.series.unit, " and")
    || (amortizedDifferently && "The block's operations differ from each other, and the sides were counted over different numbers of them. Make the block quicker, or its operations alike.")
    || (after.timing && isSampled(before, after) && differ("machines", before.machine, after.machine))
    || differ("methods", before.method, after.method);
  return reason ? because("not-comparable", reason) : null;
}

function estimated(before, after, threshold, alpha, assumedDrift) {
  const ratio = after.score / before.score;
  if (!isSampled(before, after)) {
    const rise = after.score - before.score;
    const verdict = Math.abs(rise) <= Math.abs(before.score) * threshold ? "unchanged" : rise > 0 ? "regressed" : "improved";
    return before.score === 0 ? { verdict } : { verdict, ratio, interval: [ratio, ratio] };
  }
  if (before.score <= 0) return { verdict: after.least > before.most ? "regressed" : "inconclusive", base: 0 };

  const variance = before.variance + after.variance;
  const share = (side) => side.variance ** 2 / Math.max(1, side.forks - 1);
  const margin = variance === 0 ? 0 : studentT(variance ** 2 / (share(before) + share(after)), alpha) * Math.sqrt(variance);
  const welch = [Math.max(0, after.score - margin) / before.score, (after.score + margin) / before.score];
  if (!after.timing) return within(ratio, welch, threshold);

  const known = before.drift != null;
  const drift = around(ratio, known ? studentT(before.driftFreedom, alpha) * before.drift : assumedDrift);
  return {
    ...within(ratio, [Math.min(welch[0], drift[0]), Math.max(welch[1], drift[1])], threshold),
    reason: known ? "Drift between runs is taken from the history." : "Without a history, 10% is allowed for drift between runs.",
  };
}

function within(ratio, [low, high], threshold) {
  const verdict = low > 1 && ratio > 1 + threshold ? "regressed"
    : high < 1 && ratio < 1 - threshold ? "improved"
    : low >= 1 - threshold && high <= 1 + threshold ? "unchanged" : "inconclusive";
  return { verdict, ratio, interval: [low, high] };
}

"use strict";
// Comparisons, as the overview and the compare view show them.

const CHANGES = VERDICTS.slice(0, 4);
const isCompared = ({ verdict }) => !["missing", "new", "not-comparable"].includes(verdict);

/** Of all the comparisons of two runs, whatever is filtered. */
function gatePill(comparisons, extent = "") {
  if (comparisons.some((each) => each.gates)) return pill("regressed", "fails the gate");
  return comparisons.some(isCompared) ? pill("improved", `no regression${extent}`) : pill("not-comparable", "nothing compared");
}

/** Each is a link that chooses its verdict, or lets it go. */
const tiles = (all, items) => h("div.tiles", all.map((verdict) => {
  const count = items.filter((each) => each.verdict === verdict).length;
  const chosen = verdict === route.get("verdict");
  return h(`a.tile.${count ? verdict : "none"}`,
    { id: `tile-${verdict}`, href: route.with({ verdict: chosen ? "" : verdict }), "aria-current": chosen },
    h("strong", count.toLocaleString("en")), verdict.replaceAll("-", " "));
}));

/** The count of each verdict, and the rows of the chosen one. Until one is chosen, those of what changed. */
function verdicts(comparisons, atFirst) {
  const groups = grouped(comparisons, (each) => each.verdict);
  const chosen = VERDICTS.find((verdict) => verdict === route.get("verdict"));
  const shown = (chosen ? [chosen] : CHANGES).flatMap((verdict) =>
    (groups.get(verdict) ?? []).sort((a, b) => b.gates - a.gates || magnitude(b) - magnitude(a)));
  const none = !comparisons.length ? NO_MATCH
    : chosen ? `No result is ${chosen.replace("-", " ")}.` : "No result regressed, improved, came or went.";
  const heading = chosen ? `What is ${chosen.replace("-", " ")}` : "What changed";
  return [tiles(VERDICTS, comparisons), shown.length ? card(heading, comparisonTable(shown, comparisons, atFirst)) : quietCard(heading, none)];
}

const magnitude = ({ ratio, verdict }) => (ratio != null ? Math.abs(Math.log(ratio)) : verdict === "regressed" ? Infinity : 0);

function comparisonTable(shown, all, atFirst) {
  const everySeries = all.map((each) => each.series);
  const [place, variant] = [placeNamer(everySeries), namer(everySeries, ["toolchain", "optimization", "flags", "args"])];
  const headings = ["Benchmark", "Target", h("th.number", "Base"), h("th.number", "Candidate"), h("th.number", "Change"), "Verdict"];
  return h("div.comparisons", table(headings, shown, (each) => {
    const { series, unit, base, candidate, interval: [low, high] } = each;
    return h("tr",
      h("td", h("a", { href: route.toHistory(series) }, series.benchmark), sub(series.metric)),
      h("td", place(series), sub(dotted(series.lane, variant(series)))),
      h("td.number", { title: base }, amount(base, unit)),
      h("td.number", { title: candidate }, amount(candidate, unit)),
      h(`td.number.${each.verdict}`, isCompared(each) && [h("b", change(base, candidate, unit)),
        sub(low < high ? `${percent(low)} to ${percent(high)}` : base > 0 && base !== candidate && difference(base, candidate, unit))]),
      h("td", pill(each.verdict), each.verdict === "regressed" && !each.gates && pill("tag", "does not gate"),
        each.toolchainChanged && pill("tag", "toolchain changed"), each.sourceChanged && pill("tag", "source changed"),
        each.reason && message(each.reason), sub(sectionChanges(each))));
  }, atFirst));
}

function sectionChanges({ before, after }) {
  if (!before?.sections || !after?.sections) return "";
  return dotted(Object.keys(after.sections)
    .filter((name) => name in before.sections && before.sections[name] !== after.sections[name])
    .map((name) => `${name} ${difference(before.sections[name], after.sections[name], "B")}`.replaceAll(" ", "\u00a0")));
}

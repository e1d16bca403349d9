"use strict";
// Verdicts, as the overview and the compare view show them. Java has decided each, and every outcome.

const VERDICTS = ["regressed", "missing", "improved", "new", "inconclusive", "not-comparable", "unchanged"];
const CHANGES = VERDICTS.slice(0, 4);
const hasBoth = ({ base, candidate }) => base != null && candidate != null;

/** The command can be long, so it is folded where something has failed anyway. */
const decideWith = (check, outcome = check.outcome) =>
  check.decideWith &&
  h(
    "details.message.decide",
    { open: outcome === "undecided" },
    h("summary", "The command that decides what is undecided"),
    h("pre", check.decideWith),
  );

/** Each is a link that chooses its verdict, or lets it go. Some verdicts are only counted, and have no items. */
const tiles = (all, items, unlisted = {}) =>
  h(
    "div.tiles",
    all.map((verdict) => {
      const count = items.filter((each) => each.verdict === verdict).length + (unlisted[verdict] ?? 0);
      const chosen = verdict === route.get("verdict");
      return h(
        `a.tile.${count ? verdict : "none"}`,
        { id: `tile-${verdict}`, href: route.with({ verdict: chosen ? "" : verdict }), "aria-current": chosen },
        h("strong", count.toLocaleString("en")),
        verdict.replaceAll("-", " "),
      );
    }),
  );

/** The count of each verdict, and the rows of the chosen one. Until one is chosen, those of what changed. */
function verdicts(comparisons, unchanged, atFirst) {
  const groups = grouped(comparisons, (each) => each.verdict);
  const chosen = VERDICTS.find((verdict) => verdict === route.get("verdict"));
  const shown = (chosen ? [chosen] : CHANGES)
    .flatMap((verdict) => (groups.get(verdict) ?? []).sort(byMagnitude))
    .sort((a, b) => b.gates - a.gates);
  const none =
    chosen === "unchanged"
      ? "Unchanged results are only counted, whatever is filtered. Compare has their figures, under Plain ratios."
      : chosen
        ? `No result is ${chosen.replace("-", " ")}.`
        : "No result regressed, improved, came or went.";
  const heading = chosen ? `What is ${chosen.replace("-", " ")}` : "What changed";
  return [
    tiles(VERDICTS, comparisons, { unchanged }),
    shown.length ? card(heading, comparisonTable(shown, comparisons, atFirst)) : quietCard(heading, none),
  ];
}

function undecidedCard(comparisons, atFirst) {
  const open = comparisons.filter((each) => each.undecided);
  return open.length > 0 && card("What is undecided", comparisonTable(open, comparisons, atFirst));
}

/** For ordering: a move from or to 0 is larger than any other. */
const magnitude = (each) =>
  !hasBoth(each)
    ? -1
    : each.base === each.candidate
      ? 0
      : each.base > 0 && each.candidate > 0
        ? Math.abs(Math.log(each.candidate / each.base))
        : Number.MAX_VALUE;
const byMagnitude = (a, b) => magnitude(b) - magnitude(a);

const figureHeadings = (names = ["Base", "Candidate", "Change"]) => [
  "Benchmark",
  "Target",
  ...names.map((name) => h("th.number", name)),
];

/** Makes the cells that name a series among all these, and give its two figures. */
function figureRow(all) {
  const everySeries = all.map((each) => each.series);
  const [place, variant] = [
    placeNamer(everySeries),
    namer(everySeries, ["toolchain", "optimization", "flags", "args"]),
  ];
  return ({ series, unit, base, candidate }) => [
    h("td", h("a", { href: route.toHistory(series) }, series.benchmark), sub(series.metric)),
    h("td", place(series), sub(dotted(series.lane, variant(series)))),
    [base, candidate].map((figure) => h("td.number", { title: figure }, amount(figure, unit))),
  ];
}

function comparisonTable(shown, all, atFirst) {
  const row = figureRow(all);
  return h(
    "div.comparisons.judged",
    table(
      [...figureHeadings(), "Verdict"],
      shown,
      (each) => {
        const {
          unit,
          base,
          candidate,
          interval: [low, high],
        } = each;
        return h(
          "tr",
          row(each),
          h(
            `td.number.${each.verdict}`,
            hasBoth(each) &&
              each.verdict !== "not-comparable" && [
                h("b", change(base, candidate, unit)),
                sub(
                  low < high
                    ? `${percent(low)} to ${percent(high)}`
                    : base > 0 && base !== candidate && difference(base, candidate, unit),
                ),
              ],
          ),
          h(
            "td",
            pill(each.verdict),
            each.undecided && pill("undecided"),
            each.verdict === "regressed" && !each.gates && pill("tag", "does not gate"),
            each.againstBaseline && pill("tag", "against the baseline"),
            each.toolchainChanged && pill("tag", "toolchain changed"),
            each.sourceChanged && pill("tag", "source changed"),
            each.reason && message(each.reason),
            sub(sectionChanges(each)),
          ),
        );
      },
      atFirst,
    ),
  );
}

function sectionChanges({ before, after }) {
  if (!before?.sections || !after?.sections) return "";
  return dotted(
    Object.keys(after.sections)
      .filter((name) => name in before.sections && before.sections[name] !== after.sections[name])
      .map((name) =>
        `${name} ${difference(before.sections[name], after.sections[name], "B")}`.replaceAll(" ", "\u00a0"),
      ),
  );
}

"use strict";
// Verdicts, as the overview and the compare view show them. Java has decided each, and every outcome.

const VERDICTS = ["regressed", "missing", "improved", "new", "inconclusive", "not-comparable", "unchanged"];
const CHANGES = VERDICTS.slice(0, 4);
const BASELINES = ["pinned", "first", "first-with-it"];
const hasBoth = ({ base, candidate }) => base != null && candidate != null;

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
        words(verdict),
      );
    }),
  );

/**
 * The count of each verdict, and the rows of the chosen one. Until one is chosen, the rows are those of what changed,
 * except for those that the page has already told.
 */
function verdicts(index, all, narrow, unchanged, told = new Set()) {
  const chosen = VERDICTS.find((verdict) => verdict === route.get("verdict"));
  const wanted = all.filter((each) =>
    chosen ? each.verdict === chosen : CHANGES.includes(each.verdict) && !told.has(each),
  );
  const rank = (each) => (each.gates ? -1 : VERDICTS.indexOf(each.verdict));
  const shown = narrow(wanted).sort((a, b) => rank(a) - rank(b) || byMagnitude(a, b));
  const heading = chosen ? `What is ${words(chosen)}` : told.size ? "Other changes" : "What changed";
  const none =
    chosen === "unchanged"
      ? "Unchanged results are only counted, whatever is filtered. Compare has their figures, under Plain ratios."
      : chosen
        ? `No result is ${words(chosen)}.`
        : `No ${told.size ? "other " : ""}result regressed, improved, came or went.`;
  return [
    tiles(VERDICTS, narrow(all), { unchanged }),
    wanted.length && chosen !== "unchanged"
      ? card(
          heading,
          shown.length > 0 && comparisonTable("changes", shown, index.settings, told.size ? 5 : 10),
          hiddenNote(wanted.length - shown.length, "result"),
        )
      : quietCard(heading, none),
  ];
}

/** What a reader must know of the programs, whatever their verdicts. */
function remarksCard(index, all, narrow) {
  const remarked = all.filter((each) => each.remarks.length);
  const shown = narrow(remarked);
  const row = (remark) => {
    const programs = distinct(shown.filter((each) => each.remarks.includes(remark)).map((each) => each.series.program));
    const names = () => h("small", programs.join(", "));
    return h(
      "li",
      pill("remark", words(remark)),
      index.remarks[remark],
      programs.length > 8
        ? folded(".message", `remark ${remark}`, counted(programs.length, "program"), names)
        : names(),
    );
  };
  return (
    remarked.length > 0 &&
    card(
      "Remarks",
      h("ul.remarks", distinct(shown.flatMap((each) => each.remarks)).map(row)),
      hiddenNote(remarked.length - shown.length, "result"),
    )
  );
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

const figureHeadings = (names = ["Before", "After", "Change"]) => [
  "Benchmark",
  "Target",
  ...names.map((name) => h("th.number", name)),
];

/** Makes the cells that name a series among those of these settings, and give its two figures. */
function figureRow(settings) {
  const [place, variant] = [placeNamer(settings), variantNamer(settings)];
  return ({ series, unit, base, candidate, inDoubt }, beside) => [
    h("td.name", h("a", { href: route.toHistory(series) }, series.benchmark), sub(series.metric)),
    h("td.place", place(series), sub(dotted(series.lane, variant(series))), beside),
    h("td.number", figure(base, unit)),
    h("td.number", figure(candidate, unit, inDoubt)),
  ];
}

/** One change shows on every target, so a benchmark and metric has one row until the others are asked for. */
function comparisonTable(key, shown, settings, atFirst) {
  const cells = figureRow(settings);
  const row = (each, beside) => h("tr", cells(each, beside), changeCell(each), verdictCell(each));
  const alike = grouped(shown, ({ series, verdict, gates }) =>
    JSON.stringify([series.benchmark, series.metric, verdict, gates]),
  );
  const rows = ([name, [first, ...others]]) => {
    if (!others.length) return row(first);
    const rest = others.map((each) => row(each));
    const show = (open) => {
      for (const each of rest) each.hidden = !open;
      toggle.ariaExpanded = String(open);
      toggle.textContent = open ? "hide the others" : `and ${others.length} more`;
    };
    const toggle = button(null, "", () => {
      memory.shown.set(key + name, rest[0].hidden);
      show(rest[0].hidden);
      fitTables();
    });
    toggle.className = "others";
    show(memory.shown.get(key + name) ?? false);
    return [row(first, toggle), ...rest];
  };
  return h("div.comparisons.judged", table(key, [...figureHeadings(), "Verdict"], [...alike], rows, atFirst));
}

function changeCell(each) {
  const {
    unit,
    base,
    candidate,
    interval: [low, high],
  } = each;
  return h(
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
  );
}

const verdictCell = (each) =>
  h(
    "td.wide",
    pill(each.verdict),
    each.undecided && pill("undecided"),
    each.verdict === "regressed" && !each.gates && pill("tag", "does not gate"),
    BASELINES.includes(each.against) && pill("tag", "against the baseline"),
    each.basis === "in-turns" && pill("tag", "measured again"),
    each.remarks.map((remark) => pill("remark", words(remark))),
    each.reason && message(each.reason, each.series.number),
    each.reference && sub(`The reference is ${each.reference}.`),
    sub(sectionChanges(each)),
  );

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

"use strict";
// Gives a chart's lines their names, colours and gaps, and puts the chart in a card with its legend.

const DASHES = [[], [6, 4], [2, 3], [10, 3, 2, 3]];
const COLOURS = 8;

const statusOf = (point) => point?.reason?.replace(/:.*/s, "");
const reasonOf = (point) => point.reason.replace(/^\w+: /, "");
const isUnsupported = (point) => statusOf(point) === "unsupported";

/** A line's name depends on what else was run, so a link names it by all of its setting. */
const lineKey = ({ lane, toolchain, target, runner, level, flags, args }) =>
  [lane, toolchain, target, runner, level, flags.join(" "), args.join(" ")].join("|");

/** A colour for each place and a dash for each variant, which filtering leaves as they are. */
function styled(lines) {
  const series = lines.map((line) => line.series);
  const [place, lane, variant] = [placeNamer(series), namer(series, ["lane"]), variantNamer(series)];
  const where = (each) => dotted(place(each), lane(each));
  const [places, variants] = [where, variant].map((name) => distinct(series.map(name)).sort(byName));
  const hidden = route.settings.getAll("hide");
  return lines
    .map((line) => ({
      ...line,
      name: dotted(where(line.series), variant(line.series)),
      hidden: hidden.includes(lineKey(line.series)),
      // One place alone leaves the colours free to tell its variants apart.
      colour: cssValue(
        `--line-${(places.length > 1 ? places.indexOf(where(line.series)) : variants.indexOf(variant(line.series))) % COLOURS}`,
      ),
      dash: DASHES[variants.indexOf(variant(line.series)) % DASHES.length],
    }))
    .sort((a, b) => byName(a.name, b.name));
}

/** A line without ratios, such as a board's, keeps its scores. A ratio cancels the machine. */
function plottedAs(index, line, ratios) {
  const asRatio = ratios && line.points.some((point) => point.ratio != null);
  const isAfterGap = gapFinder(index, line);
  return {
    ...line,
    ...(asRatio ? line.ofRatios : line.ofScores),
    unit: asRatio ? TIMES_REFERENCE : line.series.unit,
    points: line.points.map((point, i) => ({
      ...point,
      value: asRatio ? point.ratio : point.score,
      margin: asRatio ? point.ratio * point.ratioError : (point.error ?? 0),
      marks: point.marks.filter((mark) => mark !== (asRatio ? "machine" : "reference")),
      failed: point.reason != null && !isUnsupported(point),
      afterGap: i > 0 && isAfterGap(line.points[i - 1].run, point.run),
    })),
  };
}

/** A line has a gap where its lane had a night without it, or went without a night for longer than is usual. */
function gapFinder(index, line) {
  if (!line.points.some((point) => point.run.night)) return () => false;
  const nights = index.runs.filter((run) => run.night && run.lane === line.series.lane);
  const pauses = nights.slice(1).map((run, i) => run.time - nights[i].time);
  const longest = 1.75 * Math.max(DAY, pauses.sort((a, b) => a - b)[(pauses.length - 1) >> 1] ?? 0);
  // The runs are asked about in order, so the search for the next night goes on from the last.
  let next = 0;
  return (before, after) => {
    while (nights[next]?.number <= before.number) next++;
    return nights[next]?.number < after.number || after.time - before.time > longest;
  };
}

function chartCard(heading, lines) {
  const [{ unit, series }] = lines;
  const visible = lines.filter((line) => !line.hidden);
  const whole = wholePeriod(visible.length ? visible : lines);
  const range = period(whole);
  const inRange = (line) => line.points.filter(({ run }) => run.time >= range[0] && run.time <= range[1]);
  const shown = visible.flatMap(inRange);
  const positive = shown
    .map((point) => point.value)
    .filter((value) => value > 0)
    .sort((a, b) => a - b);
  const logarithmic = (route.get("scale") || (positive.at(-1) / positive[0] > 4 ? "log" : "linear")) === "log";
  const figures = lines.map(() => h("span.figure"));
  const caption = h("p.caption", { "aria-live": "polite" });
  const onCursor = (time) => {
    const points = lines.map((line) =>
      time ? line.points.find((point) => point.run.time === time) : inRange(line).at(-1),
    );
    const [run] = points
      .filter(Boolean)
      .map((point) => point.run)
      .sort((a, b) => b.time - a.time);
    caption.textContent = run
      ? dotted(
          runName(run),
          run.toolchains.map((each) =>
            each.label.startsWith(each.selector) ? each.label : `${each.selector} ${each.label}`,
          ),
        )
      : "No run is in this period.";
    points.forEach((point, i) => figures[i].replaceChildren(figureOf(point, unit, run)));
  };
  onCursor();
  const onZoom = (times) =>
    route.change(
      Object.fromEntries(["from", "to"].map((name, i) => [name, times ? new Date(times[i]).toISOString() : ""])),
    );
  const onMove = (way, time) =>
    way === "all" ? route.change({ from: "", to: "", days: "" }) : onZoom(moved(range, whole, way, time));
  const plot = chart(`chart-${series.number}`, visible, { unit, logarithmic, range, onCursor, onZoom, onMove });
  const cursorTime = () => plot.plot.data[0][plot.plot.cursor.idx];
  const references = distinct(shown.map((point) => point.ratio != null && point.run.reference).filter(Boolean));
  const isDrawn = visible.some((line) => line.points.some((point) => point.value != null));
  return card(
    [
      heading,
      unit === TIMES_REFERENCE && `, as a ratio to ${references.join(", then ") || "the reference toolchain"}`,
      series.metric === "launch" && unit === "count" && ", in instructions from reset",
      logarithmic && positive.length > 0 && pill("tag", "log scale"),
      logarithmic && !positive.length && pill("tag", "no figure above 0, so no log scale"),
    ],
    isDrawn
      ? [
          plot,
          h(
            "div.controls",
            Object.entries({ in: "Zoom in", out: "Zoom out", earlier: "Earlier", later: "Later", all: "All" }).map(
              ([way, text]) => button(`zoom-${way}-${series.number}`, text, () => onMove(way, cursorTime())),
            ),
            chartKey(visible),
          ),
        ]
      : nothing(visible.length ? "There is no figure to draw. The reasons are below." : "Every line is hidden."),
    caption,
    h(
      "div.legend",
      lines.map((line, i) => legendEntry(line, figures[i])),
    ),
  );
}

/** A figure of another run than the caption's has its own date. */
function figureOf(point, unit, captioned) {
  const date = point && point.run !== captioned && h("span.quiet.dated", ` on ${minute(point.run.time)}`);
  if (point?.value == null) return h("span", h("span.quiet", statusOf(point) ?? "–"), date);
  return h(
    "span",
    h("b", point.inDoubt ? "≥ " : "", exactBytes(point.value, unit) || amount(point.value, unit, 4)),
    point.margin > 0 && h("span.quiet", ` ± ${amount(point.margin, unit, 2)}`),
    date,
  );
}

/** A piece of the line, drawn as the chart draws it. */
function swatch({ colour, dash }) {
  const [picture, stroke] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  const style = { d: "M0 4H30", stroke: colour, "stroke-width": 2, "stroke-dasharray": dash.join(" ") || "none" };
  for (const [name, value] of Object.entries(style)) stroke.setAttribute(name, value);
  picture.append(stroke);
  return picture;
}

function legendEntry(line, figure) {
  const key = lineKey(line.series);
  const others = route.settings.getAll("hide").filter((each) => each !== key);
  return h(
    "label",
    h("input", {
      type: "checkbox",
      id: `line-${line.series.number}`,
      checked: !line.hidden,
      onchange: () => route.change({ hide: line.hidden ? others : [...others, key] }),
      style: `accent-color: ${line.colour}`,
    }),
    swatch(line),
    h("span.line-name", line.name),
    figure,
  );
}

function chartKey(lines) {
  const points = lines.flatMap((line) => line.points);
  return h(
    "p.key",
    points.some((point) => point.margin > 0) && h("span", "Bands are 99.9% intervals"),
    lines.some((line) => line.steps.length) && h("span", h("b.regressed", "▲"), h("b.improved", "▼"), " step"),
    points.some((point) => point.failed) && h("span", h("b.regressed", "✕"), " failed"),
    points.some((point) => point.afterGap) && h("span", "Gaps are nights without a figure"),
    points.some((point) => point.inDoubt) && h("span", "≥ more may have leaked"),
    distinct(points.flatMap((point) => point.marks)).map((mark) =>
      h("span", h("b", MARK_LETTERS[mark]), ` ${mark} changed`),
    ),
  );
}

function wholePeriod(lines) {
  const times = lines.flatMap((line) => [line.points[0].run.time, line.points.at(-1).run.time]);
  return [Math.min(...times), Math.max(...times)];
}

function period([first, last]) {
  const [from, to] = ["from", "to"].map((name) => Date.parse(route.get(name)));
  if (from < to) return [from, to];
  return [Number(route.get("days")) > 0 ? Math.max(first, last - route.get("days") * DAY) : first, last];
}

/** The period after one step of zoom or to one side, or nothing if that is the whole. It zooms in on the cursor, or on the end. */
function moved([from, to], [first, last], way, cursor) {
  const length = Math.max(60_000, (to - from) * ({ in: 0.5, out: 2 }[way] ?? 1));
  if (length >= last - first) return null;
  const middle = { in: cursor ?? to, out: (from + to) / 2, earlier: from, later: to }[way];
  const start = Math.max(first, Math.min(last - length, Math.round(middle - length / 2)));
  return [start, start + Math.ceil(length)];
}

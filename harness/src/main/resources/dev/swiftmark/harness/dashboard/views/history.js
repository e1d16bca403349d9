"use strict";
// The list of every benchmark that was ever run, and the chart of one of its metrics.

const LINE_FILTERS = ["lane", "toolchain", "target", "optimization"];
const DASHES = [[], [6, 4], [2, 3], [10, 3, 2, 3]];
const COLOURS = 8;

async function historyView(index) {
  const benchmark = route.get("benchmark");
  if (!benchmark) return benchmarkList(index.series);
  const own = index.series.filter((series) => series.benchmark === benchmark);
  const metrics = distinct(own.map((series) => series.metric));
  const metric = route.get("metric") || metrics[0];
  const first = own.find((series) => series.metric === metric);
  const back = h("a.back", { href: route.to("history") }, "← All benchmarks");
  if (!first)
    return [
      back,
      title(benchmark),
      tabs("metric", metrics),
      card(null, nothing("No run has this benchmark with this metric.")),
    ];

  const all = styled(await loadChart(index, first));
  const matches = matcher(LINE_FILTERS);
  const lines = preferring(
    all.filter((line) => matches(line.series)),
    (line) => line.points.some((point) => !isUnsupported(point)),
  );
  const has = (test) => lines.some((line) => line.points.some(test));
  const hasRatios = has((point) => point.ratio != null);
  const usual = has((point) => point.marks.includes("machine")) ? "ratio" : "score";
  const show = hasRatios ? route.get("show") || usual : "score";
  const plotted = lines.map((line) => plottedAs(line, show === "ratio"));
  const zoomed = route.get("from") !== "";
  return [
    back,
    title(benchmark),
    tabs("metric", metrics, metric),
    filterBar(
      all.map((line) => line.series),
      LINE_FILTERS,
      hasRatios &&
        select(
          "Show",
          "show",
          [
            ["score", "As measured"],
            ["ratio", "Ratio to the reference"],
          ],
          show,
        ),
      select("Scale", "scale", [
        ["", "To fit"],
        ["linear", "Linear"],
        ["log", "Logarithmic"],
      ]),
      select(
        "Period",
        "days",
        [
          ["", "All"],
          ["30", "30 days"],
          ["90", "90 days"],
          ["365", "A year"],
          ...(zoomed ? [["zoom", "As zoomed"]] : []),
        ],
        zoomed ? "zoom" : route.get("days"),
        () => ({ from: "", to: "" }),
      ),
    ),
    lines.length
      ? [...grouped(plotted, (line) => line.unit)].sort(([a], [b]) => byName(b, a)).map(([, alike]) => chartCard(alike))
      : card(null, noMatch()),
    lines.length > 0 && eventCards(plotted.filter((line) => !line.hidden)),
  ];
}

const statusOf = (point) => point?.reason?.replace(/:.*/s, "");
const isUnsupported = (point) => statusOf(point) === "unsupported";

function benchmarkList(series) {
  const benchmarks = [...grouped(series.filter(matcher()), (each) => each.benchmark)].sort(([a], [b]) => byName(a, b));
  const link = (benchmark, metric) => route.with({ benchmark, metric, q: "" });
  const row = ([benchmark, own]) =>
    h(
      "tr",
      h("td", h("a", { href: link(benchmark, own[0].metric) }, benchmark)),
      h(
        "td",
        h(
          "div.tabs",
          distinct(own.map((each) => each.metric)).map((metric) => h("a", { href: link(benchmark, metric) }, metric)),
        ),
      ),
    );
  return [
    title("History", "Every benchmark that was ever run. Choose a metric for its chart."),
    filterBar(series),
    card(null, benchmarks.length ? table(["Benchmark", "Metrics"], benchmarks, row) : noMatch()),
  ];
}

/** A colour for each place and a dash for each variant, which filtering leaves as they are. */
function styled(lines) {
  const series = lines.map((line) => line.series);
  const [place, lane, variant] = [
    placeNamer(series),
    namer(series, ["lane"]),
    namer(series, ["toolchain", "optimization", "flags", "args"]),
  ];
  const where = (each) => dotted(place(each), lane(each));
  const [places, variants] = [where, variant].map((name) => distinct(series.map(name)).sort(byName));
  const hidden = route.settings.getAll("hide");
  return lines
    .map((line) => {
      const name = dotted(where(line.series), variant(line.series));
      return {
        ...line,
        name,
        hidden: hidden.includes(name),
        colour: cssValue(`--line-${places.indexOf(where(line.series)) % COLOURS}`),
        dash: DASHES[variants.indexOf(variant(line.series)) % DASHES.length],
      };
    })
    .sort((a, b) => byName(a.name, b.name));
}

/** A line without ratios, such as a board's, keeps its scores. A ratio cancels the machine. */
function plottedAs(line, ratios) {
  const asRatio = ratios && line.points.some((point) => point.ratio != null);
  return {
    ...line,
    unit: asRatio ? TIMES_REFERENCE : line.series.unit,
    steps: asRatio ? line.ratioSteps : line.steps,
    points: line.points.map((point) => ({
      ...point,
      value: asRatio ? point.ratio : point.score,
      margin: asRatio ? point.ratio * point.ratioError : (point.error ?? 0),
      marks: point.marks.filter((mark) => mark !== (asRatio ? "machine" : "reference")),
      failed: point.reason != null && !isUnsupported(point),
    })),
  };
}

function chartCard(lines) {
  const [
    {
      unit,
      series: { metric },
    },
  ] = lines;
  const visible = lines.filter((line) => !line.hidden);
  const values = visible
    .flatMap((line) => line.points.map((point) => point.value))
    .filter((value) => value != null)
    .sort((a, b) => a - b);
  const logarithmic =
    values[0] > 0 && (route.get("scale") || (values.at(-1) / values[0] > 20 ? "log" : "linear")) === "log";
  const legend = h("div.legend");
  const figures = lines.map(() => h("span.figure"));
  const caption = h("p.caption", { "aria-live": "polite" });
  const onCursor = (time) => {
    const points = lines.map((line) =>
      time ? line.points.find((point) => point.run.time === time) : line.points.at(-1),
    );
    const run = time && points.find(Boolean)?.run;
    caption.textContent = run
      ? dotted(
          minute(time),
          run.lane,
          commitOf(run),
          run.toolchains.map((each) => `${each.selector} ${shortVersion(each)}`),
        )
      : "Latest figures";
    points.forEach((point, i) => figures[i].replaceChildren(figureOf(point, unit)));
  };
  onCursor();
  legend.append(...lines.map((line, i) => legendEntry(line, figures[i])));
  const onZoom = (range) =>
    route.change(Object.fromEntries(["from", "to"].map((name, i) => [name, new Date(range[i]).toISOString()])));
  const heading =
    unit === TIMES_REFERENCE
      ? `${metric}, as a ratio to the reference toolchain`
      : metric === "launch" && unit === "count"
        ? "launch, in instructions from reset"
        : metric;
  return card(
    [heading, logarithmic && pill("tag", "log scale")],
    values.length
      ? [chart(visible, { unit, logarithmic, range: period(visible), onCursor, onZoom }), chartKey(visible)]
      : nothing("There is no figure to draw."),
    caption,
    legend,
  );
}

function figureOf(point, unit) {
  if (point?.value == null) return h("span.quiet", { title: point?.reason }, statusOf(point) ?? "–");
  return h(
    "span",
    h("b", amount(point.value, unit, 4)),
    point.margin > 0 && h("span.quiet", ` ± ${amount(point.margin, unit, 2)}`),
  );
}

function legendEntry({ name, series, hidden, colour, dash }, figure) {
  const others = route.settings.getAll("hide").filter((each) => each !== name);
  const onchange = () => route.change({ hide: hidden ? others : [...others, name] });
  const stroke = ["solid", "dashed", "dotted", "double"][DASHES.indexOf(dash)];
  return h(
    "label",
    h("input", {
      type: "checkbox",
      id: `line-${series.number}`,
      checked: !hidden,
      onchange,
      style: `accent-color: ${colour}`,
    }),
    h("i", { style: `border-top: 3px ${stroke} ${colour}` }),
    h("span.name", name),
    figure,
  );
}

function chartKey(lines) {
  const points = lines.flatMap((line) => line.points);
  const marks = distinct(points.flatMap((point) => point.marks));
  return h(
    "p.key",
    points.some((point) => point.margin > 0) && h("span", "Bands are 99.9% intervals"),
    lines.some((line) => line.steps.length) && h("span", h("b.regressed", "▲"), h("b.improved", "▼"), " step"),
    points.some((point) => point.failed) && h("span", h("b.regressed", "✕"), " failed"),
    marks.map((mark) => h("span", h("b", MARK_LETTERS[mark]), ` ${mark} changed`)),
    h("span", "Drag to zoom"),
  );
}

function period(lines) {
  const times = lines.flatMap((line) => [line.points[0].run.time, line.points.at(-1).run.time]);
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const [from, to] = ["from", "to"].map((name) => Date.parse(route.get(name)));
  if (from < to) return [from, to];
  return [Number(route.get("days")) > 0 ? Math.max(first, last - route.get("days") * 86_400_000) : first, last];
}

/** All that the charts mark, as text. A snapshot changes nightly, which would bury the steps. */
function eventCards(lines) {
  const found = lines.flatMap((line) => {
    const steps = new Map(line.steps.map((step) => [step.run, step]));
    return line.points.map((point, i) => {
      const previous = line.points[i - 1];
      return {
        line,
        point,
        previous,
        step: steps.get(point.run),
        stopped: point.reason !== (previous?.reason ?? null) && point.reason,
        mended: previous?.failed && point.reason == null,
      };
    });
  });
  const matters = ({ step, stopped, mended }) => step || stopped || mended;
  const listed = (heading, events) =>
    events.length ? card(heading, eventTable(events)) : quietCard(heading, "None so far.");
  return [
    listed("Steps and failures", found.filter(matters)),
    listed(
      "Other changes",
      found.filter((each) => !matters(each) && each.point.marks.length),
    ),
  ];
}

function eventTable(found) {
  // A new toolchain is marked on each of its lines, and is said once.
  const groups = [
    ...grouped(found, (each) =>
      JSON.stringify([each.point.run.number, each.point.marks, each.stopped, each.mended, each.step && each.line.name]),
    ).values(),
  ];
  groups.sort(([a], [b]) => b.point.run.time - a.point.run.time);
  return h(
    "div.events",
    table(
      ["Run", "Lines", "What happened"],
      groups,
      (group) => {
        const [{ line, point, previous, step, stopped, mended }] = group;
        const comparison =
          previous && route.to("compare", { base: previous.run.id, candidate: point.run.id, q: line.series.benchmark });
        return h(
          "tr",
          h("td.date", previous ? h("a", { href: comparison }, minute(point.run.time)) : minute(point.run.time)),
          h(
            "td",
            group.length > 2
              ? h("span", { title: group.map((each) => each.line.name).join("\n") }, counted(group.length, "line"))
              : group.map((each) => h("div", each.line.name)),
          ),
          h(
            "td",
            step && [
              pill(
                step.after > step.before ? "regressed" : "improved",
                `step ${change(step.before, step.after, line.unit)}`,
              ),
              `${amount(step.before, line.unit)} → ${amount(step.after, line.unit)} `,
            ],
            mended && pill("improved", "runs again"),
            point.marks.map((mark) => pill("tag", `${mark} changed`)),
            point.marks.includes("toolchain") &&
              distinct(group.map((each) => compilerOf(point.run, each.line.series.toolchain).version)).map(sub),
            stopped && [
              pill(point.failed ? "regressed" : "tag", statusOf(point)),
              message(stopped.replace(/^\w+: /, "")),
            ],
          ),
        );
      },
      10,
    ),
  );
}

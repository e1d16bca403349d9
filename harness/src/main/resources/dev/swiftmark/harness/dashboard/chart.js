"use strict";
// Lines over time, with their error bands, marks, failures and steps.
// A line is { colour, dash, steps, points: [{ run, value, margin, marks, failed }] }.

const MARK_LETTERS = { toolchain: "T", source: "S", method: "M", machine: "H", reference: "R" };
const ROUND_STEPS = Array.from({ length: 22 }, (unused, i) =>
  [1, 2, 5].map((digit) => Number(`${digit}e${i - 7}`)),
).flat();
const cssValue = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);

/** onCursor is given the time under the cursor, or nothing. */
function chart(lines, { unit, logarithmic, range, onCursor, onZoom }) {
  const times = distinct(lines.flatMap((line) => line.points.map((point) => point.run.time))).sort((a, b) => a - b);
  // uPlot leaves a gap at null, and draws across undefined: the time of another lane's run.
  const values = lines.map((line) => {
    const byTime = new Map(line.points.map((point) => [point.run.time, point.value]));
    return times.map((time) => byTime.get(time));
  });
  const inRange = lines
    .flatMap((line) => line.points)
    .filter(({ run }) => run.time >= range[0] && run.time <= range[1]);
  const whole = inRange.every((point) => Number.isInteger(point.value ?? 0));
  const axis = {
    stroke: cssValue("--quiet"),
    font: `12px ${cssValue("--font")}`,
    grid: { stroke: cssValue("--rule"), width: 1 },
    ticks: { show: false },
  };
  const slack = (range[1] - range[0]) / 50 || 3_600_000;
  const options = {
    ms: 1,
    tzDate: (time) => uPlot.tzDate(new Date(time), "Etc/UTC"),
    legend: { show: false },
    padding: [26, 34, 0, 0],
    cursor: { y: false, drag: { setScale: false, dist: 8 }, points: { size: 8 } },
    scales: {
      x: { range: () => [range[0] - slack, range[1] + slack] },
      y: { distr: logarithmic ? 3 : 1, range: () => extent(inRange, logarithmic, whole) },
    },
    axes: [
      {
        ...axis,
        size: 44,
        space: 100,
        grid: { show: false },
        values: (plot, ticks, index, space, step) =>
          ticks.map((time) => (step < 86_400_000 ? `${minute(time).slice(11)}\n${day(time)}` : day(time))),
      },
      {
        ...axis,
        size: 68,
        values: (plot, ticks) => tickLabels(ticks, unit),
        incrs: ROUND_STEPS.filter((step) => step >= 1 || !whole),
        ...(logarithmic && {
          splits: (plot, index, min, max) => logTicks(min, max, unit),
          filter: (plot, ticks) => ticks,
        }),
      },
    ],
    series: [
      {},
      ...lines.map(({ colour, dash }) => ({
        stroke: colour,
        width: 1.75,
        dash: dash.map((length) => length * devicePixelRatio),
        points: { show: false },
      })),
    ],
    hooks: {
      drawAxes: [(plot) => paint(plot, lines, drawMarks, drawBands)],
      draw: [(plot) => paint(plot, lines, drawPoints, drawSteps)],
      setCursor: [(plot) => onCursor(times[plot.cursor.idx])],
      setSelect: [
        (plot) =>
          plot.select.width > 0 && onZoom([0, plot.select.width].map((x) => plot.posToVal(plot.select.left + x, "x"))),
      ],
    },
  };

  const onkeydown = (event) => {
    const { plot } = event.currentTarget;
    const shown = times.filter((time) => time >= range[0] && time <= range[1]);
    const at = plot.cursor.idx == null ? shown.length - 1 : shown.indexOf(times[plot.cursor.idx]);
    const time = shown[{ ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: shown.length - 1 }[event.key]];
    if (time === undefined) return;
    event.preventDefault();
    plot.setCursor({ left: plot.valToPos(time, "x"), top: 1 });
  };
  const element = h("history-chart.chart", {
    tabindex: 0,
    role: "img",
    "aria-label": "History. The arrow keys move from run to run, and the legend gives the figures.",
    onkeydown,
  });
  element.create = (size) => new uPlot({ ...options, ...size }, [times, ...values], element);
  return element;
}

/** Has a plot while it is in the page, and keeps it to its own size. */
customElements.define(
  "history-chart",
  class extends HTMLElement {
    connectedCallback() {
      const size = () => ({ width: this.clientWidth, height: this.clientHeight });
      this.plot = this.create(size());
      this.resizing = new ResizeObserver(() => this.plot.setSize(size()));
      this.resizing.observe(this);
    }

    disconnectedCallback() {
      this.resizing.disconnect();
      this.plot.destroy();
    }
  },
);

/** A band is cut off where it would flatten every line. */
function extent(points, logarithmic, whole) {
  let [low, high] = [Infinity, -Infinity];
  for (const { value, margin } of points) {
    if (value == null) continue;
    const shown = Math.min(margin, Math.abs(value) / 4);
    [low, high] = [Math.min(low, value - shown), Math.max(high, value + shown)];
  }
  if (low > high) return [1, 2];
  if (logarithmic) return [low / 1.25, high * 1.25];
  const room = Math.max((high - low) / 10, Math.abs(high) / 100, whole ? 1 : 0);
  return [low < 0 ? low - room : Math.max(0, low - room), high + room];
}

function logTicks(min, max, unit) {
  const factor = unit.startsWith("B") ? (max / min > 500 ? 4 : 2) : 10;
  const multiples =
    max / min < 4
      ? factor === 10
        ? [1, 1.5, 2, 3, 4, 5, 7]
        : [1, 1.25, 1.5]
      : factor === 10 && max / min < 500
        ? [1, 2, 5]
        : [1];
  const ticks = [];
  for (let power = factor ** Math.floor(Math.log(min) / Math.log(factor)); power <= max; power *= factor)
    ticks.push(...multiples.map((each) => each * power));
  return ticks.filter((tick) => tick >= min && tick <= max);
}

/** With as many digits as it takes to tell them apart. */
function tickLabels(ticks, unit, digits = 3) {
  const labels = ticks.map((tick) => amount(tick, unit, digits).replace(/(\.\d*[1-9])0+\b|\.0+\b/, "$1"));
  return digits < 8 && distinct(labels).length < labels.length ? tickLabels(ticks, unit, digits + 1) : labels;
}

/** Gives each painter the canvas, measured in CSS pixels. */
function paint(plot, lines, ...painters) {
  const { ctx } = plot;
  const [left, top, width, height] = ["left", "top", "width", "height"].map((side) => plot.bbox[side] / uPlot.pxRatio);
  const x = (run) => left + plot.valToPos(run.time, "x");
  const y = (value) => top + Math.max(0, Math.min(height, plot.valToPos(Math.max(value, plot.scales.y.min), "y")));
  for (const painter of painters) {
    ctx.save();
    ctx.scale(uPlot.pxRatio, uPlot.pxRatio);
    ctx.beginPath();
    ctx.rect(left, 0, width, top + height + 6);
    ctx.clip();
    ctx.setLineDash([]);
    Object.assign(ctx, {
      font: `600 11px ${cssValue("--font")}`,
      textAlign: "center",
      textBaseline: "middle",
      lineWidth: 1,
    });
    painter(ctx, lines, { x, y, left, top, bottom: top + height });
    ctx.restore();
  }
}

function drawBands(ctx, lines, { x, y }) {
  for (const line of lines) {
    const stretches = [[]];
    for (const point of line.points) point.value == null ? stretches.push([]) : stretches.at(-1).push(point);
    Object.assign(ctx, { fillStyle: line.colour, globalAlpha: 0.2 / Math.sqrt(lines.length) });
    for (const stretch of stretches) {
      // One run alone still gets a band that can be seen.
      const edge = (side) =>
        stretch.flatMap(({ run, value, margin }) =>
          (stretch.length === 1 ? [-5, 5] : [0]).map((offset) => [x(run) + offset, y(value + side * margin)]),
        );
      ctx.beginPath();
      for (const corner of [...edge(1), ...edge(-1).reverse()]) ctx.lineTo(...corner);
      ctx.fill();
    }
  }
}

/** Marks that would run into each other share one rule. */
function drawMarks(ctx, lines, { x, left, top, bottom }) {
  const marked = lines.flatMap((line) => line.points).filter((point) => point.marks.length && x(point.run) >= left);
  const clusters = [];
  for (const { run, marks } of marked.sort((a, b) => a.run.time - b.run.time)) {
    if (!(x(run) - clusters.at(-1)?.at < 22)) clusters.push({ at: x(run), marks: new Set() });
    marks.forEach((mark) => clusters.at(-1).marks.add(mark));
  }
  ctx.fillStyle = cssValue("--quiet");
  for (const { at, marks } of clusters) {
    ctx.globalAlpha = 1;
    ctx.fillText([...marks].map((mark) => MARK_LETTERS[mark]).join(""), at, top - 11);
    ctx.globalAlpha = 0.3;
    ctx.fillRect(at - 0.5, top - 3, 1, bottom - top + 3);
  }
}

function drawPoints(ctx, lines, { x, y, bottom }) {
  const failure = cssValue("--bad");
  for (const { points, colour } of lines) {
    points.forEach((point, i) => {
      const neighbours = [points[i - 1], points[i + 1]].filter((other) => other?.value != null);
      ctx.fillStyle = point.failed ? failure : colour;
      if (point.failed) ctx.fillText("✕", x(point.run), bottom - 6);
      if (point.value == null || (points.length > 40 && neighbours.length > 0)) return;
      ctx.beginPath();
      ctx.arc(x(point.run), y(point.value), 2.5, 0, 2 * Math.PI);
      ctx.fill();
    });
  }
}

function drawSteps(ctx, lines, { x, y }) {
  const [bad, good, paper] = ["--bad", "--good", "--card"].map(cssValue);
  for (const { run, before, after } of lines.flatMap((line) => line.steps)) {
    const up = after > before ? -1 : 1;
    Object.assign(ctx, { fillStyle: after > before ? bad : good, strokeStyle: paper, lineWidth: 3 });
    ctx.beginPath();
    for (const [across, along] of [
      [0, 6],
      [-5.5, -4],
      [5.5, -4],
    ])
      ctx.lineTo(x(run) + across, y(after) + up * along);
    ctx.closePath();
    ctx.stroke();
    ctx.fill();
  }
}

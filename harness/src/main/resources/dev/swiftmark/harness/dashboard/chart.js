"use strict";
// Lines over time, with their error bands, marks, failures and steps.
// A line is { colour, dash, steps, points: [{ run, value, margin, marks, failed, afterGap }] }.

const MARK_LETTERS = { toolchain: "T", source: "S", method: "M", machine: "H", reference: "R" };
const ZOOM_KEYS = { "+": "in", "=": "in", "-": "out", PageUp: "earlier", PageDown: "later", 0: "all" };

/** onCursor is given the time under the cursor, or nothing. onMove is given a way to zoom, and that time. */
function chart(id, lines, { unit, logarithmic, range, onCursor, onZoom, onMove }) {
  const times = distinct(lines.flatMap((line) => line.points.map((point) => point.run.time))).sort((a, b) => a - b);
  const values = lines.map((line) => {
    const byTime = new Map(line.points.map((point) => [point.run.time, point.value]));
    return times.map((time) => byTime.get(time));
  });
  const isShown = (time) => time >= range[0] && time <= range[1];
  const y = valueAxis(
    lines.flatMap((line) => line.points).filter(({ run }) => isShown(run.time)),
    unit,
    logarithmic,
  );
  const slack = (range[1] - range[0]) / 50 || 3_600_000;
  const options = {
    ms: 1,
    tzDate: (time) => uPlot.tzDate(new Date(time), "Etc/UTC"),
    legend: { show: false },
    padding: [26, 34, 0, 0],
    cursor: { y: false, drag: { setScale: false, dist: 8 }, points: { size: 8 } },
    scales: { x: { range: () => [range[0] - slack, range[1] + slack] }, y: y.scale },
    axes: [
      {
        ...axisStyle(),
        size: 44,
        space: 100,
        grid: { show: false },
        values: (plot, ticks, index, space, step) =>
          ticks.map((time) => (step < DAY ? `${minute(time).slice(11)}\n${day(time)}` : day(time))),
      },
      y.axis,
    ],
    // The lines are painted below, since uPlot cannot tell a missed night from another lane's run.
    series: [{}, ...lines.map(({ colour }) => ({ stroke: colour, paths: () => null, points: { show: false } }))],
    hooks: {
      drawAxes: [(plot) => paint(plot, lines, drawMarks, drawBands)],
      draw: [(plot) => paint(plot, lines, drawLines, drawPoints, drawSteps)],
      setCursor: [(plot) => onCursor(times[plot.cursor.idx])],
      setSelect: [
        (plot) =>
          plot.select.width > 0 && onZoom([0, plot.select.width].map((x) => plot.posToVal(plot.select.left + x, "x"))),
      ],
    },
  };

  const onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { plot } = element;
    const shown = times.filter(isShown);
    const at = plot.cursor.idx == null ? shown.length - 1 : shown.indexOf(times[plot.cursor.idx]);
    const time = shown[{ ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: shown.length - 1 }[event.key]];
    if (ZOOM_KEYS[event.key]) onMove(ZOOM_KEYS[event.key], times[plot.cursor.idx]);
    else if (time !== undefined) plot.setCursor({ left: plot.valToPos(time, "x"), top: 1 });
    else return;
    event.preventDefault();
  };
  const followFinger = ({ pointerType, clientX }) => {
    if (pointerType === "mouse") return;
    const { left, width } = element.plot.over.getBoundingClientRect();
    element.plot.setCursor({ left: Math.max(0, Math.min(width, clientX - left)), top: 1 });
  };
  const element = h("plotted-chart.chart", {
    id,
    tabindex: 0,
    role: "img",
    "aria-label":
      "History. The arrow keys move from run to run, and the legend gives the figures. Plus and minus zoom.",
    onkeydown,
    onpointerdown: followFinger,
    onpointermove: followFinger,
  });
  element.create = (size) => new uPlot({ ...options, ...size }, [times, ...values], element);
  return element;
}

/** The parts of a line between its gaps. */
function stretchesOf(line) {
  const stretches = [[]];
  for (const point of line.points) {
    if (point.value == null || point.afterGap) stretches.push([]);
    if (point.value != null) stretches.at(-1).push(point);
  }
  return stretches;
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
    Object.assign(ctx, { fillStyle: line.colour, globalAlpha: 0.2 / Math.sqrt(lines.length) });
    for (const stretch of stretchesOf(line)) {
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

function drawLines(ctx, lines, { x, y }) {
  for (const line of lines) {
    Object.assign(ctx, { strokeStyle: line.colour, lineWidth: 1.75, lineJoin: "round" });
    ctx.setLineDash(line.dash);
    for (const stretch of stretchesOf(line)) {
      ctx.beginPath();
      for (const { run, value } of stretch) ctx.lineTo(x(run), y(value));
      ctx.stroke();
    }
  }
}

function drawPoints(ctx, lines, { x, y, bottom }) {
  for (const line of lines) {
    ctx.fillStyle = cssValue("--bad");
    for (const { run, failed } of line.points) if (failed) ctx.fillText("✕", x(run), bottom - 6);
    ctx.fillStyle = line.colour;
    // Dots would crowd a long line, but a run between two gaps has nothing else.
    const withDots = stretchesOf(line).filter((stretch) => line.points.length <= 40 || stretch.length === 1);
    for (const { run, value } of withDots.flat()) {
      ctx.beginPath();
      ctx.arc(x(run), y(value), 2.5, 0, 2 * Math.PI);
      ctx.fill();
    }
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

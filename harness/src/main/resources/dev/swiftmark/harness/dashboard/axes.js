"use strict";
// What the charts of history and of growth share: the element, and the axis of their figures.

const ROUND_STEPS = Array.from({ length: 22 }, (unused, i) =>
  [1, 2, 5].map((digit) => Number(`${digit}e${i - 7}`)),
).flat();
const cssValue = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);

const axisStyle = () => ({
  stroke: cssValue("--quiet"),
  font: `12px ${cssValue("--font")}`,
  grid: { stroke: cssValue("--rule"), width: 1 },
  ticks: { show: false },
});

/** Has a plot while it is in the page, and keeps it to its own size. */
customElements.define(
  "plotted-chart",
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

/** The scale and the axis for these points, each with a value and a margin. Without any value it has no labels. */
function valueAxis(points, unit, logarithmic) {
  const drawn = points.filter((point) => point.value != null);
  const whole = drawn.every((point) => Number.isInteger(point.value));
  const least = drawn.reduce((min, { value }) => (value > 0 ? Math.min(min, value) : min), Infinity);
  const isLog = logarithmic && least < Infinity;
  // 0 has no logarithm. An asinh scale is linear from there to the least figure, and logarithmic above it.
  const reachesZero = drawn.some((point) => point.value <= 0);
  const ticks = (min, max) => (reachesZero ? [0, ...logTicks(least, max, unit)] : logTicks(min, max, unit));
  return {
    scale: {
      distr: !isLog ? 1 : reachesZero ? 4 : 3,
      asinh: least / 2,
      range: () => extent(drawn, isLog, whole),
    },
    axis: {
      ...axisStyle(),
      size: (plot, labels) => 16 + 7 * Math.max(3, ...(labels ?? []).map((label) => label.length)),
      values: (plot, values) => (drawn.length ? tickLabels(values, unit) : values.map(() => "")),
      incrs: ROUND_STEPS.filter((step) => step >= 1 || !whole),
      ...(isLog && { splits: (plot, index, min, max) => ticks(min, max), filter: (plot, values) => values }),
    },
  };
}

/** A band is cut off where it would flatten every line. */
function extent(points, logarithmic, whole) {
  let [low, high] = [Infinity, -Infinity];
  for (const { value, margin } of points) {
    const shown = Math.min(margin, Math.abs(value) / 4);
    [low, high] = [Math.min(low, value - shown), Math.max(high, value + shown)];
  }
  if (low > high) return [0, 1];
  if (logarithmic) return [low > 0 ? low / 1.25 : low, high * 1.25];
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
  const inside = ticks.filter((tick) => tick >= min && tick <= max);
  return inside.filter((tick, i) => i % Math.ceil(inside.length / 9) === 0);
}

/** With as many digits as it takes to tell them apart. */
function tickLabels(ticks, unit, digits = 3) {
  const labels = ticks.map((tick) => amount(tick, unit, digits).replace(/(\.\d*[1-9])0+\b|\.0+\b/, "$1"));
  return digits < 8 && distinct(labels).length < labels.length ? tickLabels(ticks, unit, digits + 1) : labels;
}

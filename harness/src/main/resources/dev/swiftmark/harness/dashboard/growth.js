"use strict";
// How a figure of a block with parameters grows with them, in the latest night. Java has fitted the exponents.

/** Takes the results of one block and metric. It is nothing unless two of the parameters are numbers. */
function growthCards(results, runs) {
  const numbered = results.filter((result) => isMeasured(result) && Number(result.series.parameter) > 0);
  const curves = [...grouped(numbered, (result) => result.series.setting).values()]
    .filter((points) => points.length > 1)
    .map((points) => ({ series: points[0].series, points, growth: points.find((each) => each.growth)?.growth }));
  const matches = matcher(LINE_FILTERS);
  const shown = styled(curves).filter((curve) => matches(curve.series) && !curve.hidden);
  return [...grouped(shown, (curve) => curve.series.unit).values()].map((alike) => growthCard(alike, runs));
}

function growthCard(curves, runs) {
  const [{ series }] = curves;
  const sizeOf = (result) => Number(result.series.parameter);
  const sizes = distinct(curves.flatMap((curve) => curve.points.map(sizeOf))).sort((a, b) => a - b);
  const at = (curve, size) => curve.points.find((result) => sizeOf(result) === size);
  const values = curves.map((curve) => sizes.map((size) => at(curve, size)?.score ?? null));
  const y = valueAxis(
    values.flat().map((value) => ({ value, margin: 0 })),
    series.unit,
    true,
  );
  const options = {
    legend: { show: false },
    cursor: { show: false },
    padding: [12, 34, 0, 0],
    scales: { x: { time: false, distr: 3, range: () => [sizes[0] / 1.1, sizes.at(-1) * 1.1] }, y: y.scale },
    axes: [
      {
        ...axisStyle(),
        size: 30,
        splits: () => sizes,
        filter: withRoom,
        values: (plot, ticks) => ticks.map((size) => (size == null ? "" : amount(size, "count"))),
      },
      y.axis,
    ],
    series: [
      {},
      ...curves.map(({ colour, dash }) => ({
        stroke: colour,
        width: 1.75,
        dash: dash.map((length) => length * devicePixelRatio),
        spanGaps: true,
        points: { show: true, size: 6, fill: colour },
      })),
    ],
  };
  const plot = h("plotted-chart.chart", {
    role: "img",
    "aria-label": "Growth with the parameter. The table below has the figures.",
  });
  plot.create = (size) => new uPlot({ ...options, ...size }, [sizes, ...values], plot);
  const headings = [
    "Line",
    ...[...sizes.map((size) => amount(size, "count")), "Overall", "Last step"].map((name) => h("th.number", name)),
  ];
  const row = (curve) =>
    h(
      "tr",
      h("td.name", swatch(curve), " ", curve.name),
      sizes
        .map((size) => at(curve, size))
        .map((result) =>
          h(
            "td.number",
            result &&
              h("a", { href: route.toHistory(result.series) }, figure(result.score, series.unit, result.inDoubt)),
          ),
        ),
      [curve.growth?.overall, curve.growth?.lastStep].map((exponent) => h("td.number", h("b", exponent ?? "–"))),
    );
  return h(
    "section.card.growth",
    h("h2", `${series.metric} of ${series.family}, by its parameter`, pill("tag", "log scales")),
    nothing(runs.map(runName).join("; ")),
    plot,
    table("growth", headings, curves, row),
  );
}

/** Leaves out the labels that would run into the one before. */
function withRoom(plot, sizes) {
  let last = -Infinity;
  return sizes.map((size) => {
    const place = plot.valToPos(size, "x");
    if (place - last < 9 * amount(size, "count").length) return null;
    last = place;
    return size;
  });
}

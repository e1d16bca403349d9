"use strict";
// All that a chart marks, as text.

/** Takes every line of the chart, since an event on a hidden one must not pass for none. */
function eventCards(index, all, visible) {
  const found = all.flatMap((line) => {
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
  const listed = (heading, events, doubt) => {
    const shown = events.filter((each) => visible.includes(each.line));
    const hidden = events.filter((each) => !visible.includes(each.line) && !isUnsupported(each.point)).length;
    if (!shown.length && !hidden && !doubt) return quietCard(heading, "None so far.");
    return card(
      heading,
      shown.length > 0 && eventTable(index, heading, shown),
      hidden > 0 && h("p.hidden-note", `Lines that are hidden or filtered out have ${counted(hidden, "event")}.`),
      doubt && h("p.hidden-note", doubt),
    );
  };
  const unsearched = visible.reduce((sum, line) => sum + line.unsearched, 0);
  return [
    listed(
      "Steps and failures",
      found.filter(matters),
      unsearched > 0 &&
        `${counted(unsearched, "figure")} could not be searched for steps. That takes 8 runs in a row above 0, with one machine and method.`,
    ),
    // A snapshot changes nightly, which would bury the steps.
    listed(
      "Other changes",
      found.filter((each) => !matters(each) && each.point.marks.length),
    ),
  ];
}

function eventTable(index, key, found) {
  // A new toolchain is marked on each of its lines, and is said once.
  const groups = [
    ...grouped(found, (each) =>
      JSON.stringify([
        each.point.run.number,
        each.point.marks,
        each.stopped,
        each.mended,
        each.step?.before,
        each.step?.after,
      ]),
    ).values(),
  ];
  groups.sort(([a], [b]) => b.point.run.time - a.point.run.time);
  return h(
    "div.events",
    table(key, ["Run", "Lines", "What happened"], groups, (group) => eventRow(index, group), 10),
  );
}

function eventRow(index, group) {
  const [{ line, point, previous, step, stopped, mended }] = group;
  const key = `event ${line.series.number} ${point.run.id}`;
  const names = () => group.map((each) => h("div", each.line.name));
  const href =
    previous && route.to("compare", { base: previous.run.id, candidate: point.run.id, q: line.series.benchmark });
  const selectors = distinct(group.map((each) => each.line.series.toolchain));
  return h(
    "tr",
    h("td.date", href ? h("a", { href }, minute(point.run.time)) : minute(point.run.time)),
    h("td.place", group.length > 2 ? folded("", `${key} lines`, counted(group.length, "line"), names) : names()),
    h(
      "td.wide",
      step && [
        pill(step.after > step.before ? "regressed" : "improved", `step ${change(step.before, step.after, line.unit)}`),
        `${amount(step.before, line.unit)} → ${amount(step.after, line.unit)} `,
      ],
      mended && pill("improved", "runs again"),
      point.marks.map((mark) => pill("tag", `${mark} changed`)),
      stopped && [pill(point.failed ? "regressed" : "tag", statusOf(point)), message(reasonOf(point), key)],
      previous && h("dl", changeFacts(index, previous.run, point.run, selectors)),
    ),
  );
}

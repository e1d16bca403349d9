"use strict";
// Which language features work on which target.

const FEATURE_FILTERS = ["lane", "toolchain", "target"];
const OUTCOMES = {
  runs: ["improved", "yes"],
  builds: ["new", "builds"],
  "does-not-build": ["regressed", "does not build"],
  "fails-to-run": ["regressed", "fails to run"],
  "not-tried": ["tag", "not tried"],
};

async function featuresView() {
  const { tables, damaged } = await load("features");
  const all = tables.flatMap(({ lane, features }) =>
    features.map((each) => ({
      ...each,
      lane,
      searched: searchable(lane, each.feature, each.toolchain, each.target, each.runner, OUTCOMES[each.outcome][1]),
    })),
  );
  const remedy = (file) => [h("code", `swiftmark features --format json > results/${file}`), "."];
  const heading = [
    title("Features", "A probe of each language feature, built and run on each target. Open an answer for its reason."),
    damaged.map((file) => notice(`${file} is damaged. Write it again with `, remedy(file))),
  ];
  if (!all.length)
    return [
      heading,
      !damaged.length && card(null, nothing("There is no feature table. Make one with ", remedy("features.json"))),
    ];
  const matches = matcher(FEATURE_FILTERS);
  const shown = [
    ...grouped(
      all.filter((each) => matches(each, each)),
      (each) => dotted(each.toolchain, each.lane),
    ),
  ];
  return [
    heading,
    filterBar(all, FEATURE_FILTERS),
    shown.map(([name, found], place) =>
      folded(".card", `features of ${name}`, h("b", name), () => featureTable(name, found), place === 0),
    ),
    !shown.length && card(null, noMatch()),
  ];
}

function featureTable(key, found) {
  const place = placeNamer(found);
  const places = distinct(found.map(place));
  const rows = ([feature, own]) => {
    // A reason is a compiler's log, so it gets a row of the table's whole width.
    const reasonCell = h("td.wide", { colspan: places.length + 1 });
    const reasonRow = h("tr.reason", reasonCell);
    const show = (name) => {
      const reason = own.find((each) => place(each) === name)?.reason;
      reasonRow.hidden = !reason;
      reasonCell.replaceChildren(reason ? h("pre", `${name}: ${reason}`) : "");
      for (const each of row.querySelectorAll("button")) each.ariaExpanded = String(each.value === name);
    };
    const toggle = ({ currentTarget: { value, ariaExpanded } }) => {
      memory.shown.set(key + feature, ariaExpanded === "true" ? null : value);
      show(memory.shown.get(key + feature));
    };
    const answer = (each) => {
      const text = pill(...OUTCOMES[each.outcome]);
      return each.reason ? h("button.answer", { type: "button", value: place(each), onclick: toggle }, text) : text;
    };
    const row = h(
      "tr",
      h("th.name", { scope: "row" }, feature),
      places.map((name) => h("td", own.filter((each) => place(each) === name).map(answer))),
    );
    show(memory.shown.get(key + feature));
    return [row, reasonRow];
  };
  return h(
    "div.matrix",
    table(`features ${key}`, ["Feature", ...places], [...grouped(found, (each) => each.feature)], rows),
  );
}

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
  const all = (await load("features")).flatMap(({ lane, features }) => features.map((each) => ({ ...each, lane })));
  const heading = title(
    "Features",
    "A probe of each language feature, built and run on each target. Open an answer for its reason.",
  );
  if (!all.length)
    return [
      heading,
      card(
        null,
        nothing(
          "There is no feature table. Make one with ",
          h("code", "swiftmark features --format json > results/features.json"),
          ".",
        ),
      ),
    ];
  const tables = [...grouped(all.filter(matcher(FEATURE_FILTERS)), (each) => dotted(each.toolchain, each.lane))];
  return [
    heading,
    filterBar(all, FEATURE_FILTERS),
    tables.map(([name, found]) => card(name, featureTable(found))),
    !tables.length && card(null, noMatch()),
  ];
}

function featureTable(found) {
  const place = placeNamer(found);
  const places = distinct(found.map(place));
  const answer = ({ outcome, reason }) =>
    reason
      ? h("details.message", h("summary", pill(...OUTCOMES[outcome])), h("pre", reason))
      : pill(...OUTCOMES[outcome]);
  return h(
    "div.matrix",
    table(["Feature", ...places], [...grouped(found, (each) => each.feature)], ([feature, row]) =>
      h(
        "tr",
        h("th", { scope: "row" }, feature),
        places.map((name) => h("td", row.filter((each) => place(each) === name).map(answer))),
      ),
    ),
  );
}

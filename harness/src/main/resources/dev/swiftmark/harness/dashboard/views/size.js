"use strict";
// What each program's bytes are.

const SIZE_FILTERS = ["lane", "toolchain", "target", "optimization"];

async function sizeView(index) {
  const sizes = (await loadLatest(index)).filter((result) => isMeasured(result) && result.sections);
  const series = sizes.map((result) => result.series);
  const [place, variant] = [placeNamer(series), namer(series, ["lane", "toolchain", "optimization", "flags", "args"])];
  const sections = distinct(sizes.flatMap((result) => Object.keys(result.sections)));
  const matches = matcher(SIZE_FILTERS);
  const programs = [
    ...grouped(
      sizes.filter((result) => matches(result.series)),
      (result) => result.series.benchmark,
    ),
  ].sort(([a], [b]) => byName(a, b));
  const headings = () => [
    "Target",
    h("th.number", "Size"),
    "Share",
    ...sections.map((name) => h("th.number", h(`i.swatch.${name}`), name)),
  ];
  const row = ({ series: own, score, sections: bytes }) =>
    h(
      "tr",
      h("td", h("a", { href: route.toHistory(own) }, place(own)), " ", sub(variant(own))),
      h("td.number", { title: score }, h("b", amount(score, "B"))),
      h(
        "td.share",
        h(
          "div.bar",
          sections.map(
            (name) =>
              bytes[name] > 0 &&
              h(`i.${name}`, {
                style: `flex: ${bytes[name]}`,
                title: `${name}: ${((100 * bytes[name]) / score).toFixed(1)}%`,
              }),
          ),
        ),
      ),
      sections.map((name) => h("td.number", { title: bytes[name] }, amount(bytes[name], "B"))),
    );
  return [
    title(
      "Size by section",
      "Stripped programs of the latest run. Metadata is Swift's reflection, type and conformance records; other is headers, tables and padding.",
    ),
    filterBar(series, SIZE_FILTERS),
    programs.map(([benchmark, own]) =>
      card(
        benchmark,
        h(
          "div.sizes",
          table(
            headings(),
            own.sort((a, b) => b.score - a.score),
            row,
          ),
        ),
      ),
    ),
    !programs.length &&
      card(
        null,
        sizes.length ? noMatch() : nothing("The latest run measured no size. Add ", h("code", "--metric size"), "."),
      ),
  ];
}

"use strict";
// What each program's bytes are.

const SIZE_FILTERS = ["lane", "group", "toolchain", "target", "optimization"];

async function sizeView(index) {
  const runs = shownRuns(index);
  const sizes = (await loadAllResults(index, runs)).filter((result) => result.series.metric === "size");
  const series = sizes.map((result) => result.series);
  const names = {
    place: placeNamer(series),
    variant: namer(series, ["lane", "toolchain", "optimization", "flags", "args"]),
  };
  const sections = distinct(sizes.flatMap((result) => Object.keys(result.sections ?? {})));
  const shown = narrower(SIZE_FILTERS)(sizes);
  const fails = ([, own]) => own.some(isFailing);
  const programs = [...grouped(shown, (result) => result.series.benchmark)].sort(
    (a, b) => fails(b) - fails(a) || byName(a[0], b[0]),
  );
  const headings = () => [
    "Target",
    h("th.number", "Size"),
    "",
    ...sections.map((name) => h("th.number", h(`i.swatch.${name}`), name)),
  ];
  const rows = (key, own) =>
    h(
      "div.sizes",
      table(key, headings(), own, (result) => sizeRow(result, sections, names)),
    );
  const programCard = ([benchmark, own]) => {
    const tried = preferring(own, wasTried).sort(
      (a, b) => isFailing(b) - isFailing(a) || (b.score ?? 0) - (a.score ?? 0),
    );
    const others = own.filter((result) => !tried.includes(result));
    const key = `size ${benchmark}`;
    return card(
      benchmark,
      rows(key, tried),
      others.length > 0 &&
        folded(".message", `${key} unsupported`, `${others.length} unsupported`, () => rows(`${key} others`, others)),
    );
  };
  return [
    title(
      "Size by section",
      "Stripped programs. Metadata is Swift's reflection, type and conformance records; other is headers, tables and padding.",
    ),
    runPicker(index, runs),
    filterBar(
      series,
      SIZE_FILTERS,
      select("Figures", "bytes", [
        ["", "Rounded"],
        ["exact", "Exact bytes"],
      ]),
    ),
    hiddenNote(sizes.filter(isFailing).length - shown.filter(isFailing).length, "failed build"),
    list("sizes", programs, programCard, 10),
    !programs.length &&
      card(
        null,
        sizes.length ? noMatch() : nothing("This run measured no size. Add ", h("code", "--metric size"), "."),
      ),
  ];
}

function sizeRow(result, sections, { place, variant }) {
  const { series, score, sections: bytes, status, reason } = result;
  const name = h("td.name", h("a", { href: route.toHistory(series) }, place(series)), " ", sub(variant(series)));
  if (!isMeasured(result))
    return h(
      "tr",
      name,
      h(
        "td.wide",
        { colspan: sections.length + 2 },
        pill(isFailing(result) ? "regressed" : "tag", status),
        message(reason, series.number),
      ),
    );
  const text = (value) => (route.get("bytes") && exactBytes(value, "B")) || amount(value, "B");
  const share = (section) => bytes[section] > 0 && h(`i.${section}`, { style: `flex: ${bytes[section]}` });
  return h(
    "tr",
    name,
    h("td.number", h("b", text(score))),
    h("td.share", h("div.bar", sections.map(share))),
    sections.map((section) => h("td.number", text(bytes[section]))),
  );
}

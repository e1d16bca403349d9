"use strict";
// The search box and the filters, which every view shares.

const FILTERS = { lane: "Lane", toolchain: "Toolchain", target: "Target", optimization: "Level", metric: "Metric" };
const SEARCHED = ["benchmark", "feature", "group", "says", "runner", "flags", "args", ...Object.keys(FILTERS)];

/** Each word of the search must be in one of an item's names. An item passes a filter on what it lacks. */
function matcher(names = Object.keys(FILTERS)) {
  const words = route.get("q").toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = names.map((name) => [name, route.get(name)]).filter(([, value]) => value);
  return (item) =>
    chosen.every(([name, value]) => (item[name] ?? value) === value) &&
    words.every((word) =>
      SEARCHED.some((name) =>
        String(item[name] ?? "")
          .toLowerCase()
          .includes(word),
      ),
    );
}

/** Offers the filters that make a difference to these items. */
function filterBar(items, names = Object.keys(FILTERS), ...others) {
  const fields = names.map((name) => {
    const values = distinct([...items.map((item) => item[name]), route.get(name) || null]).filter(
      (value) => value != null,
    );
    const options = values
      .filter(Boolean)
      .sort(byName)
      .map((value) => [value, value]);
    return (values.length > 1 || route.get(name) !== "") && select(FILTERS[name], name, [["", "All"], ...options]);
  });
  const narrowing = ["q", ...names].filter((name) => route.get(name));
  const cleared = route.with(Object.fromEntries(narrowing.map((name) => [name, ""])));
  return h("div.filters", fields, others, narrowing.length > 0 && h("a.clear", { href: cleared }, "Clear"));
}

/** Leaves out what is only ever unsupported, unless that is all there is. */
const preferring = (items, hasFigures) => (items.some(hasFigures) ? items.filter(hasFigures) : items);

const NO_MATCH = "Nothing matches the search and the filters.";
const noMatch = () => nothing(NO_MATCH);

"use strict";
// The search box and the filters, which every view shares.

const FILTERS = {
  lane: "Lane",
  group: "Group",
  toolchain: "Toolchain",
  target: "Target",
  optimization: "Level",
  metric: "Metric",
};

/**
 * Each word of the search must be among an item's names, or in what else is said of it, such as its status.
 * An item passes a filter on what it lacks, and can have several values for one.
 */
function matcher(names = Object.keys(FILTERS)) {
  const wanted = route.get("q").toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = names.map((name) => [name, route.get(name)]).filter(([, value]) => value);
  const has = (own, value) => (Array.isArray(own) ? own.includes(value) : (own ?? value) === value);
  return (item, said = {}) => {
    if (!chosen.every(([name, value]) => has(item[name], value))) return false;
    if (!wanted.length) return true;
    const text = `${item.searched} ${said.status ?? said.verdict ?? ""} ${said.reason?.toLowerCase() ?? ""}`;
    return wanted.every((word) => text.includes(word));
  };
}

/** For results and verdicts, which each have a series. */
function narrower(names) {
  const matches = matcher(names);
  return (items) => items.filter((each) => matches(each.series, each));
}

/** Offers the filters that make a difference to these items. */
function filterBar(items, names = Object.keys(FILTERS), ...others) {
  const fields = names.map((name) => {
    const values = distinct([...distinct(items.map((item) => item[name])).flat(), route.get(name) || null]).filter(
      (value) => value != null,
    );
    const options = values
      .filter(Boolean)
      .sort(byName)
      .map((value) => [value, value]);
    return (values.length > 1 || route.get(name) !== "") && select(FILTERS[name], name, [["", "All"], ...options]);
  });
  return h("div.filters", fields, others, ["q", ...names].some((name) => route.get(name)) && clearLink());
}

function clearLink() {
  const cleared = Object.fromEntries(["q", ...Object.keys(FILTERS)].map((name) => [name, ""]));
  // On a chart the metric is the page itself.
  if (route.get("benchmark")) delete cleared.metric;
  return h("a.clear", { href: route.with(cleared) }, "Clear");
}

/** A list that a filter has shortened must not read as good news. */
const hiddenNote = (count, noun) =>
  count > 0 && h("p.hidden-note", `The search and the filters hide ${counted(count, noun)}. `, clearLink());

/** Leaves out what is only ever unsupported, unless that is all there is. */
const preferring = (items, hasFigures) => (items.some(hasFigures) ? items.filter(hasFigures) : items);

const noMatch = () => nothing("Nothing matches the search and the filters. ", clearLink());

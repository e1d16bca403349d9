"use strict";
// Draws the graphs of FlameGraphPage.java. The user's names reach the page only as text.

const { frames, graphs, gaps } = JSON.parse(d3.select("#data").text());
const ROW_PIXELS = 22;
/** A box that is narrower than this share of the view is drawn only after a zoom. */
const NARROWEST = 0.001;
const NO_FUNCTION = { function: "(no known function)", file: "" };

/** A function at one place in the tree of calls. `own` leaves out what it calls. */
const newCall = (name) => ({
  name,
  amount: 0,
  rise: 0,
  own: { amount: 0, rise: 0 },
  lines: new Map(),
  callees: new Map(),
});

/** Adds each stack to the calls and lines that it passes through, as their `amount` or their `rise`. */
function addStacks(root, stacks, field) {
  for (const stack of stacks) {
    let call = root;
    root[field] += stack.amount;
    for (const frame of stack.frames.length ? stack.frames.map((index) => frames[index]) : [NO_FUNCTION]) {
      if (!call.callees.has(frame.function)) call.callees.set(frame.function, newCall(frame.function));
      call = call.callees.get(frame.function);
      call[field] += stack.amount;
      if (!frame.file) continue;
      const location = `${frame.file}:${frame.line}`;
      const key = `${location} ${frame.source}`;
      if (!call.lines.has(key)) call.lines.set(key, { location, source: frame.source, amount: 0, rise: 0 });
      call.lines.get(key)[field] += stack.amount;
    }
    call.own[field] += stack.amount;
  }
}

/** In a comparison a box is as wide as on its dearer side, so that what has gone is still seen. */
const widthOf = ({ amount, rise }) => Math.max(0, amount, amount - rise);

function layOut(graph) {
  const root = newCall("all");
  addStacks(root, graph.stacks, "amount");
  addStacks(root, graph.rises ?? [], "rise");
  const tree = d3.hierarchy(root, (call) => call.callees.values()).sum((call) => widthOf(call.own));
  return d3.partition()(tree.sort((left, right) => right.value - left.value));
}

let graph, tree, zoomed;

const searched = () => d3.select("#search").property("value").trim().toLowerCase();

function matches(node, text) {
  const lines = [...node.data.lines.keys()];
  return text !== "" && node.depth > 0 && [node.data.name, ...lines].some((each) => each.toLowerCase().includes(text));
}

function colourOf(call) {
  if (!graph.rises) return call.lines.size ? "var(--own)" : "var(--other)";
  const strength = Math.sqrt(Math.min(1, Math.abs(call.rise) / widthOf(call) || 0));
  return `color-mix(in srgb, var(${call.rise > 0 ? "--rise" : "--fall"}) ${100 * strength}%, var(--other))`;
}

function figuresOf({ amount: now, rise }) {
  const text = amount(now, graph.unit);
  if (graph.rises) return `${text} (${rise ? difference(now - rise, now, graph.unit) : "unchanged"})`;
  return `${text} (${((100 * now) / tree.data.amount).toFixed(1)}%)`;
}

function showDetail({ data: call }) {
  d3.select("#detail h2").text(call.name);
  d3.select("#detail p").text(`${figuresOf(call)} with what it calls, and ${figuresOf(call.own)} by itself`);
  d3.select("#detail table")
    .selectAll("tr")
    .data([...call.lines.values()].sort((left, right) => widthOf(right) - widthOf(left)))
    .join("tr")
    .selectAll("td")
    .data((line) => [figuresOf(line), line.location, line.source])
    .join("td")
    .text((text) => text);
}

/** A match below another is counted once, so that recursion cannot pass 100%. */
function sumOfMatches(text) {
  const sum = { amount: 0, rise: 0 };
  for (const waiting = [tree]; waiting.length; ) {
    const node = waiting.pop();
    if (matches(node, text)) for (const field in sum) sum[field] += node.data[field];
    else for (const child of node.children ?? []) waiting.push(child);
  }
  return sum;
}

function draw() {
  const text = searched();
  const span = zoomed.x1 - zoomed.x0;
  const across = (x) => Math.min(1, Math.max(0, (x - zoomed.x0) / span));
  const share = (node) => across(node.x1) - across(node.x0);
  const shown = [];
  tree.eachBefore((node) => share(node) >= NARROWEST && shown.push(node));
  d3.select("#flames")
    .selectAll("button")
    .data(shown, (node) => node.key)
    .join("button")
    .text((node) => node.data.name)
    .style("left", (node) => `${100 * across(node.x0)}%`)
    .style("width", (node) => `${100 * share(node)}%`)
    .style("top", (node) => `${ROW_PIXELS * node.depth}px`)
    .style("opacity", (node) => (node.depth < zoomed.depth ? 0.6 : 1))
    .style("background", (node) => (matches(node, text) ? "var(--match)" : colourOf(node.data)))
    .on("pointerenter focus", (_, node) => showDetail(node))
    .on("click", (_, node) => zoomTo(node));
  d3.select("#found").text(text && `Matches: ${figuresOf(sumOfMatches(text))}`);
}

function zoomTo(node) {
  zoomed = node;
  showDetail(node);
  draw();
}

function open(index) {
  graph = graphs[index];
  tree = layOut(graph).each((node, number) => Object.assign(node, { key: `${index} ${number}` }));
  document.title = `${graph.subject}: ${graph.metric}`;
  const colours = graph.rises ? "Red rose and blue fell. Figures are the candidate's." : "Orange is your code.";
  d3.select("#legend").text(
    `Each function stands above those that it calls. ${colours} Choose one to zoom in, and "all" to zoom out.`,
  );
  zoomTo(tree);
}

d3.select("#gaps")
  .selectAll("li")
  .data(gaps)
  .join("li")
  .text((gap) => gap);
d3.select("#graph")
  .on("change", (event) => open(event.target.selectedIndex))
  .selectAll("option")
  .data(graphs)
  .join("option")
  .text((each) => `${each.subject}: ${each.metric}`);
d3.select("#search").on("input", draw);
if (graphs.length) open(0);
else {
  d3.selectAll("header, #detail").style("display", "none");
  d3.select("#legend").text("There is nothing to draw: no call path has a figure, or a difference.");
}

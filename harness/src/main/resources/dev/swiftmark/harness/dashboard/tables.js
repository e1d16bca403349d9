"use strict";
// Lists and tables that stay quick with thousands of rows, and never scroll sideways.

/** Makes the items as they are asked for, and returns the button that asks. */
function paged(key, container, items, make, atFirst) {
  let count = 0;
  const showUpTo = (asked) => {
    // A button would take as much room as the last two.
    const wanted = items.length - asked <= 2 ? items.length : asked;
    container.append(...items.slice(count, wanted).flatMap((item, i) => make(item, count + i)));
    count = wanted;
    more.textContent = `Show more (${(items.length - count).toLocaleString("en")} left)`;
    more.hidden = count === items.length;
  };
  const more = button(null, "", () => {
    showUpTo(count + 5 * atFirst);
    memory.shown.set(key, count);
    fitTables();
  });
  more.className = "more";
  showUpTo(Math.max(atFirst, memory.shown.get(key) ?? 0));
  return more;
}

function list(key, items, make, atFirst) {
  const container = h("div");
  return [container, paged(key, container, items, make, atFirst)];
}

/** A heading is text or a th. An item can make several rows. */
function table(key, headings, items, rows, atFirst = 50) {
  const cells = headings.map((each) => (each instanceof Node ? each : h("th", each)));
  const labels = cells.map((cell) => dotted([...cell.childNodes].map((node) => node.textContent)));
  const labelled = (row) => {
    [...row.cells].forEach((cell, i) => i > 0 && labels[i] && cell.setAttribute("data-label", labels[i]));
    return row;
  };
  const body = h("tbody");
  const more = paged(key, body, items, (item) => [rows(item)].flat().map(labelled), atFirst);
  return [h("div.table", h("table", h("thead", h("tr", cells)), body)), more];
}

/** A table that is too wide for its place becomes a list, in which each figure has its heading above it. */
function fitTables({ anew } = {}) {
  const tables = [...document.querySelectorAll(".table > table")];
  if (anew) for (const each of tables) each.classList.remove("stacked");
  const tooWide = tables.filter((each) => each.offsetWidth > each.parentNode.clientWidth + 1);
  for (const each of tooWide) each.classList.add("stacked");
}

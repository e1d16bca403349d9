"use strict";
// The pieces that views are made of. A string only ever becomes a text node, so users' names stay text.

function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child != null && child !== false) element.append(child);
  return element;
}

const title = (text, ...lead) => h("div.title", h("h1", text), lead.length > 0 && h("p.quiet", lead));
const card = (heading, ...content) => h("section.card", heading && h("h2", heading), content);
const nothing = (...text) => h("p.nothing", text);
const quietCard = (heading, text) => h("section.card.brief", h("h2", heading), nothing(text));
const notice = (...content) => h("div.notice", content);
const pill = (kind, text = kind.replaceAll("-", " ")) => h(`span.pill.${kind}`, text);
const sub = (text) => text && h("small", text);

/** A message of many lines shows its first. */
function message(text) {
  const [first] = text.match(/^.{0,160}/);
  return first === text ? h("small", text) : h("details.message", h("summary", first), h("pre", text));
}

/** A heading is text or a th. Rows are made as they are asked for, since there can be thousands. */
function table(headings, items, row, atFirst = 100) {
  const body = h("tbody");
  const more = h("button.more", { type: "button", onclick: () => show(500) });
  const show = (count) => {
    body.append(...items.slice(body.rows.length, body.rows.length + count).map(row));
    more.textContent = `Show more (${items.length - body.rows.length} left)`;
    more.hidden = body.rows.length === items.length;
  };
  show(atFirst);
  const head = h(
    "thead",
    h(
      "tr",
      headings.map((each) => (each instanceof Node ? each : h("th", each))),
    ),
  );
  return [h("div.scroll", h("table", head, body)), more];
}

/** Options are [value, text]. The id lets the focus outlive a redraw. */
function select(label, name, options, chosen = route.get(name), changes = () => ({})) {
  const onchange = ({ target }) => route.change({ [name]: target.value, ...changes() });
  return h(
    "label.field",
    h("span", label),
    h(
      "select",
      { id: `select-${name}`, onchange },
      options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
    ),
  );
}

const tabs = (name, values, chosen) =>
  h(
    "div.tabs",
    values.map((value) =>
      h(
        "a",
        { id: `tab-${name}-${value}`, href: route.with({ [name]: value }), "aria-current": value === chosen },
        value,
      ),
    ),
  );

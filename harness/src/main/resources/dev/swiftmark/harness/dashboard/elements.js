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
const pill = (kind, text = words(kind)) => h(`span.pill.${kind}`, text);
const sub = (text) => Boolean(text) && h("small", text);

const fact = (name, ...value) => h("div", h("dt", name), h("dd", value));
const button = (id, text, onclick) => h("button", { id, type: "button", onclick }, text);

/** A figure that may be too low says so. */
const figure = (value, unit, inDoubt) => [inDoubt ? "≥ " : "", amount(value, unit), sub(exactBytes(value, unit))];

/** The content is made when it is first opened. The key keeps it open when the view is built again. */
function folded(selector, key, summary, content, openAtFirst = false) {
  const details = h(`details${selector}`, h("summary", summary));
  const fill = () => details.children.length === 1 && details.append(h("div", content()));
  details.open = memory.shown.get(key) ?? openAtFirst;
  if (details.open) fill();
  details.firstChild.onclick = () => {
    memory.shown.set(key, !details.open);
    fill();
  };
  details.ontoggle = () => {
    if (details.open) fill();
    fitTables();
  };
  return details;
}

/** A message of many lines shows its first, and its first error, since a first line can be a mere heading. */
function message(text, key) {
  const [first, ...others] = text.split("\n").filter((line) => line.trim());
  const error = others.find((line) => /\berror\b/i.test(line)) ?? (first?.endsWith(":") ? others[0] : "");
  const gist = `${first ?? ""} ${error ?? ""}`.trim();
  if (gist === text && gist.length <= 200) return h("small", text);
  return folded(".message", `${key} ${gist}`, gist.length > 200 ? `${gist.slice(0, 200)}…` : gist, () =>
    h("pre", text),
  );
}

function command(line) {
  const text = h("pre", line);
  const copy = async ({ target }) => {
    getSelection().selectAllChildren(text);
    try {
      await navigator.clipboard.writeText(line);
      target.textContent = "Copied";
    } catch {
      // A page that is served without TLS has no navigator.clipboard.
      target.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
  };
  return h("div.command", text, button(null, "Copy", copy));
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

const tabs = (name, values, chosen, text = (value) => value) =>
  h(
    "div.tabs",
    values.map((value) =>
      h(
        "a",
        { id: `tab-${name}-${value}`, href: route.with({ [name]: value }), "aria-current": value === chosen },
        text(value),
      ),
    ),
  );

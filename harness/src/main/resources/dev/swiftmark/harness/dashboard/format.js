"use strict";
// Figures and names as text. Stored units are fixed; only text is scaled.

const SCALES = new Map([
  ["ns", [1000, "ns", "µs", "ms", "s"]],
  ["B", [1024, "B", "KiB", "MiB", "GiB"]],
]);
const DAY = 86_400_000;
const TIMES_REFERENCE = "x reference";

/** A whole count keeps every digit. */
function amount(value, unit, digits = 3) {
  if (value == null) return "–";
  if (unit === TIMES_REFERENCE) return `${amount(value, "count", digits)}×`;
  const base = unit.replace(/\/op$/, "");
  const [step, ...names] = SCALES.get(base) ?? [1, base === "count" ? "" : base];
  let level = 0;
  while (level + 1 < names.length && Math.abs(value) >= step ** (level + 1)) level++;
  const scaled = value / step ** level;
  const whole = Math.abs(scaled) >= 10 ** (digits - 1) || (level === 0 && Number.isInteger(scaled));
  const places = whole
    ? { maximumFractionDigits: 0 }
    : { minimumSignificantDigits: digits, maximumSignificantDigits: digits };
  return `${scaled.toLocaleString("en", places)}${names[level] && ` ${names[level]}`}${unit.slice(base.length)}`;
}

const signed = (value, text) => (value > 0 ? "+" : value < 0 ? "−" : "") + text;

function percent(ratio) {
  const change = Math.abs(100 * (ratio - 1));
  if (change > 0 && change < 0.05) return signed(ratio - 1, "<0.1%");
  return ratio >= 10 ? `${amount(ratio, "count")}×` : signed(ratio - 1, `${change.toFixed(change < 100 ? 1 : 0)}%`);
}

const difference = (before, after, unit) => signed(after - before, amount(Math.abs(after - before), unit));

/** There is no ratio to 0. */
const change = (before, after, unit) => (before > 0 ? percent(after / before) : difference(before, after, unit));

const day = (time) => new Date(time).toISOString().slice(0, 10);
const minute = (time) => `${day(time)} ${new Date(time).toISOString().slice(11, 16)}`;
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const dotted = (...parts) => parts.flat().filter(Boolean).join(" · ");
const distinct = (values) => [...new Set(values)];
const byName = new Intl.Collator("en", { numeric: true }).compare;

const searchable = (...texts) => texts.flat(Infinity).filter(Boolean).join(" ").toLowerCase();
const words = (name) => name.replaceAll("-", " ");

/** Rounded bytes can hide a change, so the whole number goes with them. */
const exactBytes = (value, unit) =>
  /^B\b/.test(unit) && value >= 1024 && Number.isInteger(value) && `${value.toLocaleString("en")} ${unit}`;

/** A benchmark's name without that of the folder which the page has already given. */
const within = (folder, name) => (folder && name.startsWith(`${folder}/`) ? name.slice(folder.length + 1) : name);

/** Names a few things, and counts more. */
const some = (names, noun, most = 2) => (names.length > most ? counted(names.length, noun) : names.join(", "));

/** Many series have one setting, so that is what is looked at. */
const settingOf = (item) => item.setting ?? item;

/** Names some series, or findings, by the parts in which they differ from each other. */
function namer(all, parts) {
  const text = (item, part) => {
    const value = [item[part] ?? ""].flat().join(" ");
    return part === "optimization" && value ? `-${value}` : value;
  };
  const settings = distinct(all.map(settingOf));
  const differing = parts.filter((part) => distinct(settings.map((item) => text(item, part))).length > 1);
  return (item) => dotted(differing.map((part) => text(item, part)));
}

const variantNamer = (all) => namer(all, ["toolchain", "optimization", "flags", "args"]);

/** The runner is named where a target has several. */
function placeNamer(all) {
  const targets = grouped(distinct(all.map(settingOf)), (item) => item.target);
  const runners = new Map([...targets].map(([target, items]) => [target, namer(items, ["runner"])]));
  return (item) => dotted(item.target, runners.get(item.target)(item));
}

function grouped(items, key) {
  const groups = new Map();
  for (const item of items) {
    const name = key(item);
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name).push(item);
  }
  return groups;
}

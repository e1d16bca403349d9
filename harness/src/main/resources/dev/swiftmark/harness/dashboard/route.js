"use strict";
// All that decides a view is in the address: #/VIEW?NAME=VALUE.

const route = {
  get view() {
    return location.hash.match(/^#\/([^?]+)/)?.[1] ?? "overview";
  },

  get settings() {
    return new URLSearchParams(location.hash.replace(/^[^?]*/, ""));
  },

  get(name) {
    return this.settings.get(name) ?? "";
  },

  /** An empty value is left out, and a list is repeated. */
  to(view, changes = {}, settings = new URLSearchParams()) {
    for (const [name, value] of Object.entries(changes)) {
      settings.delete(name);
      for (const each of [value].flat()) if (each) settings.append(name, each);
    }
    return `#/${view}${String(settings) && `?${settings}`}`;
  },

  with(changes) {
    return this.to(this.view, changes, this.settings);
  },

  change(changes) {
    location.hash = this.with(changes);
  },

  toCheck(run, { base, baseToolchain, candidateToolchain }) {
    return this.to("compare", { base, candidate: run.id, baseToolchain, candidateToolchain });
  },

  toHistory({ benchmark, metric, target, lane }) {
    return this.to("history", { benchmark, metric, target, lane });
  },
};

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

  /** Changes the address, and leaves no step for Back. */
  replace(changes) {
    history.replaceState(history.state, "", this.with(changes));
  },

  /** Another view, with the same search. */
  toView(view) {
    return this.to(view, { q: this.get("q") });
  },

  toCheck(run, { base, baseToolchain, candidateToolchain }) {
    return this.to("compare", { base, candidate: run.id, baseToolchain, candidateToolchain });
  },

  toHistory({ benchmark, metric, target, lane, toolchain, optimization }) {
    return this.to("history", { benchmark, metric, target, lane, toolchain, optimization });
  },
};

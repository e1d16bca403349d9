"use strict";
// What the visitor has opened, and how far each step of the browser's history was scrolled.
// Views are built anew on every change, so neither can be left to the browser.

const memory = {
  /** By the key of a fold, whether it is open. By that of a list, how many items it shows. */
  shown: new Map(),
  scrolls: new Map(),
  step: null,
  page: null,

  /** Call it before the page changes. */
  leave() {
    if (this.step != null) this.scrolls.set(this.step, scrollY);
  },

  /** Returns where to scroll. A tab or a filter stays on its page, and so keeps the position. */
  arrive(page) {
    const known = this.scrolls.get(history.state?.step);
    const position = known ?? (page === this.page ? this.scrolls.get(this.step) : 0);
    this.step = history.state?.step ?? `${Date.now()}-${this.scrolls.size}`;
    this.page = page;
    history.replaceState({ step: this.step }, "");
    return position;
  },

  /** For a reload, and for Back from another site. */
  save() {
    this.leave();
    this.stored((storage, key) => storage.setItem(key, JSON.stringify([[...this.shown], [...this.scrolls]])));
  },

  restore() {
    this.stored((storage, key) => {
      [this.shown, this.scrolls] = JSON.parse(storage.getItem(key) ?? "[[],[]]").map((entries) => new Map(entries));
    });
  },

  stored(use) {
    try {
      use(sessionStorage, `swiftmark ${DATA}`);
    } catch {
      // A browser can forbid storage, and then only a reload forgets.
    }
  },
};

history.scrollRestoration = "manual";
memory.restore();
addEventListener("pagehide", () => memory.save());

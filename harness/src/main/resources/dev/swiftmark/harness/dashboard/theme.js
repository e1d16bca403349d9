"use strict";
// Light or dark: the system's, until the visitor chooses. It runs before the first paint.

const theme = {
  system: matchMedia("(prefers-color-scheme: dark)"),
  chosen: null,

  apply() {
    document.documentElement.dataset.theme = this.chosen ?? (this.system.matches ? "dark" : "light");
  },

  toggle() {
    this.chosen = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    this.stored((storage) => storage.setItem("swiftmark-theme", this.chosen));
    this.apply();
  },

  stored(use) {
    try {
      return use(localStorage);
    } catch {
      return null; // A browser can forbid storage.
    }
  },
};

theme.chosen = theme.stored((storage) => storage.getItem("swiftmark-theme"));
theme.apply();

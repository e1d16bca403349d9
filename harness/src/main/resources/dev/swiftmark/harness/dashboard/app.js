"use strict";
// Shows the view that the address names.

const VIEWS = new Map([
  ["overview", overviewView],
  ["history", historyView],
  ["compare", compareView],
  ["size", sizeView],
  ["claims", claimsView],
  ["features", featuresView],
]);
const main = document.querySelector("main");
const search = document.getElementById("search");
let latestRender = 0;
let typing;

async function render() {
  const thisRender = ++latestRender;
  main.ariaBusy = "true";
  const content = await currentView().catch((failure) => h("div.notice.error", { role: "alert" }, failure.message));
  if (thisRender !== latestRender) return;

  const focused = document.activeElement.id;
  const isFirst = memory.page == null;
  memory.leave();
  document
    .querySelector("nav")
    .replaceChildren(
      ...[...VIEWS.keys()].map((view) =>
        h("a", { id: `view-${view}`, href: route.toView(view), "aria-current": view === route.view && "page" }, view),
      ),
    );
  main.replaceChildren(h("div", content));
  fitTables();
  if (search.value !== route.get("q")) search.value = route.get("q");
  document.title = dotted(main.querySelector("h1")?.textContent, "swiftmark");
  scrollTo(0, memory.arrive(route.to(route.view, { benchmark: route.get("benchmark") })));
  if (!isFirst) (document.getElementById(focused) ?? main).focus({ preventScroll: true });
  main.ariaBusy = "false";
}

async function currentView() {
  const index = await loadIndex();
  if (!VIEWS.has(route.view)) throw new Error(`There is no view "${route.view}". Choose one above.`);
  return index.runs.length || route.view === "features" ? VIEWS.get(route.view)(index) : howToStart(index);
}

const howToStart = (index) => [
  title("No runs yet", "This site is built from the run files in a results folder."),
  jobBanner(index),
  leftOut(index),
  card(
    "How to start",
    h("pre", "swiftmark run          # measure, and store a run\nswiftmark dashboard    # build this site again"),
  ),
];

addEventListener("hashchange", render);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  search.focus();
});
search.addEventListener("input", () => {
  // On a chart, a search is for another benchmark. Typing leaves no trail in the browser's history.
  if (route.get("benchmark")) history.pushState(null, "", route.to("history", { q: search.value }));
  else route.replace({ q: search.value });
  // A large suite takes longer to show than a key takes to press.
  main.ariaBusy = "true";
  latestRender++;
  clearTimeout(typing);
  typing = setTimeout(render, 100);
});
let width = innerWidth;
addEventListener("resize", () => {
  // A phone changes its height as it scrolls, which is no reason to lay the tables out again.
  if (width !== innerWidth) fitTables({ anew: true });
  width = innerWidth;
});
document.getElementById("skip").onclick = () => main.focus();
// Charts are painted, so they are drawn again in the new colours.
document.getElementById("theme").onclick = () => {
  theme.toggle();
  render();
};
theme.system.onchange = () => {
  theme.apply();
  render();
};
render();

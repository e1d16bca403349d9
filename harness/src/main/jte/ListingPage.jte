@import dev.swiftmark.harness.inspect.Span
@import dev.swiftmark.harness.report.ListingPage
@param ListingPage page
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page.title()}</title>
<style>
@raw
  :root {
    color-scheme: light dark;
    --faint: light-dark(#6b7280, #9ca3af);
    --band: light-dark(#eef0f3, #262a31);
  }
  body { margin: 0; height: 100vh; display: flex; flex-direction: column; font: 14px system-ui, sans-serif; }
  header { display: flex; flex-wrap: wrap; gap: 4px 16px; align-items: baseline; padding: 8px 12px; }
  h1 { margin: 0; font-size: 16px; }
  header p { margin: 0 0 0 auto; color: var(--faint); }
  main { flex: 1; display: flex; min-height: 0; }
  section { flex: 1; min-width: 0; display: flex; flex-direction: column; border: 1px solid var(--band); }
  section[hidden] { display: none; }
  h2 { margin: 0; padding: 4px 8px; font-size: 14px; }
  h2 small { font-weight: normal; color: var(--faint); }
  .scroller { overflow: auto; font: 12px/1.45 ui-monospace, monospace; tab-size: 4; container-type: inline-size; }
  .lines { width: max-content; min-width: 100%; }
  article { margin-bottom: 12px; }
  h3 {
    position: sticky; top: 0; left: 0; box-sizing: border-box; width: 100cqw; margin: 0; padding: 3px 8px;
    font-size: inherit; overflow-wrap: anywhere; background: var(--band);
  }
  article div { white-space: pre; }
  article div::before {
    content: attr(data-number); display: inline-block; width: 4ch; margin-right: 1ch;
    text-align: right; color: var(--faint);
  }
  [data-link] { cursor: pointer; }
  [data-link]:hover { background: var(--band); }
  [data-link].chosen { background: light-dark(#fef3c7, #4a3f14); }
  .counted { font-weight: bold; color: light-dark(#b91c1c, #f87171); }
  .SYMBOL { color: light-dark(#0e7490, #67e8f9); }
  .STRING { color: light-dark(#15803d, #86efac); }
  .VALUE { color: light-dark(#7c3aed, #c4b5fd); }
  .COMMENT { color: var(--faint); }
@endraw
</style>
</head>
<body>
<header>
  <h1>${page.title()}</h1>
  @for(var pane : page.panes())
    <label><input type="checkbox" autocomplete="off" value="${pane.name()}" checked="${pane.shown()}"> ${pane.name()}</label>
  @endfor
  <p>Click a numbered line to find it in every column. Click again for its next place.</p>
</header>
<main>
@for(var pane : page.panes())
<section id="${pane.name()}" hidden="${!pane.shown()}">
<h2>${pane.name()} <small>${pane.note()}</small></h2>
<div class="scroller" tabindex="0"><div class="lines">
@for(var block : pane.blocks())<article>
@if(!block.heading().isEmpty())<h3>${block.heading()}</h3>@endif
@for(var row : block.rows())<div data-link="${row.link()}" data-number="${row.number()}" class="${row.counted() ? "counted" : null}">@for(var span : row.spans())@if(span.kind() == Span.Kind.PLAIN)${span.text()}@else<span class="${span.kind()}">${span.text()}</span>@endif@endfor</div>
@endfor</article>
@endfor</div></div>
</section>
@endfor
</main>
<script>
@raw
  let chosen, clicks = 0;

  // Each click on the same line brings its next function into view.
  function reveal(pane) {
    const places = pane.querySelectorAll("article:has(.chosen)");
    const line = places[clicks % places.length]?.querySelector(".chosen");
    if (!line) return;
    const scroller = pane.querySelector(".scroller");
    const offset = line.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
    scroller.scrollTop += offset - scroller.clientHeight / 3;
  }

  document.querySelector("main").addEventListener("click", event => {
    const line = event.target.closest("[data-link]");
    if (!line) return;
    clicks = line === chosen ? clicks + 1 : 0;
    chosen = line;
    for (const other of document.querySelectorAll("[data-link]"))
      other.classList.toggle("chosen", other.dataset.link === line.dataset.link);
    for (const pane of document.querySelectorAll("section"))
      if (!pane.contains(line)) reveal(pane);
  });

  document.querySelector("header").addEventListener("change", ({target}) => {
    const pane = document.getElementById(target.value);
    pane.hidden = !target.checked;
    reveal(pane);
  });
@endraw
</script>
</body>
</html>

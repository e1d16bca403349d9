@import dev.swiftmark.harness.report.FlameGraphPage
@param FlameGraphPage page
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>Flame graph</title>
<style>$unsafe{page.style()}</style>
</head>
<body>
@if(!page.remark().isEmpty())
  <details><summary>${page.remark().lines().findFirst().orElseThrow()}</summary><pre>${page.remark()}</pre></details>
@endif
<header>
  <select id="graph" aria-label="Benchmark and metric"></select>
  <input id="search" type="search" placeholder="Find a function, file or line" aria-label="Find a function, file or line">
  <output id="found"></output>
</header>
<ul id="gaps"></ul>
<p id="legend"></p>
<main id="flames"></main>
<aside id="detail" aria-live="polite"><h2></h2><p></p><table></table></aside>
<pre id="data" hidden>${page.data()}</pre>
@for(String script : page.scripts())
  <script>$unsafe{script}</script>
@endfor
</body>
</html>

"use strict";
// What the suite says about Swift, and whether the latest run bore it out.

const CLAIM_FILTERS = ["lane", "group", "toolchain", "target", "optimization", "metric"];
const CLAIM_VERDICTS = ["did-not-hold", "undecided", "held", "not-measured"];
const SIGNS = new Map([
  ["more", "<"],
  ["same", "="],
  ["less", ">"],
]);

async function claimsView(index) {
  const runs = shownRuns(index);
  const claims = await Promise.all(runs.map((run) => (run.hasClaims ? load(`claims/${run.number}`) : [])));
  const findings = claims.flatMap((own, i) => own.flatMap((claim) => findingsOfClaim(claim, runs[i].lane)));
  const heading = [title("Claims", "What the suite says about Swift, and what a run found."), runPicker(index, runs)];
  if (!findings.length)
    return [
      heading,
      card(
        null,
        nothing("This run tested no claim. Run a group of the suite, such as ", h("code", "swiftmark run arc"), "."),
      ),
    ];

  const matches = matcher(CLAIM_FILTERS);
  const matching = findings.filter((each) => matches(each.names, each));
  const chosen = route.get("verdict");
  const sentences = [
    ...grouped(
      matching.filter((each) => !chosen || each.verdict === chosen),
      (each) => JSON.stringify([each.group, each.says]),
    ).values(),
  ];
  const refuted = (some) => some.filter((each) => each.verdict === "did-not-hold").length;
  const rank = (sentence) => Math.min(...sentence.map((each) => CLAIM_VERDICTS.indexOf(each.verdict)));
  return [
    heading,
    filterBar(
      findings.map((each) => each.names),
      CLAIM_FILTERS,
    ),
    tiles(CLAIM_VERDICTS, matching),
    hiddenNote(refuted(findings) - refuted(matching), "refuted finding"),
    sentences.sort((a, b) => rank(a) - rank(b)).map(claimCard),
    !sentences.length && card(null, noMatch()),
  ];
}

/** Each has the names that the filters and the search go by, among which are those that its variants pin. */
function findingsOfClaim({ findings, ...claim }, lane) {
  const untested = {
    verdict: "not-measured",
    figures: claim.variants.map(() => ({})),
    reason: "The run lacks one of its programs.",
  };
  return (findings.length ? findings : [untested]).map((finding) => {
    const all = (part) => distinct([finding[part], ...claim.variants.map((each) => each[part])]).filter(Boolean);
    const { group, metric, says } = claim;
    const [toolchain, target, optimization] = ["toolchain", "target", "optimization"].map(all);
    const levels = optimization.map((level) => `-${level}`);
    const searched = searchable(
      lane,
      group,
      metric,
      says,
      toolchain,
      target,
      levels,
      all("runner"),
      claim.variants.map(benchmarkOf),
    );
    return { ...claim, ...finding, lane, names: { lane, group, metric, toolchain, target, optimization, searched } };
  });
}

const benchmarkOf = ({ program, block }) => (block ? `${program}/${block}` : program);

function claimCard(findings) {
  const [{ group, says }] = findings;
  const counts = grouped(findings, (each) => each.verdict);
  const tables = [...grouped(findings, (each) => JSON.stringify([each.metric, each.variants]))];
  const pills = CLAIM_VERDICTS.filter((verdict) => counts.has(verdict)).map((verdict) =>
    pill(verdict, `${counts.get(verdict).length} ${words(verdict)}`),
  );
  return folded(".card.claim", `claim ${group} ${says}`, [h("span.says", sub(group), says), h("span", pills)], () =>
    tables.map(([key, own]) => findingTable(key, own)),
  );
}

/** The headings together read as the claim. */
function findingTable(key, findings) {
  const [{ group, metric, variants }] = findings;
  const names = variants.map((each) => dotted(within(group, benchmarkOf(each)), each.target, each.optimization));
  const headings = variants.map(({ expect }, i) =>
    h(
      "th.number",
      !SIGNS.has(expect) ? `${names[i]} (${expect})` : i > 0 ? `${SIGNS.get(expect)} ${names[i]}` : names[i],
    ),
  );
  const [place, variant] = [placeNamer(findings), namer(findings, ["lane", "toolchain", "optimization"])];
  const cell = (found, i) =>
    h(
      "td.number",
      found.score == null
        ? h("span.quiet", found.status ?? "–")
        : [
            amount(found.score, found.unit ?? ""),
            found.metric !== metric && ` ${found.metric}`,
            sub(exactBytes(found.score, found.unit)),
            found.ratio != null && h("small.ratio", `${amount(found.ratio, "count")}× ${names[i - 1]}`),
          ],
    );
  return table(key, [metric, ...headings, "Verdict"], findings, (finding) =>
    h(
      "tr",
      h(
        "td.name",
        place(finding) ? [place(finding), " ", sub(variant(finding))] : variant(finding) || finding.toolchain,
      ),
      finding.figures.map(cell),
      h("td.wide", pill(finding.verdict), finding.reason && message(finding.reason, key + finding.names.searched)),
    ),
  );
}

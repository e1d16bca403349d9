"use strict";
// What the suite says about Swift, and whether the latest run bore it out.

const CLAIM_FILTERS = ["lane", "toolchain", "target", "metric"];
const CLAIM_VERDICTS = ["did-not-hold", "undecided", "held", "not-measured"];
const SIGNS = new Map([
  ["more", "<"],
  ["same", "="],
  ["less", ">"],
]);

async function claimsView(index) {
  const lanes = await Promise.all(index.lanes.map((lane) => load(`claims/${lane.run.number}`)));
  const findings = lanes.flatMap((claims, i) =>
    claims.flatMap(({ findings: found, ...claim }) =>
      (found.length
        ? found
        : [
            {
              verdict: "not-measured",
              figures: claim.variants.map(() => ({})),
              reason: "The run lacks one of its programs.",
            },
          ]
      ).map((finding) => ({ ...claim, ...finding, lane: index.lanes[i].run.lane })),
    ),
  );
  const heading = title(
    "Claims",
    "What the suite says about Swift, and what the latest run found. Each ratio is to the variant on its left.",
  );
  if (!findings.length)
    return [
      heading,
      card(
        null,
        nothing(
          "The latest run tested no claim. Run a group of the suite, such as ",
          h("code", "swiftmark run arc"),
          ".",
        ),
      ),
    ];

  const matching = findings.filter(matcher(CLAIM_FILTERS));
  const chosen = route.get("verdict");
  const sentences = [
    ...grouped(
      matching.filter((each) => !chosen || each.verdict === chosen),
      (each) => JSON.stringify([each.group, each.says]),
    ).values(),
  ];
  const rank = (sentence) => Math.min(...sentence.map((each) => CLAIM_VERDICTS.indexOf(each.verdict)));
  return [
    heading,
    filterBar(findings, CLAIM_FILTERS),
    tiles(CLAIM_VERDICTS, matching),
    sentences.sort((a, b) => rank(a) - rank(b)).map(claimCard),
    !sentences.length && card(null, noMatch()),
  ];
}

function claimCard(findings) {
  const [{ group, says }] = findings;
  const counts = grouped(findings, (each) => each.verdict);
  const tables = [...grouped(findings, (each) => JSON.stringify([each.metric, each.variants])).values()];
  return h(
    "details.card.claim",
    h(
      "summary",
      h("span.says", sub(group), says),
      h(
        "span",
        CLAIM_VERDICTS.filter((verdict) => counts.has(verdict)).map((verdict) =>
          pill(verdict, `${counts.get(verdict).length} ${verdict.replaceAll("-", " ")}`),
        ),
      ),
    ),
    tables.map(findingTable),
  );
}

/** The headings together read as the claim. */
function findingTable(findings) {
  const [{ group, metric, variants }] = findings;
  const headings = variants.map(({ program, block, target, optimization, expect }, i) => {
    const benchmark = block ? `${program}/${block}` : program;
    const name = dotted(
      benchmark.startsWith(`${group}/`) ? benchmark.slice(group.length + 1) : benchmark,
      target,
      optimization,
    );
    return h("th.number", !SIGNS.has(expect) ? `${name} (${expect})` : i > 0 ? `${SIGNS.get(expect)} ${name}` : name);
  });
  const [place, variant] = [placeNamer(findings), namer(findings, ["lane", "toolchain", "optimization"])];
  return table([metric, ...headings, "Verdict"], findings, (finding) =>
    h(
      "tr",
      h("td", place(finding) || finding.toolchain, " ", sub(variant(finding))),
      finding.figures.map((figure) =>
        h(
          "td.number",
          figure.score == null
            ? h("span.quiet", figure.status ?? "–")
            : [
                amount(figure.score, figure.unit ?? ""),
                figure.metric !== metric && ` ${figure.metric}`,
                figure.ratio != null && sub(`${amount(figure.ratio, "count")}×`),
              ],
        ),
      ),
      h("td", pill(finding.verdict), finding.reason && message(finding.reason)),
    ),
  );
}

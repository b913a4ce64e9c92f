// Starts the look-up of a report of pairs.

import { UNDEFINED } from "./data.js";
import { byId } from "./dom.js";
import { anyOf, runFinder } from "./finder.js";
import { estimateOf, leadingSearchOf, ownSearches, pairs, takeIn } from "./pairs.js";
import { entryIn } from "./parts.js";
import { linkTo } from "./route.js";
import { sentenceOn, signed } from "./sentence.js";
import { runSetup } from "./setup.js";
import { CLASSICAL, fullNameOf, keyOf, parseStart, RANKS } from "./starts.js";
import { Viewer } from "./viewer.js";

/** @import { Start } from "./starts.js" */

const CENTIPAWNS = "It is in centipawns from White’s side, so +100 is about a pawn for White.";

/** @param {number | null | undefined} cp */
function figureOf(cp) {
  return typeof cp === "number" ? signed(cp) : UNDEFINED;
}

/**
 * The number to go by, with the words that explain it.
 * @param {Start} start
 */
function numberOf(start) {
  const [search, estimate] = [leadingSearchOf(start), estimateOf(start)];
  if (search) {
    const explanation = [
      `This value is from a search of this very pair${search.nodes ? `, to ${search.nodes} nodes` : ""}. ${CENTIPAWNS} It is an engine’s view, and a deeper search can change it.`,
      ...(search.sentence
        ? ["The sentence on this start joins several searches, so it is steadier than this one."]
        : []),
      ...(estimate && !search.sentence
        ? [`Go by it, and not by the quick estimate of ${signed(estimate[1])}.`]
        : []),
    ];
    return {
      number: { label: search.sentence ? "One search" : "Value", figure: figureOf(search.cp) },
      explanation,
    };
  }
  if (!estimate) {
    const explanation = ["This pair has no value here. Its mirror’s value does not carry over."];
    return { number: { label: "Value", figure: UNDEFINED }, explanation };
  }
  const [low, figure, high] = estimate.map(signed);
  const explanation = [
    `This pair has had no deep search, so go by its estimate and mind the range. ${CENTIPAWNS}`,
    pairs.estimates?.limits ?? "",
  ];
  return { number: { label: "Estimate", figure, range: `${low} to ${high}` }, explanation };
}

/**
 * What the run itself has found.
 * @param {Start} start
 * @param {import("./parts.js").Entry} entry
 */
function summaryOf(start, { line, is_given_up }) {
  const own = ownSearches.at(start);
  if (!own) {
    if (is_given_up) {
      return "This hunt tried the pair, and gave it up early because it strayed from the goal.";
    }
    return pairs.is_builtin
      ? ""
      : "This report has not searched the pair. The answer above is from the built-in data.";
  }
  const { cp, stage } = own;
  const place = pairs.rating.indexOf(keyOf(start)) + 1;
  const sentences = [
    cp === null ? "The search gave no value." : "",
    pairs.is_hunt
      ? ""
      : `The pair has reached stage S${stage.number}, so this search calls it ${stage.confidence}.`,
    place
      ? `It is number ${place} in the ranking${line?.depth ? `, at depth ${line.depth}` : ""}.`
      : "",
    line || cp === null
      ? ""
      : "The pages hold only some lines. The CSV under “Method” has all that are known.",
  ];
  return sentences.filter(Boolean).join(" ") || "This hunt searched the pair in full.";
}

/**
 * @param {Start} start
 * @param {import("./parts.js").Part} part
 * @returns {import("./details.js").Description}
 */
function describePair(start, part) {
  takeIn(part);
  const own = ownSearches.at(start);
  const wdl = entryIn(part, start).line?.wdl;
  const sides = Object.entries({ "White’s rank": start.white, "Black’s rank": start.black });
  const reasons = sides.flatMap(([label, sp]) => {
    const [cp, place] = pairs.estimates?.ranks[sp] ?? [];
    return place
      ? [[label, `${figureOf(cp)} cp for its side (place ${place} of ${RANKS} by strength)`]]
      : [];
  });
  const verdicts = Object.entries({ White: start.white, Black: start.black }).flatMap(
    ([side, sp]) => pairs.estimates?.ranks[sp][2].map((words) => `${side}’s ${words}.`) ?? [],
  );
  if (verdicts.length && start.white !== start.black) {
    reasons.push(["Reasons", `${verdicts.join(" ")} Such places are tendencies over all ranks.`]);
  }
  return {
    sentence: sentenceOn(fullNameOf(start), leadingSearchOf(start), estimateOf(start)),
    ...numberOf(start),
    reasons,
    figures: [
      ["Value (cp)", figureOf(own?.cp)],
      ["Nodes", own?.stage.nodes ?? UNDEFINED],
      ...(pairs.shows_draws && wdl ? [["Draws (%)", String(wdl[1] / 10)]] : []),
    ],
    isSearched: own !== undefined,
    summary: summaryOf(start, entryIn(part, start)),
    elsewhere: start.white === start.black ? "See it among the 960 starts." : undefined,
  };
}

/** Without estimates, nearly every pair would have no answer. */
function pickPair() {
  const ranks = [...Array(RANKS).keys()];
  const rated = pairs.estimates ? undefined : parseStart(anyOf(pairs.rating) ?? "");
  return rated ?? { white: anyOf(ranks), black: anyOf(ranks) };
}

const home = parseStart(pairs.rating[0] ?? "") ?? CLASSICAL;
const viewer = new Viewer(home, describePair);
runSetup(2, (start) => viewer.linkTo(start));
runFinder({
  home,
  linkOf: (start) => viewer.linkTo(start),
  pickAtRandom: pickPair,
  complete: /^\d+\/\d{3}$/,
  help: "That is no pair. Give White/Black as numbers from 0 to 959 or as back ranks, or a FEN.",
});

// The map opens at the pair that is on the board.
const mapLink = byId("pages").querySelector("a[href='map.html']");
mapLink?.addEventListener("click", () => {
  const start = parseStart(byId("viewer-name").textContent ?? "") ?? home;
  mapLink.setAttribute("href", `map.html${linkTo(start)}`);
});

// The entry point of the look-up in a report of pairs.

import { MISSING_FIGURE } from "./data.js";
import { byId } from "./dom.js";
import { estimateOf, leadingSearchOf, ownSearches, pairs, unpackPart } from "./pairs.js";
import { entryIn } from "./parts.js";
import { linkTo } from "./route.js";
import { initSearchBox, randomItem } from "./search-box.js";
import { sentenceOn, signed } from "./sentence.js";
import { initSetup } from "./setup.js";
import { BACK_RANK_COUNT, CLASSICAL, fullNameOf, keyOf, parseStart } from "./starts.js";
import { Viewer } from "./viewer.js";

/** @import { Start } from "./starts.js" */

const CENTIPAWNS_NOTE = "It is in centipawns from White’s side, so +100 is about a pawn for White.";

/** @param {number | null | undefined} cp */
function figureOf(cp) {
  return typeof cp === "number" ? signed(cp) : MISSING_FIGURE;
}

/**
 * Returns the pair's main number, with the paragraphs that explain it.
 * @param {Start} start
 */
function mainNumberOf(start) {
  const search = leadingSearchOf(start);
  const estimate = estimateOf(start);
  if (search) {
    const budget = search.nodes ? `, to ${search.nodes} nodes` : "";
    const explanation = [
      `This value comes from a search of this exact pair${budget}. ${CENTIPAWNS_NOTE} It is an engine’s view, and a deeper search can change it.`,
    ];
    if (search.sentence) {
      explanation.push(
        "The verdict in words combines several searches, so it is more reliable than this single value.",
      );
    } else if (estimate) {
      explanation.push(`Trust this value more than the quick estimate of ${signed(estimate[1])}.`);
    }
    const label = search.sentence ? "One search" : "Value";
    return { number: { label, figure: figureOf(search.cp) }, explanation };
  }
  if (!estimate) {
    const explanation = [
      "This pair has no value here, and the value of its mirror does not apply to it.",
    ];
    return { number: { label: "Value", figure: MISSING_FIGURE }, explanation };
  }
  const [low, figure, high] = estimate.map(signed);
  const explanation = [
    `This pair has not been searched deeply, so the number is an estimate, with its likely range in brackets. ${CENTIPAWNS_NOTE}`,
    pairs.estimates?.limits ?? "",
  ];
  return { number: { label: "Estimate", figure, range: `${low} to ${high}` }, explanation };
}

/**
 * Returns sentences on what the run itself has found for the pair.
 * @param {Start} start
 * @param {import("./parts.js").Entry} entry
 */
function summaryOf(start, { line, is_given_up }) {
  const ownSearch = ownSearches.at(start);
  if (!ownSearch) {
    if (is_given_up) {
      return "This hunt tried the pair, and gave it up early because its value strayed from the goal.";
    }
    return pairs.is_builtin
      ? ""
      : "This report has not searched the pair. The answer above is from the built-in data.";
  }

  const { cp, stage } = ownSearch;
  const place = pairs.rating.indexOf(keyOf(start)) + 1;
  const sentences = [];
  if (cp === null) sentences.push("The search gave no value.");
  if (!pairs.is_hunt) {
    sentences.push(
      `The pair has reached stage S${stage.number} of the search, so it counts as “${stage.confidence}”.`,
    );
  }
  if (place) {
    const depth = line?.depth ? `, at depth ${line.depth}` : "";
    sentences.push(`It is number ${place} in the ranking${depth}.`);
  }
  if (!line && cp !== null) {
    sentences.push(
      "These pages include the engine’s line for only some pairs. The CSV download under “Method” has every known line.",
    );
  }
  return sentences.join(" ") || "This hunt searched the pair in full.";
}

/**
 * Returns the strength of each side's back rank and the reasons for it, each with its label.
 * @param {Start} start
 */
function reasonsOf(start) {
  const rows = [];
  const sentences = [];
  for (const [side, sp] of Object.entries({ White: start.white, Black: start.black })) {
    const strength = pairs.estimates?.ranks[sp];
    if (!strength) continue;
    const [cp, place, reasons] = strength;
    rows.push([
      `${side}’s pieces`,
      `${signed(cp)} cp for its side (place ${place} of ${BACK_RANK_COUNT} by strength)`,
    ]);
    sentences.push(...reasons.map((reason) => `${side}’s ${reason}.`));
  }
  if (sentences.length && start.white !== start.black) {
    rows.push(["Reasons", `${sentences.join(" ")} These are tendencies over all 960 back ranks.`]);
  }
  return rows;
}

/**
 * @param {Start} start
 * @param {import("./parts.js").Part} part
 * @returns {import("./details.js").Description}
 */
function describePair(start, part) {
  unpackPart(part);
  const ownSearch = ownSearches.at(start);
  const wdl = entryIn(part, start).line?.wdl;
  return {
    sentence: sentenceOn(fullNameOf(start), leadingSearchOf(start), estimateOf(start)),
    ...mainNumberOf(start),
    reasons: reasonsOf(start),
    figures: [
      ["Value (cp)", figureOf(ownSearch?.cp)],
      ["Nodes", ownSearch?.stage.nodes ?? MISSING_FIGURE],
      ...(pairs.shows_draws && wdl ? [["Draws (%)", String(wdl[1] / 10)]] : []),
    ],
    isSearched: ownSearch !== undefined,
    summary: summaryOf(start, entryIn(part, start)),
    elsewhere: start.white === start.black ? "See it among the 960 starts." : undefined,
  };
}

/**
 * Picks a random pair. If the report has no estimates, the pair comes from its ranking, as most
 * other pairs would have no value.
 */
function pickPair() {
  const backRanks = [...Array(BACK_RANK_COUNT).keys()];
  const rated = pairs.estimates ? undefined : parseStart(randomItem(pairs.rating) ?? "");
  return rated ?? { white: randomItem(backRanks), black: randomItem(backRanks) };
}

const home = parseStart(pairs.rating[0] ?? "") ?? CLASSICAL;
const viewer = new Viewer(home, describePair);
initSetup(2, (start) => viewer.linkTo(start));
initSearchBox({
  home,
  linkOf: (start) => viewer.linkTo(start),
  pickAtRandom: pickPair,
  complete: /^\d+\/\d{3}$/,
  help: "That is not a pair. Give White/Black as numbers from 0 to 959 or as back ranks, or a FEN.",
});

// The map opens at the pair that is on the board.
const mapLink = byId("pages").querySelector("a[href='map.html']");
mapLink?.addEventListener("click", () => {
  const start = parseStart(byId("viewer-name").textContent ?? "") ?? home;
  mapLink.setAttribute("href", `map.html${linkTo(start)}`);
});

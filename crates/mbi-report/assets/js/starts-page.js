// Starts the look-up of an index.

import { pageData, UNDEFINED } from "./data.js";
import { anyOf, runFinder } from "./finder.js";
import { entryIn } from "./parts.js";
import { parseSearch } from "./search.js";
import { signed } from "./sentence.js";
import { runSetup } from "./setup.js";
import { CLASSICAL, fullNameOf } from "./starts.js";
import { Viewer } from "./viewer.js";

/**
 * @typedef {object} IndexData As `index_pages.rs` writes it.
 * @property {string} budget Words that follow "search", such as " of 8M nodes".
 * @property {string | null} nodes
 * @property {string} label The index's name, with "of n" for a part of the 960.
 * @property {string} rank_by
 * @property {number[]} starts In the order of the ranking.
 */

const index = /** @type {IndexData} */ (pageData);
const SCALE =
  index.rank_by === "distance from zero"
    ? "on a scale from 0 to 100, where higher is fairer and 50 is the middle"
    : `by ${index.rank_by}, on a scale from 100 to 0`;

const WORTH =
  "An edge matters much between engines: in Dorpalen-Barry and Stump’s engine games, a pawn raises White’s score by 18 points in a hundred. In 4.57 million Lichess games between people, it raises the score by less than one.";

/**
 * The number to go by, with the words that explain it.
 * @param {import("./parts.js").Standing | undefined} standing
 */
function numberOf(standing) {
  const mbi = String(standing?.mbi ?? UNDEFINED);
  if (!standing?.consensus) {
    const explanation = [
      `The MBI, or Morozov Balance Index, ranks the starts ${SCALE}. It is not a number of pawns.`,
      `It comes from one search${index.budget}, and a deeper search can move it.`,
      WORTH,
    ];
    return { number: { label: index.label, figure: mbi }, explanation };
  }
  const { index: figure, range } = standing.consensus;
  const explanation = [
    `The consensus ranks the starts ${SCALE}. Go by this number: it joins several engine searches, so it is steadier than any one of them.`,
    `The MBI ranks them by one search, as the published method does, and gives this start ${mbi}. Quote it where you need that method’s figure.`,
    `A search a few times deeper should give an MBI in the range ${range}, four times in five. A far deeper search can move a start much further.`,
    WORTH,
  ];
  return {
    number: { label: "Consensus", figure: String(figure), range },
    secondNumber: { label: index.label + (index.nodes ? ` at ${index.nodes}` : ""), figure: mbi },
    explanation,
  };
}

/**
 * @param {import("./starts.js").Start} start
 * @param {import("./parts.js").Part} part
 * @returns {import("./details.js").Description}
 */
function describeStart(start, part) {
  const { standing, line } = entryIn(part, start);
  const name = fullNameOf(start);
  const plain = line ? `${name} has the value ${line.score}.` : `${name} has no value here.`;
  const place = standing?.place ? `It has ${standing.place}.` : "It is not ranked.";
  const depth = line?.depth ? `The search${index.budget} reached depth ${line.depth}.` : "";
  const full = standing?.full_budget_cp;
  return {
    sentence: standing?.sentence ?? plain,
    aside: full === undefined ? "" : `One search of the method’s 400M nodes: ${signed(full)} cp.`,
    ...numberOf(standing),
    reasons: [],
    isSearched: true,
    figures: [
      [index.label, String(standing?.mbi ?? UNDEFINED)],
      ["Value (cp)", line?.score ?? UNDEFINED],
    ],
    summary: [place, depth].filter(Boolean).join(" "),
    elsewhere: start.white === start.black ? undefined : "Look it up among the pairs.",
  };
}

/** @param {number | undefined} sp */
function startNumbered(sp) {
  return sp === undefined ? CLASSICAL : { white: sp, black: sp };
}

const home = index.starts.includes(CLASSICAL.white) ? CLASSICAL : startNumbered(index.starts[0]);
const viewer = new Viewer(home, describeStart);
runSetup(1, (start) => viewer.linkTo(start));
runFinder({
  home,
  linkOf: (start) => viewer.linkTo(start),
  pickAtRandom: () => startNumbered(anyOf(index.starts)),
  complete: /^\d{3}$/,
  help: "That is no start. Give a number from 0 to 959, a back rank or a FEN.",
  isSearch: (text) => parseSearch(text) !== undefined,
});

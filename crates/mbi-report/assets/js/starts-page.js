// The entry point of the look-up in a report of starts.

import { MISSING_FIGURE, pageData } from "./data.js";
import { entryIn } from "./parts.js";
import { parseSearch } from "./ranking-query.js";
import { initSearchBox, randomItem } from "./search-box.js";
import { signed } from "./sentence.js";
import { initSetup } from "./setup.js";
import { CLASSICAL, fullNameOf } from "./starts.js";
import { Viewer } from "./viewer.js";

/**
 * @typedef {object} IndexData As `index_pages.rs` writes it.
 * @property {string} budget Words that follow "search", such as " of 8M nodes".
 * @property {string | null} nodes
 * @property {string} label "MBI", with the number of ranked starts if that is under 960.
 * @property {string} rank_by
 * @property {number[]} starts In the order of the ranking.
 */

const report = /** @type {IndexData} */ (pageData);
const SCALE =
  report.rank_by === "distance from zero"
    ? "on a scale from 0 to 100, where higher is fairer and 50 is the middle"
    : `by ${report.rank_by}, on a scale from 100 to 0`;

const WORTH_OF_AN_EDGE =
  "An edge matters far more between engines than between people. In Dorpalen-Barry and Stump’s engine games, each tenth of a pawn raises White’s score by about 1.8 percentage points. In 4.57 million Lichess games, even a whole pawn raises it by less than one point.";

/**
 * Returns the start's main number, with the paragraphs that explain it. That is the consensus if
 * there is one, and otherwise the MBI.
 * @param {import("./parts.js").Standing | undefined} standing
 */
function mainNumberOf(standing) {
  const mbi = String(standing?.mbi ?? MISSING_FIGURE);
  if (!standing?.consensus) {
    const explanation = [
      `The MBI, or Morozov Balance Index, ranks the starts ${SCALE}. It is not a number of pawns.`,
      `It comes from one search${report.budget}, and a deeper search can move it.`,
      WORTH_OF_AN_EDGE,
    ];
    return { number: { label: report.label, figure: mbi }, explanation };
  }
  const { index: figure, range } = standing.consensus;
  const explanation = [
    `The consensus ranks the starts ${SCALE}. Go by this number: it combines several engine searches, so it is more reliable than any one of them.`,
    `The MBI, or Morozov Balance Index, ranks the starts by one search, as the published method does, and gives this start ${mbi}. Quote it where you need that method’s figure.`,
    `Four times in five, a search that is a few times deeper should give an MBI in the range ${range}. A far deeper search can move a start much further.`,
    WORTH_OF_AN_EDGE,
  ];
  return {
    number: { label: "Consensus", figure: String(figure), range },
    secondNumber: {
      label: report.label + (report.nodes ? ` at ${report.nodes}` : ""),
      figure: mbi,
    },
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
  const fallbackSentence = line
    ? `${name} has the value ${line.score}.`
    : `${name} has no value here.`;
  const place = standing?.place ? `It has ${standing.place}.` : "It is not ranked.";
  const depth = line?.depth ? `The search${report.budget} reached depth ${line.depth}.` : "";
  const fullBudgetCp = standing?.full_budget_cp;
  return {
    sentence: standing?.sentence ?? fallbackSentence,
    aside:
      fullBudgetCp === undefined
        ? ""
        : `One search of the method’s 400M nodes: ${signed(fullBudgetCp)} cp.`,
    ...mainNumberOf(standing),
    reasons: [],
    isSearched: true,
    figures: [
      [report.label, String(standing?.mbi ?? MISSING_FIGURE)],
      ["Value (cp)", line?.score ?? MISSING_FIGURE],
    ],
    summary: [place, depth].filter(Boolean).join(" "),
    elsewhere: start.white === start.black ? undefined : "Look it up among the pairs.",
  };
}

/** @param {number | undefined} sp */
function startNumbered(sp) {
  return sp === undefined ? CLASSICAL : { white: sp, black: sp };
}

const home = report.starts.includes(CLASSICAL.white) ? CLASSICAL : startNumbered(report.starts[0]);
const viewer = new Viewer(home, describeStart);
initSetup(1, (start) => viewer.linkTo(start));
initSearchBox({
  home,
  linkOf: (start) => viewer.linkTo(start),
  pickAtRandom: () => startNumbered(randomItem(report.starts)),
  complete: /^\d{3}$/,
  help: "That is not a start. Give a number from 0 to 959, a back rank or a FEN.",
  isSearch: (text) => parseSearch(text) !== undefined,
});

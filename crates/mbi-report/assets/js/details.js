// Shows the words and figures of the look-up: everything about a start but its board and its moves.

import { shared } from "./data.js";
import { byId, definitionItems, html } from "./dom.js";
import { linkTo } from "./route.js";
import { castlingsOf, mirrorOf, nameOf, undefendedPawns } from "./starts.js";

/** @import { Entry } from "./parts.js" */
/** @import { Start } from "./starts.js" */

/**
 * What a report says of a start. Reports of starts and of pairs each build their own.
 * @typedef {object} Description
 * @property {string} sentence The one-line verdict.
 * @property {string} [aside] A sentence on the value from a deeper search.
 * @property {{ label: string, figure: string, range?: string }} number The main number.
 * @property {{ label: string, figure: string }} [secondNumber]
 * @property {string[]} explanation Paragraphs that explain the main number.
 * @property {string[][]} reasons What makes the back ranks strong or weak, each as [label, text].
 * @property {string[][]} figures The figures of the run's own search, each as [label, figure].
 * @property {string} summary Sentences on the run's own search. If there are none, the search's
 * card is hidden.
 * @property {boolean} isSearched Whether the report has its own value for this start. Only then do
 * the report's notes apply.
 * @property {string} [elsewhere] The text of a link to this start in the companion report (of pairs
 * for a report of starts, and the reverse).
 */

/**
 * Shows the engine's chances of a win, a draw and a loss as a bar.
 * @param {Entry} entry
 */
function showWdl({ line }) {
  const wdl = line?.wdl;
  byId("wdl").hidden = !wdl;
  if (!wdl) return;
  const parts = wdl.map((share) => {
    const part = html("span", {});
    part.style.flexGrow = String(share);
    return part;
  });
  byId("wdl-bar").replaceChildren(...parts);
  const labels = ["White wins", "Draw", "Black wins"].map((label, index) =>
    html("span", {}, `${label} `, html("b", {}, `${(wdl[index] / 10).toFixed(1)}%`)),
  );
  byId("wdl-text").replaceChildren(...labels);
}

/**
 * Shows White's results in real games. Only a report with real games has the element for them.
 * @param {Entry} entry
 */
function showResults({ results = [] }) {
  const [wins, draws, losses] = results.map((games) => games.toLocaleString("en"));
  const words = wins
    ? `In real games White won ${wins}, drew ${draws} and lost ${losses}.`
    : "None of the real games is from this start.";
  document.getElementById("viewer-results")?.replaceChildren(words);
}

/**
 * Shows the part beside the board: the name, the verdict, the numbers and the reasons.
 * @param {Start} start
 * @param {Description} description
 */
function showAnswer(start, description) {
  const {
    sentence,
    aside = "",
    number,
    secondNumber,
    explanation,
    reasons,
    elsewhere,
  } = description;
  byId("viewer-name").textContent = nameOf(start);
  byId("viewer-sentence").textContent = sentence;
  if (elsewhere && shared.linked) {
    byId("viewer-sentence").append(
      " ",
      html("a", { href: shared.linked + linkTo(start) }, elsewhere),
    );
  }
  byId("viewer-aside").textContent = aside;
  byId("viewer-aside").hidden = !aside;
  byId("number-label").textContent = number.label;
  byId("number-figure").textContent = number.figure;
  byId("number-range").textContent = number.range ? `(${number.range})` : "";
  byId("second-number").hidden = !secondNumber;
  byId("second-label").textContent = secondNumber?.label ?? "";
  byId("second-figure").textContent = secondNumber?.figure ?? "";
  byId("explanation").replaceChildren(...explanation.map((words) => html("p", {}, words)));
  const pawns = undefendedPawns(start).join(", ");
  const undefended = ["Undefended", pawns ? `${pawns} (ringed on the board)` : "No pawn"];
  byId("reasons").replaceChildren(...definitionItems([...reasons, undefended]));
}

/**
 * @param {Start} start
 * @param {Entry} entry
 * @param {Description} description
 */
export function showDetails(start, entry, description) {
  showAnswer(start, description);
  const tiles = description.figures.map(([label, figure]) =>
    html("div", {}, html("dt", {}, label), html("dd", { class: "figure" }, figure)),
  );
  byId("viewer-figures").replaceChildren(...tiles);
  byId("viewer-summary").textContent = description.summary;
  byId("search-card").hidden = !description.summary;
  byId("viewer-notes").hidden = !description.isSearched;
  showWdl(entry);
  showResults(entry);
  byId("mirror").textContent = `Mirror: ${nameOf(mirrorOf(start))}`;
  byId("save-pgn").hidden = !entry.moves;
  byId("castlings").replaceChildren(...definitionItems(castlingsOf(start)));
}

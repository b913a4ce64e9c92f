// All that the look-up says of a start in words and figures.

import { shared } from "./data.js";
import { byId, html, terms } from "./dom.js";
import { linkTo } from "./route.js";
import { castlingsOf, mirrorOf, nameOf, undefendedPawns } from "./starts.js";

/** @import { Entry } from "./parts.js" */
/** @import { Start } from "./starts.js" */

/**
 * What one kind of report says of a start.
 * @typedef {object} Description
 * @property {string} sentence One to quote.
 * @property {string} [aside] A further figure of a deeper search.
 * @property {{ label: string, figure: string, range?: string }} number The one to go by.
 * @property {{ label: string, figure: string }} [secondNumber]
 * @property {string[]} explanation Paragraphs on that number.
 * @property {string[][]} reasons Each with its label.
 * @property {string[][]} figures Those of the run's own search, each after its label.
 * @property {string} summary More on that search. Without it, the page has nothing to say of one.
 * @property {boolean} isSearched Whether the report's own values have this start, so that its notes hold.
 * @property {string} [elsewhere] Words for a link to this start in the report of the other kind.
 */

/** @param {Entry} entry */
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
  const labels = ["White wins", "Draw", "Black wins"].map((label, place) =>
    html("span", {}, `${label} `, html("b", {}, `${(wdl[place] / 10).toFixed(1)}%`)),
  );
  byId("wdl-text").replaceChildren(...labels);
}

/** @param {Entry} entry */
function showResults({ results = [] }) {
  const [wins, draws, losses] = results.map((games) => games.toLocaleString("en"));
  const words = wins
    ? `In real games White won ${wins}, drew ${draws} and lost ${losses}.`
    : "None of the real games is from this start.";
  document.getElementById("viewer-results")?.replaceChildren(words);
}

/**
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
  byId("reasons").replaceChildren(...terms([...reasons, undefended]));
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
  byId("castlings").replaceChildren(...terms(castlingsOf(start)));
}

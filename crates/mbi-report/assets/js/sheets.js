// The sheets of drawn rounds, as `sheets.rs` and `sheets.html` have them.

import { drawSquares } from "./board.js";
import { byId, html, svg, terms } from "./dom.js";
import { navigate } from "./route.js";
import { CLASSICAL, castlingsOf, parseStart, setupsOf } from "./starts.js";

/**
 * @typedef {object} Handout
 * @property {string} name
 * @property {string} list_hash
 * @property {import("./event-check.js").Draw[]} rounds
 * @property {string[]} corrections
 * @property {string | null} [credit]
 */

/** More corrections than this would crowd out the board. */
const CORRECTIONS_SHOWN = 3;

/** @param {string} name A start's name in a list. */
export function setupNamed(name) {
  const [white, black] = setupsOf(parseStart(name) ?? CLASSICAL);
  return name.includes("/") ? `${white} / ${black}` : white;
}

/**
 * The small print. Line breaks become signs, so that no text can push the board off the sheet.
 * @param {Handout} handout
 * @param {string} seed
 */
function proofOf({ list_hash, corrections, credit }, seed) {
  const leftOut = corrections.length - CORRECTIONS_SHOWN;
  const lines = [
    ["Seed", seed],
    ["List hash", list_hash],
    ...(credit ? [["Source", credit]] : []),
    ...corrections.slice(-CORRECTIONS_SHOWN).map((words) => ["Correction", words]),
    ...(leftOut > 0 ? [["Corrections", `The event file has ${leftOut} more.`]] : []),
  ];
  return lines.map(([term, text]) => [term, text.replace(/[\r\n]/g, "↵")]);
}

/**
 * Shows one sheet for each round in place of the page, until the reader goes back, and prints them.
 * @param {Handout} handout
 */
export function printSheets(handout) {
  const sheets = handout.rounds.map(({ round, seed, start }) => {
    const position = parseStart(start) ?? CLASSICAL;
    const heading = `${start.includes("/") ? "" : "SP "}${start} · ${setupNamed(start)}`;
    const board = { viewBox: "0 0 800 800", role: "img", "aria-label": "The start" };
    return html(
      "article",
      { class: "round-sheet" },
      html("p", { class: "event-name" }, handout.name || "Chess960"),
      html("h2", {}, `Round ${round}`),
      html("p", { class: "start-name" }, heading),
      svg("svg", board, ...drawSquares(position, [], false)),
      html("dl", {}, ...terms(castlingsOf(position))),
      html("dl", { class: "proof" }, ...terms(proofOf(handout, seed))),
    );
  });
  byId("sheets").replaceChildren(...sheets);
  navigate("#sheets");
  print();
}

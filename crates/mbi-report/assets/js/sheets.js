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
 * @property {string} [id] That of an event which this browser keeps. Its sheets follow the event.
 */

/** More corrections than this would crowd out the board. */
const CORRECTIONS_SHOWN = 3;

/** @param {string} name A start's name in a list. */
export function setupNamed(name) {
  const [white, black] = setupsOf(parseStart(name) ?? CLASSICAL);
  return name.includes("/") ? `${white} / ${black}` : white;
}

/** @param {string} name */
export function headingOf(name) {
  return `${name.includes("/") ? "" : "SP "}${name} · ${setupNamed(name)}`;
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
 * @param {Handout} handout
 * @param {number} only The one round to show, or 0 for all.
 */
export function showSheets(handout, only) {
  const sheets = handout.rounds
    .filter(({ round }) => !only || round === only)
    .map(({ round, seed, start }) => {
      const position = parseStart(start) ?? CLASSICAL;
      const board = { viewBox: "0 0 800 800", role: "img", "aria-label": "The start" };
      return html(
        "article",
        { class: "round-sheet" },
        html("p", { class: "event-name" }, handout.name || "Chess960"),
        html("h2", {}, `Round ${round}`),
        html("p", { class: "start-name" }, headingOf(start)),
        svg("svg", board, ...drawSquares(position, [], false)),
        html("dl", {}, ...terms(castlingsOf(position))),
        html("dl", { class: "proof" }, ...terms(proofOf(handout, seed))),
      );
    });
  const none = html(
    "p",
    { class: "note" },
    "This draw is void, so it has no sheet. Draw the round anew.",
  );
  byId("sheets").replaceChildren(...(sheets.length ? sheets : [none]));
}

/**
 * Shows sheets in place of the page, until the reader goes back, and prints them.
 * @param {Handout} handout
 * @param {number} only
 */
export function printSheets(handout, only) {
  showSheets(handout, only);
  navigate(
    handout.id ? `#${new URLSearchParams({ sheets: String(only), event: handout.id })}` : "#sheets",
  );
  print();
}

// The printable sheets of drawn rounds. They must match those of `sheets.rs` and `sheets.html`.

import { drawSquares } from "./board.js";
import { byId, definitionItems, html, svg } from "./dom.js";
import { revealView } from "./route.js";
import { CLASSICAL, castlingsOf, parseStart, setupsOf } from "./starts.js";

/**
 * What the sheets and the hall show of a plain draw or an event.
 * @typedef {object} Handout
 * @property {string} name
 * @property {string} list_hash
 * @property {number} planned_rounds
 * @property {import("./event-check.js").Draw[]} rounds The valid draws, in order of round.
 * @property {import("./event-check.js").Draw[]} draws All draws in the order made, even void ones.
 * @property {string[]} corrections
 * @property {string | null} [credit]
 * @property {Record<string, string>} [link] The fields of the handout's address. An event that was
 * only checked from a file has no address.
 */

/** The number of corrections that a sheet lists. More would crowd out the board. */
const CORRECTIONS_SHOWN = 3;

/** @param {string} name A start's name in a list. */
export function backRanksOfName(name) {
  const [white, black] = setupsOf(parseStart(name) ?? CLASSICAL);
  return name.includes("/") ? `${white} / ${black}` : white;
}

/** @param {string} name */
export function headingOf(name) {
  return `${name.includes("/") ? "" : "SP "}${name} · ${backRanksOfName(name)}`;
}

/**
 * @param {Handout} handout
 * @param {"hall" | "sheets"} view
 * @param {number} round
 */
export function linkOfHandout({ link }, view, round) {
  return `#${new URLSearchParams({ [view]: String(round), ...link })}`;
}

/**
 * Returns the sentence that says why a round has no valid draw.
 * @param {Handout} handout
 * @param {number} round
 */
export function explainMissingDraw({ draws, planned_rounds }, round) {
  if (draws.some((draw) => draw.round === round)) {
    return `This draw is void, and round ${round} will be drawn anew.`;
  }
  const isPlanned = Number.isInteger(round) && round >= 1 && round <= planned_rounds;
  return isPlanned ? `Round ${round} is not drawn yet.` : `There is no round ${round}.`;
}

/**
 * Returns the small print with which players can check the draw. A line break becomes a symbol, so
 * that no text can push the board off the sheet.
 * @param {Handout} handout
 * @param {string} seed
 */
function smallPrintOf({ list_hash, corrections, credit }, seed) {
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
 * @param {number} onlyRound The one round to show, or 0 for all.
 */
export function showSheets(handout, onlyRound) {
  const sheets = handout.rounds
    .filter(({ round }) => !onlyRound || round === onlyRound)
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
        html("dl", {}, ...definitionItems(castlingsOf(position))),
        html("dl", { class: "proof" }, ...definitionItems(smallPrintOf(handout, seed))),
      );
    });
  if (sheets.length) byId("sheets").replaceChildren(...sheets);
  else showNoticeOnSheets(explainMissingDraw(handout, onlyRound || 1));
}

/** @param {string} words */
export function showNoticeOnSheets(words) {
  byId("sheets").replaceChildren(html("p", { class: "note" }, words));
}

/**
 * Shows sheets in place of the page, until the reader goes back, and prints them.
 * @param {Handout} handout
 * @param {number} onlyRound
 */
export function printSheets(handout, onlyRound) {
  history.pushState(handout.link ? null : handout, "", linkOfHandout(handout, "sheets", onlyRound));
  showSheets(handout, onlyRound);
  revealView("sheets");
  print();
}

// The sheets of drawn rounds, as `sheets.rs` and `sheets.html` have them.

import { drawSquares } from "./board.js";
import { byId, html, svg, terms } from "./dom.js";
import { revealView } from "./route.js";
import { CLASSICAL, castlingsOf, parseStart, setupsOf } from "./starts.js";

/**
 * @typedef {object} Handout
 * @property {string} name
 * @property {string} list_hash
 * @property {number} planned_rounds
 * @property {import("./event-check.js").Draw[]} rounds The draws that stand, in order of round.
 * @property {import("./event-check.js").Draw[]} draws All in the order drawn, the void ones too.
 * @property {string[]} corrections
 * @property {string | null} [credit]
 * @property {Record<string, string>} [link] The fields of an address that give it. A file has none.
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
 * @param {Handout} handout
 * @param {"hall" | "sheets"} view
 * @param {number} round
 */
export function linkOfHandout({ link }, view, round) {
  return `#${new URLSearchParams({ [view]: String(round), ...link })}`;
}

/**
 * Why a round has no draw that stands.
 * @param {Handout} handout
 * @param {number} round
 */
export function whyNotDrawn({ draws, planned_rounds }, round) {
  if (draws.some((draw) => draw.round === round)) {
    return `This draw is void, and round ${round} will be drawn anew.`;
  }
  const isPlanned = Number.isInteger(round) && round >= 1 && round <= planned_rounds;
  return isPlanned ? `Round ${round} is not drawn yet.` : `There is no round ${round}.`;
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
  if (sheets.length) byId("sheets").replaceChildren(...sheets);
  else showNoticeOnSheets(whyNotDrawn(handout, only || 1));
}

/** @param {string} words */
export function showNoticeOnSheets(words) {
  byId("sheets").replaceChildren(html("p", { class: "note" }, words));
}

/**
 * Shows sheets in place of the page, until the reader goes back, and prints them.
 * @param {Handout} handout
 * @param {number} only
 */
export function printSheets(handout, only) {
  history.pushState(handout.link ? null : handout, "", linkOfHandout(handout, "sheets", only));
  showSheets(handout, only);
  revealView("sheets");
  print();
}

// The link of each state of the look-up. `docs/report.md` lists its fields.

import { keyOf, parseStart } from "./starts.js";

/** @import { Start } from "./starts.js" */

/**
 * Which line is on the board, and how far it has been played.
 * @typedef {object} Choice
 * @property {string} [move] A first move, in UCI.
 * @property {string} [reply] Black's reply to it.
 * @property {string} [playout] The number of a play-out, from 1.
 * @property {string} [line] "method", for the variation of the start's own search.
 * @property {string} [ply]
 */

/**
 * How the reader looks at any start.
 * @typedef {object} View
 * @property {string} [side] "black" turns the board.
 * @property {string} [explain] "number" opens the words on the number.
 * @property {string} [moves] "all" lists the first moves that are not good too.
 * @property {string} [details] "search" opens the figures of the search.
 */

/** @typedef {{ start: Start, choice: Choice, view: View }} Route */

const CHOICE_FIELDS = ["move", "reply", "playout", "line", "ply"];
const VIEW_FIELDS = ["side", "explain", "moves", "details"];

/**
 * @param {Start} start
 * @param {Choice & View} fields
 */
export function linkTo(start, fields = {}) {
  const link = start.white === start.black ? `#sp=${start.white}` : `#pair=${keyOf(start)}`;
  const given = Object.entries(fields).filter(([, value]) => value);
  return [link, ...given.map(([name, value]) => `${name}=${encodeURIComponent(value)}`)].join("&");
}

export function fieldsInAddress() {
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * What the address asks for.
 * @param {Start} home The start for an address that names none.
 * @returns {Route | undefined} Nothing if what it names is no start.
 */
export function routeInAddress(home) {
  const fields = fieldsInAddress();
  const named = fields.get("sp") ?? fields.get("pair");
  const start = named === null ? home : parseStart(named);
  const picked = (/** @type {string[]} */ names) =>
    Object.fromEntries([...fields].filter(([name]) => names.includes(name)));
  return start && { start, choice: picked(CHOICE_FIELDS), view: picked(VIEW_FIELDS) };
}

/**
 * Goes to a link of this page at once, and announces it even if the address has it already.
 * @param {string} link
 * @param {boolean} replaces Whether Back should skip the state that is left.
 */
export function navigate(link, replaces = false) {
  if (replaces || link === location.hash) history.replaceState(null, "", link);
  else history.pushState(null, "", link);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * Changes some fields of the address in place, and leaves the rest.
 * @param {Record<string, string>} changes An empty one is left out.
 */
export function amendAddress(changes) {
  const fields = Object.entries({ ...Object.fromEntries(fieldsInAddress()), ...changes });
  history.replaceState(null, "", `#${new URLSearchParams(fields.filter(([, value]) => value))}`);
}

/**
 * Shows one view of a page that has several, and hides the others.
 * @param {string} view
 */
export function revealView(view) {
  for (const section of document.querySelectorAll("section")) {
    section.hidden = section.dataset.view !== view;
  }
  document.body.dataset.view = view;
}

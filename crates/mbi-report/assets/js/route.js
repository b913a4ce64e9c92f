// Reads and writes the page's address, whose fragment holds the state of the page. A "route" is one
// state of the look-up. `docs/report.md` lists the fields.

import { keyOf, parseStart } from "./starts.js";

/** @import { Start } from "./starts.js" */

/**
 * Which line (sequence of moves) is on the board, and how far it has been played.
 * @typedef {object} Choice
 * @property {string} [move] A first move, in UCI.
 * @property {string} [reply] Black's reply to the first move, in UCI.
 * @property {string} [playout] The number of a play-out, from 1.
 * @property {string} [line] "method" picks the variation of the start's own search, as the
 * published method records it.
 * @property {string} [ply] How many plies have been played.
 */

/**
 * The display options, which do not depend on the start.
 * @typedef {object} View
 * @property {string} [side] "black" turns the board.
 * @property {string} [explain] "number" opens the explanation of the numbers.
 * @property {string} [moves] "all" lists all first moves, and not only the good ones.
 * @property {string} [details] "search" opens the figures of the search.
 */

/** @typedef {{ start: Start, choice: Choice, view: View }} Route */

const CHOICE_FIELDS = ["move", "reply", "playout", "line", "ply"];
const VIEW_FIELDS = ["side", "explain", "moves", "details"];

/**
 * Returns the fragment that shows a start, such as "#sp=518&move=e2e4". Empty fields are left out.
 * @param {Start} start
 * @param {Choice & View} fields
 */
export function linkTo(start, fields = {}) {
  let link = start.white === start.black ? `#sp=${start.white}` : `#pair=${keyOf(start)}`;
  for (const [name, value] of Object.entries(fields)) {
    if (value) link += `&${name}=${encodeURIComponent(value)}`;
  }
  return link;
}

export function fieldsInAddress() {
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * Returns the route that the address asks for.
 * @param {Start} home The start for an address that names none.
 * @returns {Route | undefined} Undefined if the address names an invalid start.
 */
export function routeInAddress(home) {
  const fields = fieldsInAddress();
  const named = fields.get("sp") ?? fields.get("pair");
  const start = named === null ? home : parseStart(named);
  const pick = (/** @type {string[]} */ names) =>
    Object.fromEntries([...fields].filter(([name]) => names.includes(name)));
  return start && { start, choice: pick(CHOICE_FIELDS), view: pick(VIEW_FIELDS) };
}

/**
 * Goes to a link within this page. It fires `hashchange` at once, even if the address is unchanged.
 * @param {string} link
 * @param {boolean} replaces Whether to replace the current step of the history.
 */
export function navigate(link, replaces = false) {
  if (replaces || link === location.hash) history.replaceState(null, "", link);
  else history.pushState(null, "", link);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * Changes some fields of the address in place, and leaves the rest.
 * @param {Record<string, string>} changes An empty value removes its field.
 */
export function amendAddress(changes) {
  const fields = Object.entries({ ...Object.fromEntries(fieldsInAddress()), ...changes });
  history.replaceState(null, "", `#${new URLSearchParams(fields.filter(([, value]) => value))}`);
}

/**
 * Shows the section whose `data-view` is `view`, and hides the others. Such a view is one screen of
 * the Events page, and is unrelated to the type `View`.
 * @param {string} view
 */
export function revealView(view) {
  for (const section of document.querySelectorAll("section")) {
    section.hidden = section.dataset.view !== view;
  }
  document.body.dataset.view = view;
}

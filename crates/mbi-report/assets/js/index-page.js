// Starts the page of the index.

import { data, UNDEFINED } from "./data.js";
import { byId, typed } from "./dom.js";
import { runDraws } from "./draw.js";
import { linkTo, navigate, preview } from "./route.js";
import { matcherFor } from "./search.js";
import { CLASSICAL, keyOf, setupsOf } from "./starts.js";
import { StartTable } from "./table.js";
import { runViewer } from "./viewer.js";

/**
 * @typedef {object} IndexData As `index_page.rs` writes it.
 * @property {string} nodes
 * @property {number} ranked
 * @property {string} label The index's name, with "of n" for a part of the 960.
 * @property {import("./search.js").Standings} starts
 */

const index = /** @type {IndexData} */ (data.page);

/**
 * Starts that tie have the mean of their places as their rank, and players name the first of them.
 * @param {number} rank
 */
function placeInWords(rank) {
  const tied = Object.values(index.starts).filter((other) => other?.rank === rank).length;
  return `${tied > 1 ? "Shared place" : "Place"} ${rank - (tied - 1) / 2} of ${index.ranked}`;
}

/**
 * @param {import("./starts.js").Start} start
 * @returns {import("./viewer.js").Description}
 */
function describeStart(start) {
  const isSymmetric = start.white === start.black;
  const standing = isSymmetric ? index.starts[start.white] : undefined;
  const line = data.lines[keyOf(start)];
  const mbi = standing?.mbi ?? null;
  const absence = standing ? "no value" : "not in this report";
  const place = standing?.rank ? placeInWords(standing.rank) : "Not ranked";
  const agreed = standing?.consensus;
  /** @type {[string, string][]} */
  const consensus = agreed
    ? [
        ["Consensus", String(agreed.index)],
        ["Its range", agreed.range],
      ]
    : [];
  return {
    name: isSymmetric ? `SP ${start.white}` : keyOf(start),
    setup: isSymmetric ? setupsOf(start)[0] : setupsOf(start).join(" / "),
    figures: [
      [index.label, String(mbi ?? UNDEFINED)],
      ["Value (cp)", line?.score ?? UNDEFINED],
      ...consensus,
    ],
    sentence: agreed?.sentence,
    summary: line
      ? `${place}. Depth ${line.depth} at ${index.nodes} nodes.`
      : `${place}: ${absence}.`,
    brief: `${line?.score ?? absence}${mbi === null ? "" : `, ${index.label}: ${mbi}`}`,
  };
}

const table = new StartTable();
const query = typed("query", HTMLInputElement);
const total = table.shown.length;

function search() {
  table.filter(matcherFor(query.value, index.starts));
  const found = table.shown.length;
  byId("finder-status").textContent =
    found || !query.value
      ? `Showing ${found} of ${total}`
      : "No match. Try a number from 0 to 959, pieces such as RNBQ, or “place 12”.";
}

const indexHome = table.shown[0] ?? CLASSICAL;
search();
query.addEventListener("input", () => {
  search();
  if (table.shown.length === 1) preview(table.shown[0]);
});
byId("finder").addEventListener("submit", (event) => {
  event.preventDefault();
  if (table.shown.length) navigate(linkTo(table.shown[0]));
});
runViewer(indexHome, describeStart, (start) => table.mark(start));
runDraws();

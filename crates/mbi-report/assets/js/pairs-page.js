// Starts the page of the pair search.

import { data, UNDEFINED } from "./data.js";
import { byId, typed } from "./dom.js";
import { runDraws } from "./draw.js";
import { Grid, signed } from "./grid.js";
import { PairMap } from "./map.js";
import { linkTo, navigate, preview } from "./route.js";
import { CLASSICAL, keyOf, parseStart, setupsOf } from "./starts.js";
import { StartTable } from "./table.js";
import { runViewer } from "./viewer.js";

/**
 * @typedef {object} PairsData As `pairs_page.rs` writes it.
 * @property {string} grid
 * @property {import("./grid.js").Stage[]} stages
 * @property {{ limits: [name: string, cp: number][], beyond: string }} bands
 * @property {string[]} rating
 * @property {boolean} is_hunt
 */

const pairs = /** @type {PairsData} */ (data.page);
const grid = new Grid(pairs.grid, pairs.stages);

/**
 * A value's band, and whom it favours.
 * @param {number} cp
 */
function verdictOn(cp) {
  const { limits, beyond } = pairs.bands;
  const band = limits.findIndex(([, limit]) => Math.abs(cp) <= limit);
  if (band === 0) return `Neither side is better (${limits[0][0]}).`;
  return `${cp > 0 ? "White" : "Black"} is better (${limits[band]?.[0] ?? beyond}).`;
}

/**
 * @param {import("./starts.js").Start} start
 * @returns {import("./viewer.js").Description}
 */
function describePair(start) {
  const name = keyOf(start);
  const setup = setupsOf(start).join(" / ");
  const result = grid.at(start);
  if (!result) {
    const summary = "This pair is unexplored. Its mirror’s value does not carry over.";
    return { name, setup, figures: [["Value (cp)", UNDEFINED]], summary, brief: "unexplored" };
  }
  const { cp, stage } = result;
  const place = pairs.rating.indexOf(name) + 1;
  const sentences = [
    cp === null ? "The search gave no value." : verdictOn(cp),
    pairs.is_hunt ? "" : `Stage S${stage.number}, ${stage.confidence}.`,
    place ? `Number ${place} in the table, at depth ${data.lines[name]?.depth}.` : "",
  ];
  return {
    name,
    setup,
    figures: [
      ["Value (cp)", cp === null ? UNDEFINED : signed(cp)],
      ["Nodes", stage.nodes],
    ],
    summary: sentences.filter(Boolean).join(" "),
    brief: `${cp === null ? "no value" : signed(cp)} at ${stage.nodes}`,
  };
}

const rating = new StartTable();
const map = new PairMap(grid, describePair);

const query = typed("query", HTMLInputElement);
query.addEventListener("input", () => {
  const start = parseStart(query.value);
  if (start) preview(start);
});
byId("finder").addEventListener("submit", (event) => {
  event.preventDefault();
  const start = parseStart(query.value);
  byId("finder-status").textContent = start
    ? ""
    : "That is no pair. Give White/Black as numbers from 0 to 959 or as back ranks, or a FEN.";
  if (start) navigate(linkTo(start));
});
runViewer(rating.shown[0] ?? CLASSICAL, describePair, (start) => {
  rating.mark(start);
  map.moveTo(start);
});
runDraws();

// What a report of pairs knows of each pair: the run's own search, a built-in search and an
// estimate. The "leading" search is the one whose value the pages show.

import { pageData } from "./data.js";
import { Grid } from "./grid.js";
import { BACK_RANK_COUNT } from "./starts.js";

/** @import { Part } from "./parts.js" */
/** @import { Estimate, Search } from "./sentence.js" */
/** @import { Start } from "./starts.js" */

/**
 * @typedef {object} PairsData As `pairs_pages.rs` writes it.
 * @property {string} engine
 * @property {{ number: number, nodes: string | null, confidence: string }[]} stages The steps of
 * the search, each with a larger node budget than the one before.
 * @property {boolean} is_builtin
 * @property {string[]} rating The ranked pairs as "white/black", the best first.
 * @property {boolean} is_hunt Whether the run is a hunt: a search for a number of pairs with a
 * wanted value.
 * @property {boolean} shows_draws Whether to show the engine's draw rates.
 * @property {{ margins: number[], ranks: [cp: number, place: number, reasons: string[]][], limits: string } | null} estimates
 */

export const pairs = /** @type {PairsData} */ (pageData);

/** The run's own searches, from the parts (data files) that have been unpacked so far. */
export const ownSearches = new Grid(pairs.stages);
/** The estimates, as a grid with a single stage. */
const estimateGrid = new Grid([null]);
/** @type {Map<number, Search>} By the index of the pair's cell. */
const builtinSearches = new Map();
/** @type {Set<Part>} */
const unpackedParts = new Set();

/**
 * Adds a loaded part's searches and estimates to the grids of this module.
 * @param {Part} part
 */
export function unpackPart(part) {
  if (unpackedParts.has(part)) return;
  unpackedParts.add(part);
  ownSearches.unpack(part.grids?.searches ?? "", part.firstWhite);
  estimateGrid.unpack(part.grids?.estimates ?? "", part.firstWhite);
  for (const [key, entry] of Object.entries(part.starts)) {
    const [white, black] = key.split("/").map(Number);
    if (entry?.search) builtinSearches.set(white * BACK_RANK_COUNT + black, entry.search);
  }
}

/**
 * @param {Start} start
 * @returns {Search | undefined}
 */
export function ownSearchOf(start) {
  const search = ownSearches.at(start);
  return search && { engine: pairs.engine, nodes: search.stage.nodes, cp: search.cp };
}

/**
 * Returns the search whose value the pages show, if there is one. A built-in search comes first,
 * because the report includes only those that are to be shown in place of the run's own.
 * @param {Start} start
 */
export function leadingSearchOf(start) {
  return builtinSearches.get(start.white * BACK_RANK_COUNT + start.black) ?? ownSearchOf(start);
}

/**
 * @param {Start} start
 * @returns {Estimate | undefined}
 */
export function estimateOf(start) {
  const cp = estimateGrid.at(start)?.cp;
  const margins = pairs.estimates?.margins;
  return margins && typeof cp === "number" ? [cp + margins[0], cp, cp + margins[1]] : undefined;
}

// All that a report of pairs knows of one pair, and which of it to go by.

import { pageData } from "./data.js";
import { Grid } from "./grid.js";
import { RANKS } from "./starts.js";

/** @import { Part } from "./parts.js" */
/** @import { Estimate, Search } from "./sentence.js" */
/** @import { Start } from "./starts.js" */

/**
 * @typedef {object} PairsData As `pairs_pages.rs` writes it.
 * @property {string} engine
 * @property {{ number: number, nodes: string | null, confidence: string }[]} stages
 * @property {boolean} is_builtin
 * @property {string[]} rating
 * @property {boolean} is_hunt
 * @property {boolean} shows_draws
 * @property {{ margins: number[], ranks: [cp: number, place: number, verdicts: string[]][], limits: string } | null} estimates
 */

export const pairs = /** @type {PairsData} */ (pageData);

/** The run's own searches, in the parts that have been taken in. */
export const ownSearches = new Grid(pairs.stages);
const estimated = new Grid([null]);
/** @type {Map<number, Search>} By cell. */
const builtinSearches = new Map();
/** @type {Set<Part>} */
const takenIn = new Set();

/** @param {Part} part */
export function takeIn(part) {
  if (takenIn.has(part)) return;
  takenIn.add(part);
  ownSearches.unpack(part.grids?.searches ?? "", part.firstWhite);
  estimated.unpack(part.grids?.estimates ?? "", part.firstWhite);
  for (const [key, entry] of Object.entries(part.starts)) {
    const [white, black] = key.split("/").map(Number);
    if (entry?.search) builtinSearches.set(white * RANKS + black, entry.search);
  }
}

/**
 * @param {Start} start
 * @returns {Search | undefined}
 */
export function ownSearchOf(start) {
  const own = ownSearches.at(start);
  return own && { engine: pairs.engine, nodes: own.stage.nodes, cp: own.cp };
}

/**
 * The search to go by, if there is one. The report has a built-in search only where that leads.
 * @param {Start} start
 */
export function leadingSearchOf(start) {
  return builtinSearches.get(start.white * RANKS + start.black) ?? ownSearchOf(start);
}

/**
 * @param {Start} start
 * @returns {Estimate | undefined}
 */
export function estimateOf(start) {
  const [cp, margins] = [estimated.at(start)?.cp, pairs.estimates?.margins];
  return margins && typeof cp === "number" ? [cp + margins[0], cp, cp + margins[1]] : undefined;
}

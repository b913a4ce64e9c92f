// What the report knows of each start, as `parts.rs` writes it. Lines are as `steps.rs` has them.

import { loadFile } from "./data.js";
import { keyOf, RANKS } from "./starts.js";

/** @import { Start } from "./starts.js" */

/**
 * @typedef {object} RatedMove
 * @property {string} uci
 * @property {string} score
 * @property {number | null} loss
 * @property {boolean} good
 * @property {boolean} [rough] Whether it was rated only through its replies.
 * @property {string} steps Its line. If it has replies, those go on from it.
 * @property {RatedMove[]} [replies]
 */

/**
 * @typedef {object} Variation
 * @property {string} score
 * @property {number} depth
 * @property {[number, number, number] | null} wdl In thousandths.
 * @property {string} steps
 */

/**
 * @typedef {object} Standing
 * @property {string | null} place In words, such as "shared place 12 of 960 by its MBI".
 * @property {number | null} mbi
 * @property {number} [full_budget_cp]
 * @property {{ index: number, range: string } | null} consensus
 * @property {string | null} sentence
 */

/**
 * @typedef {object} Entry
 * @property {Variation} [line]
 * @property {{ source: string, count: string, moves: RatedMove[] }} [moves]
 * @property {{ nodes: string, ending: string, steps: string }[]} [playouts]
 * @property {Standing} [standing]
 * @property {import("./sentence.js").Search} [search] A built-in one that answers for this pair.
 * @property {boolean} [is_given_up]
 * @property {number[]} [results] White's wins, draws and losses in real games.
 */

/**
 * @typedef {object} Part
 * @property {Record<string, Entry | undefined>} starts By "white/black".
 * @property {{ searches: string, estimates: string | null } | null} grids Only pairs have them.
 * @property {number} firstWhite The first of its ranks of White.
 */

const RANKS_IN_A_PART = 24;

/** @type {Map<number, Promise<Part>>} */
const loadedParts = new Map();
/** @type {Set<number>} */
const arrivedParts = new Set();

/**
 * @param {string} kind
 * @param {number} white A rank of White.
 */
function fileOf(kind, white) {
  return `${kind}-${String(Math.floor(white / RANKS_IN_A_PART)).padStart(2, "0")}.js`;
}

/** @param {number} white */
export function isLoaded(white) {
  return arrivedParts.has(Math.floor(white / RANKS_IN_A_PART));
}

/**
 * A start's good moves and their replies, as `moves -o` writes them.
 * @param {number} sp
 */
export async function pgnOf(sp) {
  return /** @type {Record<number, string>} */ (await loadFile(fileOf("pgn", sp)))[sp];
}

/** @param {number} white A rank of White. */
export function partOf(white) {
  const number = Math.floor(white / RANKS_IN_A_PART);
  let part = loadedParts.get(number);
  if (!part) {
    part = loadFile(fileOf("part", white)).then((contents) => ({
      .../** @type {Part} */ (contents),
      firstWhite: number * RANKS_IN_A_PART,
    }));
    loadedParts.set(number, part);
    // The connection may be back when the reader tries again.
    part.then(
      () => arrivedParts.add(number),
      () => loadedParts.delete(number),
    );
  }
  return part;
}

export function allParts() {
  const parts = Array.from({ length: RANKS / RANKS_IN_A_PART }, (_, at) => at * RANKS_IN_A_PART);
  return Promise.all(parts.map(partOf));
}

/**
 * @param {Part} part
 * @param {Start} start
 */
export function entryIn(part, start) {
  return part.starts[keyOf(start)] ?? {};
}

// Loads the "parts" that `parts.rs` writes. Each part is a file with what the report knows of the
// starts of 24 back ranks of White. Lines of moves are in the format of `steps.rs`.

import { loadFile } from "./data.js";
import { BACK_RANK_COUNT, keyOf } from "./starts.js";

/** @import { Start } from "./starts.js" */

/**
 * @typedef {object} RatedMove
 * @property {string} uci
 * @property {string} score
 * @property {number | null} loss The centipawns that the move loses against the best move.
 * @property {boolean} good
 * @property {boolean} [rough] Whether the score rests on a single search of the replies.
 * @property {string} steps The move's variation. If the move has replies, this is the move alone,
 * and their variations continue from it.
 * @property {RatedMove[]} [replies]
 */

/**
 * @typedef {object} Variation
 * @property {string} score
 * @property {number} depth
 * @property {[number, number, number] | null} wdl White's chances of a win, a draw and a loss, in
 * thousandths.
 * @property {string} steps
 */

/**
 * @typedef {object} Standing
 * @property {string | null} place In words, such as "shared place 12 of 960 by its MBI".
 * @property {number | null} mbi
 * @property {number} [full_budget_cp]
 * @property {{ index: number, range: string } | null} consensus Its `index` is the score from 0 to
 * 100.
 * @property {string | null} sentence
 */

/**
 * Everything that the report knows of one start.
 * @typedef {object} Entry
 * @property {Variation} [line] The result of the start's own search.
 * @property {{ source: string, count: string, moves: RatedMove[] }} [moves]
 * @property {{ nodes: string, ending: string, steps: string }[]} [playouts]
 * @property {Standing} [standing]
 * @property {import("./sentence.js").Search} [search] A built-in search to show in place of the
 * report's own.
 * @property {boolean} [is_given_up] Whether the run abandoned this pair's search early.
 * @property {number[]} [results] White's wins, draws and losses in real games.
 */

/**
 * @typedef {object} Part
 * @property {Record<string, Entry | undefined>} starts By "white/black".
 * @property {{ searches: string, estimates: string | null } | null} grids The searched values and
 * the estimates of the part's pairs, packed for `grid.js`. A report of starts has none.
 * @property {number} firstWhite The number of the part's first back rank of White.
 */

const BACK_RANKS_PER_PART = 24;

/**
 * The parts that have been requested, by number.
 * @type {Map<number, Promise<Part>>}
 */
const requestedParts = new Map();
/**
 * The numbers of the parts that have finished loading.
 * @type {Set<number>}
 */
const arrivedParts = new Set();

/**
 * Returns the name of a data file, such as "part-07.js" for the `kind` "part".
 * @param {string} kind
 * @param {number} white The number of White's back rank.
 */
function dataFileName(kind, white) {
  return `${kind}-${String(Math.floor(white / BACK_RANKS_PER_PART)).padStart(2, "0")}.js`;
}

/** @param {number} white */
export function isLoaded(white) {
  return arrivedParts.has(Math.floor(white / BACK_RANKS_PER_PART));
}

/**
 * Loads a start's good moves and their replies as PGN, as `moves -o` writes them.
 * @param {number} sp
 */
export async function pgnOf(sp) {
  return /** @type {Record<number, string>} */ (await loadFile(dataFileName("pgn", sp)))[sp];
}

/**
 * Loads the part that holds a back rank of White. Each part is loaded only once.
 * @param {number} white The number of White's back rank.
 */
export function partOf(white) {
  const number = Math.floor(white / BACK_RANKS_PER_PART);
  let part = requestedParts.get(number);
  if (!part) {
    part = loadFile(dataFileName("part", white)).then((contents) => ({
      .../** @type {Part} */ (contents),
      firstWhite: number * BACK_RANKS_PER_PART,
    }));
    requestedParts.set(number, part);
    // A failure is not cached, because the connection may be back when the reader tries again.
    part.then(
      () => arrivedParts.add(number),
      () => requestedParts.delete(number),
    );
  }
  return part;
}

export function allParts() {
  const parts = Array.from(
    { length: BACK_RANK_COUNT / BACK_RANKS_PER_PART },
    (_, index) => index * BACK_RANKS_PER_PART,
  );
  return Promise.all(parts.map(partOf));
}

/**
 * @param {Part} part
 * @param {Start} start
 */
export function entryIn(part, start) {
  return part.starts[keyOf(start)] ?? {};
}

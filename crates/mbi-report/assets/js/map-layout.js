// The layout of the map: which pair each cell stands for, and which value it shows. Both depend on
// the order and the data that the reader has chosen.

import { estimateOf, leadingSearchOf, ownSearchOf, pairs } from "./pairs.js";
import { BACK_RANK_COUNT } from "./starts.js";

/** @import { Start } from "./starts.js" */

/** @typedef {{ row: number, column: number }} Cell */

/** @param {Cell} cell */
export function isOnTheMap({ row, column }) {
  return Math.min(row, column) >= 0 && Math.max(row, column) < BACK_RANK_COUNT;
}

export class MapLayout {
  /** The numbers of the back ranks, in the order of the rows and of the columns. */
  #order = [...Array(BACK_RANK_COUNT).keys()];
  #showsAll;
  /** Whether pairs without a search are coloured by their estimates. */
  showsEstimates;
  /** The labels at the two ends of an axis. */
  ends = ["0", String(BACK_RANK_COUNT - 1)];

  /**
   * @param {boolean} showsAll Whether to show built-in searches and estimates too.
   * @param {boolean} isByStrength Whether to order the back ranks by strength and not by number.
   */
  constructor(showsAll, isByStrength) {
    this.#showsAll = showsAll;
    this.showsEstimates = showsAll && pairs.estimates !== null;
    const strengths = pairs.estimates?.ranks;
    if (isByStrength && strengths) {
      const placeOf = (/** @type {number} */ sp) => strengths[sp][1];
      this.#order.sort((a, b) => placeOf(a) - placeOf(b));
      this.ends = ["strong", "weak"];
    }
  }

  /** @param {Cell} cell */
  pairAt({ row, column }) {
    return { white: this.#order[row], black: this.#order[column] };
  }

  /** @param {Start} start */
  cellOf({ white, black }) {
    return { row: this.#order.indexOf(white), column: this.#order.indexOf(black) };
  }

  /** @param {Cell} cell */
  searchAt(cell) {
    const pair = this.pairAt(cell);
    return this.#showsAll ? leadingSearchOf(pair) : ownSearchOf(pair);
  }

  /** @param {Cell} cell */
  estimateAt(cell) {
    return this.showsEstimates ? estimateOf(this.pairAt(cell)) : undefined;
  }

  /**
   * Returns the centipawns that colour the cell: null for a search without a value, and undefined
   * if nothing is known of the pair.
   * @param {Cell} cell
   * @returns {number | null | undefined}
   */
  valueAt(cell) {
    const search = this.searchAt(cell);
    return search ? search.cp : this.estimateAt(cell)?.[1];
  }
}

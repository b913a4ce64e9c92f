// What each cell of the map stands for, in the order and with the pairs that the reader has chosen.

import { estimateOf, leadingSearchOf, ownSearchOf, pairs } from "./pairs.js";
import { RANKS } from "./starts.js";

/** @import { Start } from "./starts.js" */

/** @typedef {{ row: number, column: number }} Cell */

/** @param {Cell} cell */
export function isOnTheMap({ row, column }) {
  return Math.min(row, column) >= 0 && Math.max(row, column) < RANKS;
}

export class Atlas {
  /** The ranks, from the top and from the left. */
  #order = [...Array(RANKS).keys()];
  #showsAll;
  /** Whether the pairs that have no search are coloured too. */
  showsEstimates;
  /** What stands at both ends of an axis. */
  ends = ["0", String(RANKS - 1)];

  /**
   * @param {boolean} showsAll Whether it has more than the run's own searches.
   * @param {boolean} isByStrength
   */
  constructor(showsAll, isByStrength) {
    this.#showsAll = showsAll;
    this.showsEstimates = showsAll && pairs.estimates !== null;
    const ranks = pairs.estimates?.ranks;
    if (isByStrength && ranks) {
      this.#order.sort((a, b) => ranks[a][1] - ranks[b][1]);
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
    return (this.#showsAll ? leadingSearchOf : ownSearchOf)(this.pairAt(cell));
  }

  /** @param {Cell} cell */
  estimateAt(cell) {
    return this.showsEstimates ? estimateOf(this.pairAt(cell)) : undefined;
  }

  /**
   * @param {Cell} cell
   * @returns {number | null | undefined} Null for a search without a value, and nothing if nothing is known.
   */
  valueAt(cell) {
    const search = this.searchAt(cell);
    return search ? search.cp : this.estimateAt(cell)?.[1];
  }
}

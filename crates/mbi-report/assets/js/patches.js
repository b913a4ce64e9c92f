// Which pair each cell of the map shows. A single cell would vanish, so each searched pair also
// takes the cells nearest to it. Painting and picking both ask here, so what is seen is what is picked.

import { isOnTheMap } from "./atlas.js";
import { RANKS } from "./starts.js";

/** @import { Atlas, Cell } from "./atlas.js" */

/**
 * Patches grow until, laid side by side, they would cover the map so many times, but to no more than
 * a greatest reach. Among estimates they stay small, so that those can be seen.
 */
const ALONE = { cover: 1.5, greatestReach: 12 };
const AMONG_ESTIMATES = { cover: 0.15, greatestReach: 6 };
/** A smaller patch has no room for a rim. */
const LEAST_REACH_FOR_A_RIM = 2;

/**
 * The steps to the cells within `reach`, the nearest first.
 * @param {number} reach
 */
function stepsWithin(reach) {
  const span = Array.from({ length: 2 * Math.floor(reach) + 1 }, (_, at) => at - Math.floor(reach));
  const steps = span.flatMap((down) =>
    span.map((across) => ({ down, across, length: Math.hypot(down, across) })),
  );
  return steps.filter((step) => step.length <= reach).sort((a, b) => a.length - b.length);
}

export class Patches {
  /** For each cell, the place in `#searched` of the pair that it shows, or -1. */
  #owners = new Int32Array(RANKS * RANKS).fill(-1);
  /** @type {Cell[]} */
  #searched = [];
  #reach;
  /** Whether any pair takes more than its own cell. */
  areEnlarged;
  /** Whether a dark rim sets each patch off from the estimates. */
  haveRims;

  /** @param {Atlas} atlas */
  constructor(atlas) {
    for (let row = 0; row < RANKS; row++) {
      for (let column = 0; column < RANKS; column++) {
        if (atlas.searchAt({ row, column })) this.#searched.push({ row, column });
      }
    }
    const { cover, greatestReach } = atlas.showsEstimates ? AMONG_ESTIMATES : ALONE;
    const reachToCover = RANKS * Math.sqrt(cover / (Math.PI * this.#searched.length));
    this.#reach = Math.min(reachToCover, greatestReach);
    this.areEnlarged = this.#reach >= 1 && this.#searched.length > 0;
    this.haveRims = atlas.showsEstimates && this.#reach >= LEAST_REACH_FOR_A_RIM;
    for (const { down, across } of stepsWithin(this.#reach)) {
      this.#searched.forEach((own, owner) => {
        const cell = { row: own.row + down, column: own.column + across };
        if (isOnTheMap(cell) && !this.ownerOf(cell)) {
          this.#owners[cell.row * RANKS + cell.column] = owner;
        }
      });
    }
  }

  /**
   * The cell of the searched pair whose patch covers this one.
   * @param {Cell} cell
   */
  ownerOf({ row, column }) {
    const owner = this.#owners[row * RANKS + column];
    return owner >= 0 ? this.#searched[owner] : undefined;
  }

  /** @param {Cell} cell */
  isOnARim(cell) {
    const owner = this.haveRims && this.ownerOf(cell);
    const distance = owner ? Math.hypot(owner.row - cell.row, owner.column - cell.column) : 0;
    return distance > (2 / 3) * this.#reach;
  }

  /**
   * The searched pair that shows nearest to `aim`, or `aim` itself if none does within `reach` cells.
   * @param {Cell} aim
   * @param {number} reach
   */
  nearest(aim, reach) {
    for (const { down, across } of stepsWithin(reach)) {
      const cell = { row: aim.row + down, column: aim.column + across };
      const owner = isOnTheMap(cell) && this.ownerOf(cell);
      if (owner) return owner;
    }
    return aim;
  }
}

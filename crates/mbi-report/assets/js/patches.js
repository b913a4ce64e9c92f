// Which pair each cell of the map shows. Single cells would vanish from a sparse map, so each
// explored pair also takes the unexplored cells nearest to it. Painting and picking both ask here,
// so what is seen is what is picked.

import { RANKS } from "./starts.js";

/** @import { Grid } from "./grid.js" */
/** @import { Start } from "./starts.js" */

/** Patches grow until, laid side by side, they would cover the map this many times. */
const COVER = 1.5;
const GREATEST_REACH = 12;

/**
 * The steps to the cells within `reach`, the nearest first.
 * @param {number} reach
 */
function stepsWithin(reach) {
  const span = Array.from({ length: 2 * Math.floor(reach) + 1 }, (_, at) => at - Math.floor(reach));
  const steps = span.flatMap((down) => span.map((across) => ({ down, across })));
  const length = (/** @type {(typeof steps)[0]} */ step) => Math.hypot(step.down, step.across);
  return steps.filter((step) => length(step) <= reach).sort((a, b) => length(a) - length(b));
}

/**
 * @param {number} white
 * @param {number} black
 * @returns {number} The cell's place, or -1 if it is off the map.
 */
function cellAt(white, black) {
  return Math.min(white, black) < 0 || Math.max(white, black) >= RANKS ? -1 : white * RANKS + black;
}

export class Patches {
  /** For each cell, the cell of the pair that it shows, or -1. */
  #owners = new Int32Array(RANKS * RANKS).fill(-1);
  /** Whether any pair takes more than its own cell. */
  areEnlarged;

  /** @param {Grid} grid */
  constructor(grid) {
    const reach = Math.min(RANKS * Math.sqrt(COVER / (Math.PI * grid.explored)), GREATEST_REACH);
    const cells = [];
    for (let cell = 0; cell < this.#owners.length; cell++) {
      if (grid.at({ white: Math.floor(cell / RANKS), black: cell % RANKS })) cells.push(cell);
    }
    this.areEnlarged = reach >= 1 && cells.length > 0;
    for (const { down, across } of stepsWithin(reach)) {
      for (const owner of cells) {
        const cell = cellAt(Math.floor(owner / RANKS) + down, (owner % RANKS) + across);
        if (this.#owners[cell] === -1) this.#owners[cell] = owner;
      }
    }
  }

  /**
   * @param {number} white
   * @param {number} black
   * @returns {Start | undefined}
   */
  shownAt(white, black) {
    const owner = this.#owners[cellAt(white, black)] ?? -1;
    return owner < 0 ? undefined : { white: Math.floor(owner / RANKS), black: owner % RANKS };
  }

  /**
   * The pair that shows nearest to `aim`, or `aim` itself if none does within `reach` cells.
   * @param {Start} aim
   * @param {number} reach
   */
  nearest(aim, reach) {
    for (const { down, across } of stepsWithin(reach)) {
      const shown = this.shownAt(aim.white + down, aim.black + across);
      if (shown) return shown;
    }
    return aim;
  }
}

// Enlarges the searched pairs on the map. A single cell would be too small to see, so each searched
// pair also takes the cells nearest to it, which form its "patch". Painting and clicking both use
// the patches, so a click picks the pair that the reader sees.

import { isOnTheMap } from "./map-layout.js";
import { BACK_RANK_COUNT } from "./starts.js";

/** @import { MapLayout, Cell } from "./map-layout.js" */

/**
 * The size of the patches on a map without estimates. They grow until their areas add up to
 * `coverage` times the map's area, or until they reach `maxRadius`.
 */
const WITHOUT_ESTIMATES = { coverage: 1.5, maxRadius: 12 };
/** Among estimates the patches stay small, so that the estimates remain visible. */
const AMONG_ESTIMATES = { coverage: 0.15, maxRadius: 6 };
/** A smaller patch has no room for a rim. */
const MIN_RADIUS_FOR_RIM = 2;

/**
 * Returns the offsets of all cells within a radius, the nearest first.
 * @param {number} radius
 */
function offsetsWithin(radius) {
  const span = Array.from(
    { length: 2 * Math.floor(radius) + 1 },
    (_, index) => index - Math.floor(radius),
  );
  const offsets = span.flatMap((down) =>
    span.map((across) => ({ down, across, length: Math.hypot(down, across) })),
  );
  return offsets.filter((offset) => offset.length <= radius).sort((a, b) => a.length - b.length);
}

export class Patches {
  /** For each cell, the index in `#searched` of the pair that it shows, or -1. */
  #owners = new Int32Array(BACK_RANK_COUNT * BACK_RANK_COUNT).fill(-1);
  /** @type {Cell[]} */
  #searched = [];
  #radius;
  /** Whether any pair takes more than its own cell. */
  areEnlarged;
  /** Whether a dark rim sets each patch off from the estimates. */
  haveRims;

  /** @param {MapLayout} layout */
  constructor(layout) {
    for (let row = 0; row < BACK_RANK_COUNT; row++) {
      for (let column = 0; column < BACK_RANK_COUNT; column++) {
        if (layout.searchAt({ row, column })) this.#searched.push({ row, column });
      }
    }

    const { coverage, maxRadius } = layout.showsEstimates ? AMONG_ESTIMATES : WITHOUT_ESTIMATES;
    const radiusForCoverage =
      BACK_RANK_COUNT * Math.sqrt(coverage / (Math.PI * this.#searched.length));
    this.#radius = Math.min(radiusForCoverage, maxRadius);
    this.areEnlarged = this.#radius >= 1 && this.#searched.length > 0;
    this.haveRims = layout.showsEstimates && this.#radius >= MIN_RADIUS_FOR_RIM;

    // All patches grow together, so each cell goes to the nearest searched pair.
    for (const { down, across } of offsetsWithin(this.#radius)) {
      this.#searched.forEach((centre, owner) => {
        const cell = { row: centre.row + down, column: centre.column + across };
        if (isOnTheMap(cell) && !this.ownerOf(cell)) {
          this.#owners[cell.row * BACK_RANK_COUNT + cell.column] = owner;
        }
      });
    }
  }

  /**
   * Returns the cell of the searched pair whose patch covers this cell.
   * @param {Cell} cell
   */
  ownerOf({ row, column }) {
    const owner = this.#owners[row * BACK_RANK_COUNT + column];
    return owner >= 0 ? this.#searched[owner] : undefined;
  }

  /** @param {Cell} cell */
  isOnARim(cell) {
    const owner = this.haveRims && this.ownerOf(cell);
    const distance = owner ? Math.hypot(owner.row - cell.row, owner.column - cell.column) : 0;
    return distance > (2 / 3) * this.#radius;
  }

  /**
   * Returns the searched pair whose patch is nearest to `target`, or `target` itself if no patch is
   * within `radius` cells.
   * @param {Cell} target
   * @param {number} radius
   */
  nearest(target, radius) {
    for (const { down, across } of offsetsWithin(radius)) {
      const cell = { row: target.row + down, column: target.column + across };
      const owner = isOnTheMap(cell) && this.ownerOf(cell);
      if (owner) return owner;
    }
    return target;
  }
}

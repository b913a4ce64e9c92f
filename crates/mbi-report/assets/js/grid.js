// Decodes every pair's deepest search: its stage (which of the run's ever larger budgets it had)
// and its exact value in centipawns. `grid.rs` encodes them and describes the format.

import { BACK_RANK_COUNT } from "./starts.js";

/** @template Stage */
export class Grid {
  /**
   * Each pair's code, row by row. A code may need more than 32 bits, so the codes are doubles, and
   * this class uses no bit operations on them.
   */
  #codes = new Float64Array(BACK_RANK_COUNT * BACK_RANK_COUNT);
  #stages;

  /** @param {Stage[]} stages */
  constructor(stages) {
    this.#stages = stages;
  }

  /**
   * Decodes the rows of consecutive back ranks of White, the first of which is `firstWhite`.
   * @param {string} packed
   * @param {number} firstWhite
   */
  unpack(packed, firstWhite) {
    const bytes = atob(packed);
    let offset = 0;
    // Reads one number in LEB128.
    const nextNumber = () => {
      let number = 0;
      for (let scale = 1; ; scale *= 0x80) {
        const byte = bytes.charCodeAt(offset++);
        number += (byte & 0x7f) * scale;
        if (!(byte & 0x80)) return number;
      }
    };
    for (let cell = firstWhite * BACK_RANK_COUNT; offset < bytes.length; ) {
      const code = nextNumber();
      this.#codes[cell] = code;
      // A code of 0 is followed by the length of a run of unexplored cells.
      cell += code ? 1 : nextNumber();
    }
  }

  /**
   * @param {import("./starts.js").Start} start
   * @returns {{ stage: Stage, cp: number | null } | undefined} Undefined for an unexplored pair.
   */
  at({ white, black }) {
    const code = this.#codes[white * BACK_RANK_COUNT + black];
    if (!code) return undefined;
    const stage = this.#stages[(code - 1) % this.#stages.length];
    const zigzag = Math.floor((code - 1) / this.#stages.length) - 1;
    if (zigzag < 0) return { stage, cp: null };
    return { stage, cp: zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2 };
  }
}

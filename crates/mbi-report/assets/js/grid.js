// Every pair's stage and exact value. `grid.rs` packs them and describes the format.

import { RANKS } from "./starts.js";

/** @template Stage */
export class Grid {
  /** Codes may pass 32 bits, so they are doubles, and this class uses no bit operations on them. */
  #codes = new Float64Array(RANKS * RANKS);
  #stages;

  /** @param {Stage[]} stages */
  constructor(stages) {
    this.#stages = stages;
  }

  /**
   * Takes in the cells of some ranks of White.
   * @param {string} packed
   * @param {number} firstWhite
   */
  unpack(packed, firstWhite) {
    const bytes = atob(packed);
    let read = 0;
    const nextNumber = () => {
      let number = 0;
      for (let scale = 1; ; scale *= 0x80) {
        const byte = bytes.charCodeAt(read++);
        number += (byte & 0x7f) * scale;
        if (!(byte & 0x80)) return number;
      }
    };
    for (let cell = firstWhite * RANKS; read < bytes.length; ) {
      const code = nextNumber();
      this.#codes[cell] = code;
      cell += code ? 1 : nextNumber();
    }
  }

  /**
   * @param {import("./starts.js").Start} start
   * @returns {{ stage: Stage, cp: number | null } | undefined} Nothing for an unexplored pair.
   */
  at({ white, black }) {
    const code = this.#codes[white * RANKS + black];
    if (!code) return undefined;
    const stage = this.#stages[(code - 1) % this.#stages.length];
    const zigzag = Math.floor((code - 1) / this.#stages.length) - 1;
    if (zigzag < 0) return { stage, cp: null };
    return { stage, cp: zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2 };
  }
}

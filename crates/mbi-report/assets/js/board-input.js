// Plays a rated move on the board: by a drag, by a tap on each of its squares, or by one tap on a
// square that only one move goes to.

import { drawCircle, squareAt } from "./board.js";
import { svg } from "./dom.js";

/** @typedef {{ uci: string, play: () => void }} Offer */

export class BoardInput {
  /** What shows the piece in hand. It belongs on top of the board. */
  marks = svg("g", {});
  #board;
  /** @type {Offer[]} */
  #offers = [];
  #isTurned = false;
  /** The square of the piece in hand. */
  #held = "";

  /** @param {SVGSVGElement} board */
  constructor(board) {
    this.#board = board;
    board.addEventListener("pointerdown", (event) => {
      const square = this.#squareUnder(event);
      // Castling ends on a rook, which may have moves of its own.
      const isCastling = this.#offers.some(({ uci }) => uci === this.#held + square);
      if (!isCastling && this.#offersFrom(square).length) this.#hold(square);
    });
    board.addEventListener("pointerup", (event) => {
      const square = this.#squareUnder(event);
      if (event.button !== 0 || square === this.#held) return;
      const moves = this.#offersFrom(this.#held).filter(({ uci }) => uci.slice(2, 4) === square);
      this.#hold("");
      if (moves.length === 1) moves[0].play();
    });
  }

  /**
   * @param {Offer[]} offers
   * @param {boolean} isTurned
   */
  offer(offers, isTurned) {
    this.#offers = offers;
    this.#isTurned = isTurned;
    this.#board.classList.toggle("playable", offers.length > 0);
    this.#hold("");
  }

  /** @param {string} square Empty for any. */
  #offersFrom(square) {
    return this.#offers.filter(({ uci }) => uci.startsWith(square));
  }

  /** @param {string} square */
  #hold(square) {
    this.#held = square;
    const targets = square ? this.#offersFrom(square).map(({ uci }) => uci.slice(2, 4)) : [];
    this.marks.replaceChildren(
      ...(square ? [drawCircle(square, "held", this.#isTurned)] : []),
      ...targets.map((target) => drawCircle(target, "target", this.#isTurned)),
    );
  }

  /** @param {PointerEvent} event */
  #squareUnder({ clientX, clientY }) {
    const { left, top, width, height } = this.#board.getBoundingClientRect();
    const [column, row] = [(clientX - left) / width, (clientY - top) / height];
    return squareAt(Math.floor(8 * column), Math.floor(8 * row), this.#isTurned);
  }
}

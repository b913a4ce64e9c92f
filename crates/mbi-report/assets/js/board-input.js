// Plays a rated move on the board: by a drag, by a tap on each of its squares, or by one tap on a
// square that only one move goes to. Once a piece is chosen, no other piece moves.

import { drawCircle, squareAt } from "./board.js";
import { svg } from "./dom.js";

/**
 * @typedef {object} Turn What can be done in the position on the board.
 * @property {{ uci: string, play: () => void }[]} offers
 * @property {string[]} ownSquares Those of the side to move.
 * @property {boolean} isTurned
 * @property {(from: string, to: string) => void} refuse Is told of a move that is not offered.
 */

export class BoardInput {
  /** What shows the piece in hand. It belongs on top of the board. */
  marks = svg("g", {});
  #board;
  /** @type {Turn} */
  #turn = { offers: [], ownSquares: [], isTurned: false, refuse: () => {} };
  /** The square of the piece in hand. */
  #held = "";

  /** @param {SVGSVGElement} board */
  constructor(board) {
    this.#board = board;
    board.addEventListener("pointerdown", (event) => {
      const square = this.#squareUnder(event);
      // Castling ends on a rook, which is otherwise picked up.
      const isCastling = this.#turn.offers.some(({ uci }) => uci === this.#held + square);
      if (!isCastling && this.#turn.ownSquares.includes(square)) this.#hold(square);
    });
    // A finger on a piece drags it, and anywhere else it still scrolls the page.
    const keepStill = (/** @type {TouchEvent} */ event) => {
      const square = this.#squareUnder(event.changedTouches[0]);
      if (this.#turn.ownSquares.includes(square)) event.preventDefault();
    };
    board.addEventListener("touchstart", keepStill, { passive: false });
    board.addEventListener("pointerup", (event) => {
      const [from, to] = [this.#held, this.#squareUnder(event)];
      if (event.button !== 0 || to === from) return;
      const moves = this.#offersFrom(from).filter(({ uci }) => uci.slice(2, 4) === to);
      this.#hold("");
      if (moves.length === 1) moves[0].play();
      else if (from && /^[a-h][1-8]$/.test(to)) this.#turn.refuse(from, to);
    });
  }

  /** @param {Turn} turn */
  offer(turn) {
    this.#turn = turn;
    this.#board.classList.toggle("playable", turn.offers.length > 0);
    this.#hold("");
  }

  /** @param {string} square Empty for any. */
  #offersFrom(square) {
    return this.#turn.offers.filter(({ uci }) => uci.startsWith(square));
  }

  /** @param {string} square */
  #hold(square) {
    this.#held = square;
    const targets = square ? this.#offersFrom(square).map(({ uci }) => uci.slice(2, 4)) : [];
    this.marks.replaceChildren(
      ...(square ? [drawCircle(square, "held", this.#turn.isTurned)] : []),
      ...targets.map((target) => drawCircle(target, "target", this.#turn.isTurned)),
    );
  }

  /** @param {{ clientX: number, clientY: number }} point */
  #squareUnder({ clientX, clientY }) {
    const { left, top, width, height } = this.#board.getBoundingClientRect();
    const [column, row] = [(clientX - left) / width, (clientY - top) / height];
    return squareAt(Math.floor(8 * column), Math.floor(8 * row), this.#turn.isTurned);
  }
}

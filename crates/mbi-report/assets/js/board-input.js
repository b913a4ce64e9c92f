// Plays a move on the board: by a drag, by a tap on each of its squares, or by one tap on a
// square that only one move goes to. Once a piece is chosen, no other piece moves.

import { drawCircle, SQUARE, squareAt } from "./board.js";
import { svg } from "./dom.js";

/**
 * @typedef {object} Turn What can be done in the position on the board.
 * @property {{ uci: string, play: () => void, isMarked: boolean }[]} offers Only a marked one has a
 * dot on its target, and can be played by one tap.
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
  /** The square on which the pointer last went down. */
  #pressed = "";
  /** @type {{ piece: Element, copy: SVGElement } | undefined} The piece that follows the pointer. */
  #dragged;

  /** @param {SVGSVGElement} board */
  constructor(board) {
    this.#board = board;
    board.addEventListener("pointerdown", (event) => {
      const square = this.#squareUnder(event);
      this.#pressed = square;
      // Castling ends on an own piece, which is otherwise picked up.
      const isCastling = this.#turn.offers.some(({ uci }) => uci === this.#held + square);
      if (!isCastling && this.#turn.ownSquares.includes(square)) this.#hold(square);
    });
    board.addEventListener("pointermove", (event) => this.#drag(event));
    for (const ending of ["pointerleave", "pointercancel"]) {
      board.addEventListener(ending, () => this.#drop());
    }
    // A finger on a piece drags it, and anywhere else it still scrolls the page.
    const keepStill = (/** @type {TouchEvent} */ event) => {
      const square = this.#squareUnder(event.changedTouches[0]);
      if (this.#turn.ownSquares.includes(square)) event.preventDefault();
    };
    board.addEventListener("touchstart", keepStill, { passive: false });
    board.addEventListener("pointerup", (event) => {
      const [from, to] = [this.#held, this.#squareUnder(event)];
      this.#drop();
      if (event.button !== 0 || to === from) return;
      const moves = this.#turn.offers.filter(({ uci, isMarked }) =>
        from ? uci.startsWith(from + to) : isMarked && uci.slice(2, 4) === to,
      );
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

  /** @param {PointerEvent} event */
  #drag(event) {
    const piece = this.#board.querySelector(`[data-square="${this.#held}"] use`);
    if (!piece || !event.buttons) return;
    // A press on another square is the second tap of a move, and no drag.
    if (!this.#dragged && this.#pressed !== this.#held) return;
    if (!this.#dragged) {
      const copy = /** @type {SVGElement} */ (piece.cloneNode());
      copy.classList.add("dragged");
      piece.classList.add("lifted");
      this.marks.append(copy);
      this.#dragged = { piece, copy };
    }
    const { left, top, width } = this.#board.getBoundingClientRect();
    const corner = (/** @type {number} */ pixels) => String(((8 * pixels) / width - 0.5) * SQUARE);
    this.#dragged.copy.setAttribute("x", corner(event.clientX - left));
    this.#dragged.copy.setAttribute("y", corner(event.clientY - top));
  }

  #drop() {
    this.#dragged?.piece.classList.remove("lifted");
    this.#dragged?.copy.remove();
    this.#dragged = undefined;
  }

  /** @param {string} square */
  #hold(square) {
    this.#held = square;
    const marked = this.#turn.offers.filter(
      ({ uci, isMarked }) => isMarked && uci.slice(0, 2) === square,
    );
    const targets = marked.map(({ uci }) => uci.slice(2, 4));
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

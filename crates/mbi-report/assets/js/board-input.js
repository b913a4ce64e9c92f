// Lets the reader play a move on the board: by a drag, by a tap on each of its two squares, or by
// one tap on a square that only one move goes to. While a piece is selected, a tap on a target
// square can move only that piece.

import { drawCircle, SQUARE_SIZE, squareAt } from "./board.js";
import { svg } from "./dom.js";

/**
 * A move that the board accepts.
 * @typedef {object} InputMove
 * @property {string} uci The two squares that play the move, such as "e2e4".
 * @property {() => void} play
 * @property {boolean} isMarked Whether the target square has a dot. Only such a move can be played
 * by one tap.
 */

/**
 * What the reader can do in the position on the board.
 * @typedef {object} Turn
 * @property {InputMove[]} moves
 * @property {string[]} ownSquares The squares of the pieces of the side to move.
 * @property {boolean} isFlipped Whether Black is at the bottom.
 * @property {(from: string, to: string) => void} refuse Is called when the reader tries a move that
 * is not in `moves`.
 */

export class BoardInput {
  /** The marks of the selected piece and its targets. They belong on top of the board. */
  marks = svg("g", {});
  #board;
  /** @type {Turn} */
  #turn = { moves: [], ownSquares: [], isFlipped: false, refuse: () => {} };
  /** The square of the selected piece, or "" if there is none. */
  #selected = "";
  /** The square on which the pointer last went down. */
  #pressed = "";
  /** @type {{ piece: Element, copy: SVGElement } | undefined} A piece that is being dragged. */
  #dragged;

  /** @param {SVGSVGElement} board */
  constructor(board) {
    this.#board = board;
    board.addEventListener("pointerdown", (event) => this.#press(event));
    board.addEventListener("pointermove", (event) => this.#drag(event));
    board.addEventListener("pointerup", (event) => this.#release(event));
    board.addEventListener("pointerleave", () => this.#endDrag());
    board.addEventListener("pointercancel", () => this.#endDrag());
    board.addEventListener("touchstart", (event) => this.#blockScroll(event), { passive: false });
  }

  /**
   * Sets the moves that the board accepts, and clears the selection.
   * @param {Turn} turn
   */
  setTurn(turn) {
    this.#turn = turn;
    this.#board.classList.toggle("playable", turn.moves.length > 0);
    this.#select("");
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const square = this.#squareUnder(event);
    this.#pressed = square;
    // A press on one of the mover's own pieces selects it, unless the press completes a castling,
    // which is entered as king onto rook or rook onto king.
    const isCastling = this.#turn.moves.some(({ uci }) => uci === this.#selected + square);
    if (!isCastling && this.#turn.ownSquares.includes(square)) this.#select(square);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const from = this.#selected;
    const to = this.#squareUnder(event);
    this.#endDrag();
    if (event.button !== 0 || to === from) return;

    const moves = this.#turn.moves.filter(({ uci, isMarked }) =>
      from ? uci.startsWith(from + to) : isMarked && uci.slice(2, 4) === to,
    );
    this.#select("");
    if (moves.length === 1) moves[0].play();
    else if (from && /^[a-h][1-8]$/.test(to)) this.#turn.refuse(from, to);
  }

  /**
   * Makes a finger on a piece drag that piece. Anywhere else, the finger still scrolls the page.
   * @param {TouchEvent} event
   */
  #blockScroll(event) {
    const square = this.#squareUnder(event.changedTouches[0]);
    if (this.#turn.ownSquares.includes(square)) event.preventDefault();
  }

  /**
   * Moves a copy of the selected piece with the pointer.
   * @param {PointerEvent} event
   */
  #drag(event) {
    const piece = this.#board.querySelector(`[data-square="${this.#selected}"] use`);
    if (!piece || !event.buttons) return;
    // A press on another square is the second tap of a move, not a drag.
    if (!this.#dragged && this.#pressed !== this.#selected) return;

    if (!this.#dragged) {
      const copy = /** @type {SVGElement} */ (piece.cloneNode());
      copy.classList.add("dragged");
      piece.classList.add("lifted");
      this.marks.append(copy);
      this.#dragged = { piece, copy };
    }
    const { left, top, width } = this.#board.getBoundingClientRect();
    // Converts the pointer's offset on the board to the SVG corner of a piece centred on it.
    const corner = (/** @type {number} */ pixels) =>
      String(((8 * pixels) / width - 0.5) * SQUARE_SIZE);
    this.#dragged.copy.setAttribute("x", corner(event.clientX - left));
    this.#dragged.copy.setAttribute("y", corner(event.clientY - top));
  }

  #endDrag() {
    this.#dragged?.piece.classList.remove("lifted");
    this.#dragged?.copy.remove();
    this.#dragged = undefined;
  }

  /**
   * Selects the piece on `square` and marks its targets. An empty string clears the selection.
   * @param {string} square
   */
  #select(square) {
    this.#selected = square;
    const marked = this.#turn.moves.filter(
      ({ uci, isMarked }) => isMarked && uci.slice(0, 2) === square,
    );
    const targets = marked.map(({ uci }) => uci.slice(2, 4));
    this.marks.replaceChildren(
      ...(square ? [drawCircle(square, "held", this.#turn.isFlipped)] : []),
      ...targets.map((target) => drawCircle(target, "target", this.#turn.isFlipped)),
    );
  }

  /** @param {{ clientX: number, clientY: number }} point */
  #squareUnder({ clientX, clientY }) {
    const { left, top, width, height } = this.#board.getBoundingClientRect();
    const column = Math.floor(8 * ((clientX - left) / width));
    const row = Math.floor(8 * ((clientY - top) / height));
    return squareAt(column, row, this.#turn.isFlipped);
  }
}

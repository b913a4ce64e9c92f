// Draws a position. Steps say which squares change, so there are no rules of chess here.

import { svg, typed } from "./dom.js";
import { setupsOf } from "./starts.js";

/** @import { Step } from "./data.js" */
/** @import { Start } from "./starts.js" */

/**
 * @typedef {object} Hints
 * @property {string[]} arrows Moves in UCI, the best first.
 * @property {string[]} rings Squares.
 */

const FILES = [..."abcdefgh"];
const SQUARE = 100;

/** @param {Step} step */
function changesOf(step) {
  return step.squares
    .split(" ")
    .map((change) => ({ square: change.slice(0, 2), piece: change[2] }));
}

/**
 * Each square's piece, as its letter in a FEN or "." for none.
 * @param {Start} start
 * @param {Step[]} steps
 */
function piecesAfter(start, steps) {
  const [white, black] = setupsOf(start);
  /** @type {Map<string, string>} */
  const pieces = new Map();
  FILES.forEach((file, place) => {
    pieces.set(`${file}1`, white[place]).set(`${file}2`, "P");
    pieces.set(`${file}8`, black[place]).set(`${file}7`, "p");
  });
  for (const { square, piece } of steps.flatMap(changesOf)) pieces.set(square, piece);
  return pieces;
}

/**
 * @param {number} column From the left.
 * @param {number} row From the top.
 * @param {Map<string, string>} pieces
 * @param {string[]} marked
 */
function drawSquare(column, row, pieces, marked) {
  const [file, rank] = [FILES[column], String(8 - row)];
  const square = file + rank;
  const [x, y] = [column * SQUARE, row * SQUARE];
  const box = { x, y, width: SQUARE, height: SQUARE };
  const shade = (column + row) % 2 ? "dark" : "light";
  const drawn = svg("g", { class: shade, "data-square": square }, svg("rect", box));
  if (marked.includes(square)) drawn.append(svg("rect", { ...box, class: "marked" }));
  if (column === 0) drawn.append(svg("text", { x: x + 4, y: y + 20 }, rank));
  if (row === 7) drawn.append(svg("text", { x: x + 85, y: y + 95 }, file));
  const piece = pieces.get(square) ?? ".";
  if (piece !== ".") {
    const kind = piece.toLowerCase();
    const colour = piece === kind ? "black" : "white";
    drawn.append(svg("use", { ...box, href: `#piece-${kind}`, class: colour }));
  }
  return drawn;
}

/**
 * The 64 squares after `steps`, with the last one marked.
 * @param {Start} start
 * @param {Step[]} steps
 */
export function drawSquares(start, steps) {
  const pieces = piecesAfter(start, steps);
  const lastChanges = steps.slice(-1).flatMap(changesOf);
  const marked = lastChanges.map(({ square }) => square);
  return Array.from({ length: 64 }, (_, place) =>
    drawSquare(place % 8, Math.floor(place / 8), pieces, marked),
  );
}

/** @param {string} square */
function centreOf(square) {
  return [(FILES.indexOf(square[0]) + 0.5) * SQUARE, (8.5 - Number(square[1])) * SQUARE];
}

/** @param {string} square */
function drawRing(square) {
  const [cx, cy] = centreOf(square);
  return svg("circle", { cx, cy, r: 45, class: "ring", "data-pawn": square });
}

/**
 * @param {string} uci
 * @param {number} place Among the arrows, from 0 for the best move.
 */
function drawArrow(uci, place) {
  const [[x, y], [toX, toY]] = [centreOf(uci), centreOf(uci.slice(2))];
  const [tip, angle] = [Math.hypot(toX - x, toY - y), Math.atan2(toY - y, toX - x)];
  const neck = tip - 38;
  return svg("path", {
    d: `M28 -9H${neck}V-25L${tip} 0L${neck} 25V9H28Z`,
    transform: `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})`,
    class: place ? "arrow" : "arrow best",
    "data-move": uci,
  });
}

/**
 * Draws the position after `steps`.
 * @param {Start} start
 * @param {Step[]} steps
 * @param {string} label The position in words.
 * @param {Hints} hints
 */
export function drawBoard(start, steps, label, { arrows, rings }) {
  const squares = drawSquares(start, steps);
  const board = typed("board", SVGSVGElement);
  board.replaceChildren(...squares, ...rings.map(drawRing), ...arrows.map(drawArrow).reverse());
  board.setAttribute("aria-label", label);
}

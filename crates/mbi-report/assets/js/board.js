// Draws a position. Steps say which squares change, so there are no rules of chess here.

import { svg } from "./dom.js";
import { piecesAfter } from "./position.js";
import { FILES } from "./starts.js";

/** @import { Step } from "./lines.js" */
/** @import { Start } from "./starts.js" */

export const SQUARE = 100;

/**
 * The square that is drawn at a place.
 * @param {number} column From the left.
 * @param {number} row From the top.
 * @param {boolean} isTurned Whether Black is at the bottom.
 */
export function squareAt(column, row, isTurned) {
  return isTurned ? `${FILES[7 - column]}${row + 1}` : `${FILES[column]}${8 - row}`;
}

/**
 * @param {string} square
 * @param {boolean} isTurned
 */
function centreOf(square, isTurned) {
  const forWhite = [FILES.indexOf(square[0]) + 0.5, 8.5 - Number(square[1])];
  return forWhite.map((place) => (isTurned ? 8 - place : place) * SQUARE);
}

/**
 * The 64 squares after `steps`, with the last one marked.
 * @param {Start} start
 * @param {Step[]} steps
 * @param {boolean} isTurned
 */
export function drawSquares(start, steps, isTurned) {
  const pieces = piecesAfter(start, steps);
  const marked = steps.at(-1)?.changes.map((change) => change.slice(0, 2)) ?? [];
  return Array.from({ length: 64 }, (_, place) => {
    const [column, row] = [place % 8, Math.floor(place / 8)];
    const [square, x, y] = [squareAt(column, row, isTurned), column * SQUARE, row * SQUARE];
    const box = { x, y, width: SQUARE, height: SQUARE };
    const shade = (column + row) % 2 ? "dark" : "light";
    const drawn = svg("g", { class: shade, "data-square": square }, svg("rect", box));
    if (marked.includes(square)) drawn.append(svg("rect", { ...box, class: "marked" }));
    if (column === 0) {
      const corner = { x: x + 3, y, dy: "0.9em", class: "coordinate" };
      drawn.append(svg("text", corner, square[1]));
    }
    if (row === 7) {
      const corner = { x: x + 98, y: y + SQUARE, dy: "-0.2em", class: "coordinate" };
      drawn.append(svg("text", { ...corner, "text-anchor": "end" }, square[0]));
    }
    const piece = pieces.get(square) ?? ".";
    if (piece !== ".") {
      const kind = piece.toLowerCase();
      const colour = piece === kind ? "black" : "white";
      drawn.append(svg("use", { ...box, href: `#piece-${kind}`, class: colour }));
    }
    return drawn;
  });
}

/**
 * @param {string} square
 * @param {"ring" | "held" | "target"} kind An undefended pawn, the piece in hand, or where that may go.
 * @param {boolean} isTurned
 */
export function drawCircle(square, kind, isTurned) {
  const [cx, cy] = centreOf(square, isTurned);
  return svg("circle", { cx, cy, r: kind === "target" ? 18 : 45, class: kind, "data-on": square });
}

/**
 * @param {string[]} ucis Moves, the best first.
 * @param {boolean} isTurned
 */
export function drawArrows(ucis, isTurned) {
  const arrows = ucis.map((uci, place) => {
    const [[x, y], [toX, toY]] = [uci, uci.slice(2)].map((square) => centreOf(square, isTurned));
    const [tip, angle] = [Math.hypot(toX - x, toY - y), Math.atan2(toY - y, toX - x)];
    const neck = tip - 38;
    return svg("path", {
      d: `M28 -9H${neck}V-25L${tip} 0L${neck} 25V9H28Z`,
      transform: `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})`,
      class: place ? "arrow" : "arrow best",
      "data-move": uci,
    });
  });
  return arrows.reverse();
}

// Draws a position as SVG. The steps of a line say which squares change, so this module needs no
// rules of chess.

import { svg } from "./dom.js";
import { piecesAfter } from "./position.js";
import { FILES } from "./starts.js";

/** @import { Step } from "./lines.js" */
/** @import { Start } from "./starts.js" */

/** The side of a square, in the board's SVG units. */
export const SQUARE_SIZE = 100;

/**
 * Returns the name of the square that is drawn in this column and row.
 * @param {number} column From the left.
 * @param {number} row From the top.
 * @param {boolean} isFlipped Whether Black is at the bottom.
 */
export function squareAt(column, row, isFlipped) {
  return isFlipped ? `${FILES[7 - column]}${row + 1}` : `${FILES[column]}${8 - row}`;
}

/**
 * Returns the centre of a square, in SVG units.
 * @param {string} square
 * @param {boolean} isFlipped
 */
function centreOf(square, isFlipped) {
  const column = FILES.indexOf(square[0]) + 0.5;
  const row = 8.5 - Number(square[1]);
  return {
    x: (isFlipped ? 8 - column : column) * SQUARE_SIZE,
    y: (isFlipped ? 8 - row : row) * SQUARE_SIZE,
  };
}

/**
 * Draws the 64 squares with their pieces after `steps`, and highlights the last move.
 * @param {Start} start
 * @param {Step[]} steps
 * @param {boolean} isFlipped
 */
export function drawSquares(start, steps, isFlipped) {
  const pieces = piecesAfter(start, steps);
  const marked = steps.at(-1)?.changes.map((change) => change.slice(0, 2)) ?? [];
  return Array.from({ length: 64 }, (_, index) => {
    const column = index % 8;
    const row = Math.floor(index / 8);
    const square = squareAt(column, row, isFlipped);
    const x = column * SQUARE_SIZE;
    const y = row * SQUARE_SIZE;
    const box = { x, y, width: SQUARE_SIZE, height: SQUARE_SIZE };
    const shade = (column + row) % 2 ? "dark" : "light";
    const group = svg("g", { class: shade, "data-square": square }, svg("rect", box));
    if (marked.includes(square)) group.append(svg("rect", { ...box, class: "marked" }));
    if (column === 0) {
      const corner = { x: x + 3, y, dy: "0.9em", class: "coordinate" };
      group.append(svg("text", corner, square[1]));
    }
    if (row === 7) {
      const corner = { x: x + 98, y: y + SQUARE_SIZE, dy: "-0.2em", class: "coordinate" };
      group.append(svg("text", { ...corner, "text-anchor": "end" }, square[0]));
    }
    const piece = pieces.get(square) ?? ".";
    if (piece !== ".") {
      const kind = piece.toLowerCase();
      const colour = piece === kind ? "black" : "white";
      group.append(svg("use", { ...box, href: `#piece-${kind}`, class: colour }));
    }
    return group;
  });
}

/**
 * Draws a circle on a square.
 * @param {string} square
 * @param {"ring" | "held" | "target"} kind An undefended pawn, the selected piece, or its target.
 * @param {boolean} isFlipped
 */
export function drawCircle(square, kind, isFlipped) {
  const { x: cx, y: cy } = centreOf(square, isFlipped);
  return svg("circle", { cx, cy, r: kind === "target" ? 18 : 45, class: kind, "data-on": square });
}

/**
 * Draws an arrow for each move. The best move's arrow comes last, so that it lies on top.
 * @param {string[]} ucis Moves, the best first.
 * @param {boolean} isFlipped
 */
export function drawArrows(ucis, isFlipped) {
  const arrows = ucis.map((uci, index) => {
    const from = centreOf(uci.slice(0, 2), isFlipped);
    const to = centreOf(uci.slice(2, 4), isFlipped);
    // The arrow is drawn along the x-axis from the origin, and then moved and rotated into place.
    const tip = Math.hypot(to.x - from.x, to.y - from.y);
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    const neck = tip - 38;
    return svg("path", {
      d: `M28 -9H${neck}V-25L${tip} 0L${neck} 25V9H28Z`,
      transform: `translate(${from.x} ${from.y}) rotate(${(angle * 180) / Math.PI})`,
      class: index === 0 ? "arrow best" : "arrow",
      "data-move": uci,
    });
  });
  return arrows.reverse();
}

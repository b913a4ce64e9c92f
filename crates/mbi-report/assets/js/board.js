// Draws a position as SVG. A position is given as a start and the "steps" of a variation, one for
// each ply. A step lists its changes to squares, so this module needs no rules of chess. A change
// is a square and the FEN letter of the piece that then stands there, or "." if the square is left
// empty. So 1. e4 has the changes "e2." and "e4P".

import { svg } from "./dom.js";
import { piecesAfter } from "./position.js";
import { FILES } from "./starts.js";

/** @import { Step } from "./lines.js" */
/** @import { Start } from "./starts.js" */

/** The side of a square, in the board's SVG units. */
export const SQUARE_SIZE = 100;

/** The radius of each kind of circle that `drawCircle` draws, in SVG units. */
const CIRCLE_RADIUS = { ring: 45, held: 45, target: 18 };

// The shape of an arrow, in SVG units.
/** How far from the centre of the move's first square the arrow begins. */
const ARROW_TAIL_GAP = 28;
const ARROW_HEAD_LENGTH = 38;
const ARROW_HEAD_HALF_WIDTH = 25;
const ARROW_SHAFT_HALF_WIDTH = 9;

/**
 * Returns the name of the square that is drawn in this column and row.
 * @param {number} column From 0 at the left to 7.
 * @param {number} row From 0 at the top to 7.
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
  // The centre's distance from the edges, in squares, with White at the bottom.
  const fromLeft = FILES.indexOf(square[0]) + 0.5;
  const fromTop = 8.5 - Number(square[1]);
  return {
    x: (isFlipped ? 8 - fromLeft : fromLeft) * SQUARE_SIZE,
    y: (isFlipped ? 8 - fromTop : fromTop) * SQUARE_SIZE,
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
  const lastMoveSquares = steps.at(-1)?.changes.map((change) => change.slice(0, 2)) ?? [];
  return Array.from({ length: 64 }, (_, index) => {
    const column = index % 8;
    const row = Math.floor(index / 8);
    const square = squareAt(column, row, isFlipped);
    const x = column * SQUARE_SIZE;
    const y = row * SQUARE_SIZE;
    const box = { x, y, width: SQUARE_SIZE, height: SQUARE_SIZE };
    const shade = (column + row) % 2 ? "dark" : "light";
    const group = svg("g", { class: shade, "data-square": square }, svg("rect", box));
    if (lastMoveSquares.includes(square)) group.append(svg("rect", { ...box, class: "marked" }));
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
 * Draws a circle on a square, and stores the square's name in the attribute `data-on`.
 * @param {string} square
 * @param {"ring" | "held" | "target"} kind The circle's CSS class: "ring" outlines an undefended
 * pawn, "held" highlights the selected piece, and "target" is a dot on a square that the selected
 * piece can move to.
 * @param {boolean} isFlipped
 */
export function drawCircle(square, kind, isFlipped) {
  const { x: cx, y: cy } = centreOf(square, isFlipped);
  return svg("circle", { cx, cy, r: CIRCLE_RADIUS[kind], class: kind, "data-on": square });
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
    const neck = tip - ARROW_HEAD_LENGTH;
    const outline = [
      `M${ARROW_TAIL_GAP} ${-ARROW_SHAFT_HALF_WIDTH}H${neck}`,
      `V${-ARROW_HEAD_HALF_WIDTH}L${tip} 0L${neck} ${ARROW_HEAD_HALF_WIDTH}`,
      `V${ARROW_SHAFT_HALF_WIDTH}H${ARROW_TAIL_GAP}Z`,
    ];
    return svg("path", {
      d: outline.join(""),
      transform: `translate(${from.x} ${from.y}) rotate(${(angle * 180) / Math.PI})`,
      class: index === 0 ? "arrow best" : "arrow",
      "data-move": uci,
    });
  });
  return arrows.reverse();
}

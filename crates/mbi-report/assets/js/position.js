// The position on the board, as pieces, as a FEN and as a link to Lichess. It follows from a start
// and the steps of a line.

import { castlingRightsOf, FILES, fenOf, setupsOf } from "./starts.js";

/** @import { Step } from "./lines.js" */
/** @import { Start } from "./starts.js" */

/**
 * Returns the piece on each square as its FEN letter. An empty square is "." or is missing.
 * @param {Start} start
 * @param {Step[]} steps
 */
export function piecesAfter(start, steps) {
  const [white, black] = setupsOf(start);
  /** @type {Map<string, string>} */
  const pieces = new Map();
  FILES.forEach((file, index) => {
    pieces.set(`${file}1`, white[index]).set(`${file}2`, "P");
    pieces.set(`${file}8`, black[index]).set(`${file}7`, "p");
  });
  for (const change of steps.flatMap((step) => step.changes)) {
    pieces.set(change.slice(0, 2), change[2]);
  }
  return pieces;
}

/**
 * Returns the FEN's castling rights. A right ends when its side castles, or when anything changes
 * on the square of its king or its rook.
 * @param {Start} start
 * @param {Step[]} steps
 */
function castlingRightsAfter(start, steps) {
  const changed = steps.flatMap((step) => step.changes.map((change) => change.slice(0, 2)));
  const remains = (/** @type {string} */ right) => {
    const isWhite = right === right.toUpperCase();
    const side = isWhite ? 0 : 1;
    const homeRank = isWhite ? "1" : "8";
    const kingSquare = FILES[setupsOf(start)[side].search(/k/i)] + homeRank;
    const rookSquare = right.toLowerCase() + homeRank;
    const hasCastled = steps.some((step, ply) => ply % 2 === side && step.san.startsWith("O-O"));
    return !hasCastled && !changed.includes(kingSquare) && !changed.includes(rookSquare);
  };
  return [...castlingRightsOf(start)].filter(remains).join("") || "-";
}

/**
 * Returns the FEN's en passant square: the square that a pawn has just skipped, if an enemy pawn
 * stands ready to take it.
 * @param {Step[]} steps
 * @param {Map<string, string>} pieces
 */
function enPassantSquare(steps, pieces) {
  const whiteMovedLast = steps.length % 2 === 1;
  const { from, skipped, to, enemyPawn } = whiteMovedLast
    ? { from: "2", skipped: "3", to: "4", enemyPawn: "p" }
    : { from: "7", skipped: "6", to: "5", enemyPawn: "P" };
  const { san = "", changes = [] } = steps.at(-1) ?? {};
  const file = FILES.indexOf(san[0]);
  const isDoublePush = san[1] === to && changes.includes(`${FILES[file]}${from}.`);
  const canBeTaken = [-1, 1].some((offset) => pieces.get(FILES[file + offset] + to) === enemyPawn);
  return isDoublePush && canBeTaken ? FILES[file] + skipped : "-";
}

/**
 * Counts the plies since the last pawn move or capture.
 * @param {Step[]} steps
 */
function halfmoveClock(steps) {
  const lastReset = steps.map((step) => /^[a-h]|x/.test(step.san)).lastIndexOf(true);
  return steps.length - 1 - lastReset;
}

/**
 * @param {Start} start
 * @param {Step[]} steps
 */
export function fenAfter(start, steps) {
  const pieces = piecesAfter(start, steps);
  const ranks = [..."87654321"].map((rank) => FILES.map((file) => pieces.get(file + rank) ?? "."));
  const board = ranks.map((rank) => rank.join("").replace(/\.+/g, (gap) => String(gap.length)));
  return [
    board.join("/"),
    steps.length % 2 ? "b" : "w",
    castlingRightsAfter(start, steps),
    enPassantSquare(steps, pieces),
    halfmoveClock(steps),
    Math.floor(steps.length / 2) + 1,
  ].join(" ");
}

/**
 * @param {Start} start
 * @param {Step[]} steps
 * @param {boolean} isFlipped Whether Black is at the bottom.
 */
export function linkToLichess(start, steps, isFlipped) {
  // Lichess recognises a start's number only if the castling rights are written as KQkq.
  const fen = steps.length ? fenAfter(start, steps) : fenOf(start, "KQkq");
  const side = isFlipped ? "?color=black" : "";
  return `https://lichess.org/analysis/chess960/${fen.replaceAll(" ", "_")}${side}`;
}

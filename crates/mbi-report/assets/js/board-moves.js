// The moves that can be played on the board, and where each leads: to a rated move, to the next
// move of the current line (the variation on the board), or to Lichess.

import { shared } from "./data.js";
import { legalFirstMoves } from "./first-moves.js";
import { choiceAtPly, playableMoves, stepsOf } from "./lines.js";
import { piecesAfter } from "./position.js";
import { rookFiles } from "./starts.js";

/** @import { Line, Step } from "./lines.js" */
/** @import { Entry } from "./parts.js" */
/** @import { Choice } from "./route.js" */
/** @import { Start } from "./starts.js" */

/**
 * @typedef {object} BoardMove
 * @property {string} uci
 * @property {Step} step
 * @property {Choice} [choice] The fields of the address that show the move. It is missing if the
 * report has no line for the move.
 */

/** The page knows every legal move while at most this many plies have been played. */
export const LAST_PLY_WITH_LEGAL_MOVES = 1;

/**
 * Works out the UCI of `step`, which follows the steps `before`.
 * @param {Start} start
 * @param {Step[]} before
 * @param {Step} step
 */
function uciOf(start, before, step) {
  const isBlack = before.length % 2 === 1;
  const pieces = piecesAfter(start, before);
  if (step.san.startsWith("O-O")) {
    const [king] = [...pieces].find(([, piece]) => piece === (isBlack ? "k" : "K")) ?? [""];
    const [kingside, queenside] = rookFiles(isBlack ? start.black : start.white);
    return king + (step.san.startsWith("O-O-O") ? queenside : kingside) + king[1];
  }
  // The origin is the emptied square that held a piece of the mover. The colour matters, because a
  // capture en passant empties the square of the other side's pawn too.
  const ownPiece = isBlack ? /[a-z]/ : /[A-Z]/;
  const isOrigin = (/** @type {string} */ change) =>
    change[2] === "." && ownPiece.test(pieces.get(change.slice(0, 2)) ?? "");
  const from = step.changes.find(isOrigin) ?? "";
  const to = step.changes.find((change) => change[2] !== ".") ?? "";
  return from.slice(0, 2) + to.slice(0, 2);
}

/**
 * Returns the moves that the page knows in the position on the board. A move that is known in
 * several ways is listed once, as a rated move if it is one.
 * @param {Start} start
 * @param {Entry} entry
 * @param {Line} line
 * @returns {BoardMove[]}
 */
export function boardMovesOf(start, entry, line) {
  const { steps, played } = line;
  /** @type {BoardMove[]} */
  const moves = playableMoves(entry, line).map(({ uci, steps: encoded, choice }) => ({
    uci,
    step: stepsOf(encoded)[0],
    choice,
  }));
  const step = steps[played];
  if (step) {
    const uci = uciOf(start, steps.slice(0, played), step);
    moves.push({ uci, step, choice: choiceAtPly(line, played + 1) });
  }
  if (played <= LAST_PLY_WITH_LEGAL_MOVES) {
    moves.push(...legalFirstMoves(shared.setups[played ? start.black : start.white], played > 0));
  }
  return moves.filter(({ uci }, index) => moves.findIndex((other) => other.uci === uci) === index);
}

/**
 * Returns each way to enter a move on the board, as two squares such as "e2e4". Castling is entered
 * as king onto rook or rook onto king, or as the king's own move if that spans two files or more.
 * @param {BoardMove} move
 */
export function gesturesOf({ uci, step }) {
  if (!step.san.startsWith("O-O")) return [uci];
  const king = uci.slice(0, 2);
  const rook = uci.slice(2);
  const target = (step.san.startsWith("O-O-O") ? "c" : "g") + king[1];
  const isFar = Math.abs(target.charCodeAt(0) - king.charCodeAt(0)) > 1;
  return [uci, rook + king, ...(isFar && target !== rook ? [king + target] : [])];
}

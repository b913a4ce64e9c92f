// What each move on the board leads to: a rated move, the next move of the line, or Lichess.

import { shared } from "./data.js";
import { legalFirstMoves } from "./first-moves.js";
import { playableMoves, steppedTo, stepsOf } from "./lines.js";
import { piecesAfter } from "./position.js";
import { rookFiles } from "./starts.js";

/** @import { Line, Step } from "./lines.js" */
/** @import { Entry } from "./parts.js" */
/** @import { Choice } from "./route.js" */
/** @import { Start } from "./starts.js" */

/**
 * @typedef {object} Offer
 * @property {string} uci
 * @property {Step} step
 * @property {Choice} [choice] The choice that plays it. A move that is only legal has none.
 */

/** Up to this ply the page knows every legal move. */
export const LAST_PLY_WITH_RULES = 1;

/**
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
  // A capture en passant empties the square of the other side's pawn too.
  const own = isBlack ? /[a-z]/ : /[A-Z]/;
  const isOrigin = (/** @type {string} */ change) =>
    change[2] === "." && own.test(pieces.get(change.slice(0, 2)) ?? "");
  const from = step.changes.find(isOrigin) ?? "";
  const to = step.changes.find((change) => change[2] !== ".") ?? "";
  return from.slice(0, 2) + to.slice(0, 2);
}

/**
 * The moves that the page knows in the position on the board, each once.
 * @param {Start} start
 * @param {Entry} entry
 * @param {Line} line
 * @returns {Offer[]}
 */
export function offersOf(start, entry, line) {
  const { steps, played } = line;
  /** @type {Offer[]} */
  const offers = playableMoves(entry, line).map(({ uci, steps: own, choice }) => ({
    uci,
    step: stepsOf(own)[0],
    choice,
  }));
  const step = steps[played];
  if (step) {
    const uci = uciOf(start, steps.slice(0, played), step);
    offers.push({ uci, step, choice: steppedTo(line, played + 1) });
  }
  if (played <= LAST_PLY_WITH_RULES) {
    offers.push(...legalFirstMoves(shared.setups[played ? start.black : start.white], played > 0));
  }
  return offers.filter(({ uci }, at) => offers.findIndex((other) => other.uci === uci) === at);
}

/**
 * The pairs of squares that play a move. Castling may also go from the rook to the king, or take
 * the king two or more files to its new square.
 * @param {Offer} offer
 */
export function gesturesOf({ uci, step }) {
  if (!step.san.startsWith("O-O")) return [uci];
  const [king, rook] = [uci.slice(0, 2), uci.slice(2)];
  const target = (step.san.startsWith("O-O-O") ? "c" : "g") + king[1];
  const isFar = Math.abs(target.charCodeAt(0) - king.charCodeAt(0)) > 1;
  return [uci, rook + king, ...(isFar && target !== rook ? [king + target] : [])];
}

// The position on the board, which follows from a start and the steps of a line.

import { FILES, fenOf, setupsOf } from "./starts.js";

/** @import { Step } from "./lines.js" */
/** @import { Start } from "./starts.js" */

/**
 * Each square's piece, as its letter in a FEN or "." for none.
 * @param {Start} start
 * @param {Step[]} steps
 */
export function piecesAfter(start, steps) {
  const [white, black] = setupsOf(start);
  /** @type {Map<string, string>} */
  const pieces = new Map();
  FILES.forEach((file, place) => {
    pieces.set(`${file}1`, white[place]).set(`${file}2`, "P");
    pieces.set(`${file}8`, black[place]).set(`${file}7`, "p");
  });
  for (const change of steps.flatMap((step) => step.changes)) {
    pieces.set(change.slice(0, 2), change[2]);
  }
  return pieces;
}

/**
 * A right ends when its side castles, or when anything happens on its king's or its rook's square.
 * @param {Start} start
 * @param {Step[]} steps
 */
function rightsAfter(start, steps) {
  const changed = steps.flatMap((step) => step.changes.map((change) => change.slice(0, 2)));
  const lasts = (/** @type {string} */ right) => {
    const side = right === right.toUpperCase() ? 0 : 1;
    const king = FILES[setupsOf(start)[side].search(/k/i)];
    const hasCastled = steps.some((step, ply) => ply % 2 === side && step.san.startsWith("O-O"));
    const isChanged = (/** @type {string} */ file) => changed.includes(file + "18"[side]);
    return !hasCastled && ![king, right.toLowerCase()].some(isChanged);
  };
  return [...fenOf(start).split(" ")[2]].filter(lasts).join("") || "-";
}

/**
 * The square that a pawn has just passed, if another pawn stands beside it.
 * @param {Step[]} steps
 * @param {Map<string, string>} pieces
 */
function passedSquare(steps, pieces) {
  const [from, passed, to, taker] = steps.length % 2 ? "234p" : "765P";
  const { san = "", changes = [] } = steps.at(-1) ?? {};
  const place = FILES.indexOf(san[0]);
  const isDouble = san[1] === to && changes.includes(`${FILES[place]}${from}.`);
  const canBeTaken = [-1, 1].some((side) => pieces.get(FILES[place + side] + to) === taker);
  return isDouble && canBeTaken ? FILES[place] + passed : "-";
}

/**
 * @param {Start} start
 * @param {Step[]} steps
 */
export function fenAfter(start, steps) {
  const pieces = piecesAfter(start, steps);
  const ranks = [..."87654321"].map((rank) => FILES.map((file) => pieces.get(file + rank) ?? "."));
  const board = ranks.map((rank) => rank.join("").replace(/\.+/g, (gap) => String(gap.length)));
  const quiet = steps.length - 1 - steps.map((step) => /^[a-h]|x/.test(step.san)).lastIndexOf(true);
  const [turn, move] = ["wb"[steps.length % 2], Math.floor(steps.length / 2) + 1];
  const rest = [turn, rightsAfter(start, steps), passedSquare(steps, pieces), quiet, move];
  return [board.join("/"), ...rest].join(" ");
}

/**
 * @param {Start} start
 * @param {Step[]} steps
 * @param {boolean} isTurned Whether Black is at the bottom.
 */
export function linkToLichess(start, steps, isTurned) {
  // Lichess knows a start's number only if the rights are written in this way.
  const fen = steps.length ? fenAfter(start, steps) : fenOf(start, "KQkq");
  const side = isTurned ? "?color=black" : "";
  return `https://lichess.org/analysis/chess960/${fen.replaceAll(" ", "_")}${side}`;
}

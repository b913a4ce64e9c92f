// Starting positions: reading them from text, and naming them.

import { data } from "./data.js";
import { digitsOf, lettersOf, unwrapped } from "./typed.js";

/** @typedef {{ white: number, black: number }} Start Both sides' SP numbers. */

export const RANKS = data.ranks.length;
export const CLASSICAL = { white: 518, black: 518 };

const MIDDLE_RANKS = "pppppppp/8/8/8/8/PPPPPPPP";
const START_FEN = new RegExp(`^([a-z]{8})/${MIDDLE_RANKS}/([A-Z]{8})((?:[\\s_].*)?)$`);

/**
 * Reads a number or a back rank.
 * @param {string} text
 */
function parseRank(text) {
  const [digits, setup] = [digitsOf(text), lettersOf(text)];
  const number = digits ? Number(digits) : data.ranks.findIndex((rank) => rank.setup === setup);
  return number >= 0 && number < RANKS ? number : undefined;
}

/**
 * Whether the fields after a FEN's board, as far as it has them, are those of a fresh game.
 * @param {string} text
 * @param {Start} start
 */
function areFreshFields(text, start) {
  const [turn = "w", rights = "KQkq", ...rest] = text.split(/[\s_]+/).filter(Boolean);
  const files = [...fenOf(start).split(" ")[2]];
  const hasAll = files.every((file, at) => rights.includes(file) || rights.includes("KQkq"[at]));
  return (
    turn === "w" && rights.length === 4 && hasAll && /^(-( 0( [01])?)?)?$/.test(rest.join(" "))
  );
}

/**
 * Reads "white/black", a FEN, or one rank for both sides.
 * @param {string} text
 * @returns {Start | undefined}
 */
export function parseStart(text) {
  const bare = unwrapped(text);
  const fen = START_FEN.exec(bare);
  const sides = (fen ? [fen[2], fen[1]] : bare.split("/")).map(parseRank);
  const [white, black] = [sides[0], sides.at(-1)];
  if (sides.length > 2 || white === undefined || black === undefined) return undefined;
  return !fen || areFreshFields(fen[3], { white, black }) ? { white, black } : undefined;
}

/** @param {Start} start */
export function keyOf({ white, black }) {
  return `${white}/${black}`;
}

/** @param {Start} start */
export function mirrorOf({ white, black }) {
  return { white: data.ranks[white].mirror, black: data.ranks[black].mirror };
}

/**
 * White's back rank in upper case and Black's in lower.
 * @param {Start} start
 */
export function setupsOf({ white, black }) {
  return [data.ranks[white].setup, data.ranks[black].setup.toLowerCase()];
}

/** @param {Start} start */
export function fenOf(start) {
  const [white, black] = setupsOf(start);
  const rights = data.ranks[start.white].rights + data.ranks[start.black].rights.toLowerCase();
  return `${black}/${MIDDLE_RANKS}/${white} w ${rights} - 0 1`;
}

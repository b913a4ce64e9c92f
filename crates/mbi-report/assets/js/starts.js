// Starting positions: reading them from text, and naming them.

import { shared } from "./data.js";
import { digitsOf, lettersOf, unwrapped } from "./typed.js";

/** @typedef {{ white: number, black: number }} Start Both sides' SP numbers. */

export const RANKS = shared.setups.length;
export const FILES = [..."abcdefgh"];
export const CLASSICAL = { white: 518, black: 518 };

const MIDDLE_RANKS = "pppppppp/8/8/8/8/PPPPPPPP";
const START_FEN = new RegExp(`^([a-z]{8})/${MIDDLE_RANKS}/([A-Z]{8})((?:[\\s_].*)?)$`);

/**
 * Reads a number or a back rank.
 * @param {string} text
 */
function parseRank(text) {
  const [digits, setup] = [digitsOf(text), lettersOf(text)];
  const number = digits ? Number(digits) : shared.setups.indexOf(setup);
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
 * The starts that the numbers and the back ranks of a full name stand for.
 * @param {string} text
 * @returns {Start[] | undefined}
 */
function partsOfFullName(text) {
  const [, numbers, ranks] = /^([^(·]+)[(·]([^(·)]+)\)?$/.exec(text) ?? [];
  if (!ranks) return undefined;
  const byNumber = parseStart(numbers);
  const byRank = parseStart(ranks.replace(" against ", "/"));
  return byNumber && byRank && [byNumber, byRank];
}

/**
 * Reads "white/black", a FEN, one rank for both sides, or a full name such as "SP 518 (RNBQKBNR)".
 * @param {string} text
 * @returns {Start | undefined}
 */
export function parseStart(text) {
  const bare = unwrapped(text);
  const named = partsOfFullName(bare);
  if (named) return keyOf(named[0]) === keyOf(named[1]) ? named[0] : undefined;
  const fen = START_FEN.exec(bare);
  const sides = (fen ? [fen[2], fen[1]] : bare.split("/")).map(parseRank);
  const [white, black] = [sides[0], sides.at(-1)];
  if (sides.length > 2 || white === undefined || black === undefined) return undefined;
  return !fen || areFreshFields(fen[3], { white, black }) ? { white, black } : undefined;
}

/**
 * Why a text is no start, if that can be told, in the words of the programs.
 * @param {string} text
 */
export function whyNoStart(text) {
  const bare = unwrapped(text);
  const [byNumber, byRank] = partsOfFullName(bare) ?? [];
  if (byRank && keyOf(byNumber) !== keyOf(byRank)) {
    return `That names two starts: ${fullNameOf(byNumber)} and ${fullNameOf(byRank)}.`;
  }
  if (bare.split("/").length >= 8) {
    return "That is not the FEN of a starting position. Give the position before the first move, with all castling rights.";
  }
  for (const side of bare.split("/")) {
    const [digits, pieces] = [digitsOf(side), lettersOf(side)];
    if (Number(digits) >= RANKS) return `There is no SP ${digits}: starts are numbered 0 to 959.`;
    if (!/^\p{L}{8}$/u.test(pieces) || shared.setups.includes(pieces)) continue;
    const causes = /** @type {const} */ ([
      [/[^KQRBN]/.test(pieces), "write the pieces with their English letters, K, Q, R, B and N"],
      [
        [...pieces].sort().join("") !== "BBKNNQRR",
        "it needs one K, one Q and two each of R, B and N",
      ],
      [
        (pieces.indexOf("B") + pieces.lastIndexOf("B")) % 2 === 0,
        "the bishops must stand on opposite colours",
      ],
      [true, "the king must stand between the rooks"],
    ]);
    return `${pieces} is no Chess960 back rank: ${causes.find(([holds]) => holds)?.[1]}.`;
  }
  return undefined;
}

/** @param {Start} start */
export function keyOf({ white, black }) {
  return `${white}/${black}`;
}

/** @param {Start} start */
export function mirrorOf({ white, black }) {
  const mirrored = (/** @type {number} */ sp) =>
    shared.setups.indexOf([...shared.setups[sp]].reverse().join(""));
  return { white: mirrored(white), black: mirrored(black) };
}

/**
 * White's back rank in upper case and Black's in lower.
 * @param {Start} start
 */
export function setupsOf({ white, black }) {
  return [shared.setups[white], shared.setups[black].toLowerCase()];
}

/**
 * "SP 518" or "518/534".
 * @param {Start} start
 */
export function nameOf(start) {
  return start.white === start.black ? `SP ${start.white}` : keyOf(start);
}

/**
 * The name with the back ranks, as a sentence has it.
 * @param {Start} start
 */
export function fullNameOf(start) {
  const setups = new Set([shared.setups[start.white], shared.setups[start.black]]);
  return `${nameOf(start)} (${[...setups].join(" against ")})`;
}

/**
 * The files of a rank's rooks, the king's side first.
 * @param {number} sp
 */
export function rookFiles(sp) {
  return FILES.filter((_, place) => shared.setups[sp][place] === "R").reverse();
}

/**
 * @param {Start} start
 * @param {string} [rights] Unless they are given, they name the rooks' files.
 */
export function fenOf(start, rights) {
  const [white, black] = setupsOf(start);
  const files = rookFiles(start.white).join("").toUpperCase() + rookFiles(start.black).join("");
  return `${black}/${MIDDLE_RANKS}/${white} w ${rights ?? files} - 0 1`;
}

/** @param {Start} start */
export function undefendedPawns({ white, black }) {
  return [
    ...[...shared.loose[white]].map((file) => `${file}2`),
    ...[...shared.loose[black]].map((file) => `${file}7`),
  ];
}

/**
 * Each castling's name, and how it is played.
 * @param {Start} start
 */
export function castlingsOf({ white, black }) {
  const sides = [
    { colour: "White", rank: 1, sp: white },
    { colour: "Black", rank: 8, sp: black },
  ];
  return sides.flatMap(({ colour, rank, sp }) => {
    const king = `${FILES[shared.setups[sp].indexOf("K")]}${rank}`;
    return ["O-O", "O-O-O"].map((name, place) => [
      `${colour} ${name}`,
      shared.castlings[`${king}${rookFiles(sp)[place]}${rank}`],
    ]);
  });
}

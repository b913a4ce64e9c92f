// Starting positions: parsing them from text, naming them, and their FENs and castlings.

import { shared } from "./data.js";
import { digitsOf, lettersOf, unwrapPosition } from "./typed.js";

/** @typedef {{ white: number, black: number }} Start Both sides' SP numbers. */

export const BACK_RANK_COUNT = shared.setups.length;
export const FILES = [..."abcdefgh"];
export const CLASSICAL = { white: 518, black: 518 };

const MIDDLE_RANKS = "pppppppp/8/8/8/8/PPPPPPPP";
const START_FEN = new RegExp(`^([a-z]{8})/${MIDDLE_RANKS}/([A-Z]{8})((?:[\\s_].*)?)$`);

/**
 * Parses a number or a back rank, and returns the back rank's number.
 * @param {string} text
 */
function parseBackRank(text) {
  const digits = digitsOf(text);
  const number = digits ? Number(digits) : shared.setups.indexOf(lettersOf(text));
  return number >= 0 && number < BACK_RANK_COUNT ? number : undefined;
}

/**
 * Returns whether the fields after a FEN's board, which may stop early, are those of a new game:
 * White to move, all castling rights, no en passant square, and no moves played.
 * @param {string} text
 * @param {Start} start
 */
function areNewGameFields(text, start) {
  const [turn = "w", rights = "KQkq", ...rest] = text.split(/[\s_]+/).filter(Boolean);
  // Each right may be written as its rook's file or as a letter of KQkq.
  const hasEveryRight = [...castlingRightsOf(start)].every(
    (file, index) => rights.includes(file) || rights.includes("KQkq"[index]),
  );
  const hasNoMoves = /^(-( 0( [01])?)?)?$/.test(rest.join(" "));
  return turn === "w" && rights.length === 4 && hasEveryRight && hasNoMoves;
}

/**
 * Parses both halves of a full name such as "SP 518 (RNBQKBNR)". Returns the start that the numbers
 * name and the start that the back ranks name, which may differ.
 * @param {string} text
 * @returns {Start[] | undefined}
 */
function partsOfFullName(text) {
  const [, numbers, backRanks] = /^([^(·]+)[(·]([^(·)]+)\)?$/.exec(text) ?? [];
  if (!backRanks) return undefined;
  const byNumber = parseStart(numbers);
  const byBackRank = parseStart(backRanks.replace(" against ", "/"));
  return byNumber && byBackRank && [byNumber, byBackRank];
}

/**
 * Parses "white/black", a FEN, one back rank for both sides, or a full name such as "SP 518
 * (RNBQKBNR)".
 * @param {string} text
 * @returns {Start | undefined}
 */
export function parseStart(text) {
  const bare = unwrapPosition(text);
  const named = partsOfFullName(bare);
  if (named) return keyOf(named[0]) === keyOf(named[1]) ? named[0] : undefined;
  const fen = START_FEN.exec(bare);
  const sides = (fen ? [fen[2], fen[1]] : bare.split("/")).map(parseBackRank);
  const white = sides[0];
  const black = sides.at(-1);
  if (sides.length > 2 || white === undefined || black === undefined) return undefined;
  return !fen || areNewGameFields(fen[3], { white, black }) ? { white, black } : undefined;
}

/**
 * Returns a sentence on why a text is not a start, if the cause can be told.
 * @param {string} text
 */
export function explainInvalidStart(text) {
  const bare = unwrapPosition(text);
  const [byNumber, byBackRank] = partsOfFullName(bare) ?? [];
  if (byBackRank && keyOf(byNumber) !== keyOf(byBackRank)) {
    return `That names two starts: ${fullNameOf(byNumber)} and ${fullNameOf(byBackRank)}.`;
  }
  if (bare.split("/").length >= 8) {
    return "That is not the FEN of a starting position. Give the position before the first move, with all castling rights.";
  }
  for (const side of bare.split("/")) {
    const digits = digitsOf(side);
    const pieces = lettersOf(side);
    if (Number(digits) >= BACK_RANK_COUNT)
      return `There is no SP ${digits}: starts are numbered 0 to 959.`;
    if (/^\p{L}{8}$/u.test(pieces) && !shared.setups.includes(pieces)) {
      return `${pieces} is not a Chess960 back rank: ${brokenRuleOf(pieces)}.`;
    }
  }
  return undefined;
}

/**
 * Returns the first rule of Chess960 that eight letters break.
 * @param {string} pieces Letters that are not a valid back rank.
 */
function brokenRuleOf(pieces) {
  if (/[^KQRBN]/.test(pieces)) {
    return "write the pieces with their English letters, K, Q, R, B and N";
  }
  if ([...pieces].sort().join("") !== "BBKNNQRR") {
    return "it needs one K, one Q and two each of R, B and N";
  }
  if ((pieces.indexOf("B") + pieces.lastIndexOf("B")) % 2 === 0) {
    return "the bishops must stand on opposite colours";
  }
  return "the king must stand between the rooks";
}

/**
 * Returns "white/black", the key of a start in the data files.
 * @param {Start} start
 */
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
 * Returns White's back rank in upper case and Black's in lower case.
 * @param {Start} start
 */
export function setupsOf({ white, black }) {
  return [shared.setups[white], shared.setups[black].toLowerCase()];
}

/**
 * Returns "SP 518" or "518/534".
 * @param {Start} start
 */
export function nameOf(start) {
  return start.white === start.black ? `SP ${start.white}` : keyOf(start);
}

/**
 * Returns the name with the back ranks, such as "SP 518 (RNBQKBNR)".
 * @param {Start} start
 */
export function fullNameOf(start) {
  const setups = new Set([shared.setups[start.white], shared.setups[start.black]]);
  return `${nameOf(start)} (${[...setups].join(" against ")})`;
}

/**
 * Returns the files of a back rank's rooks, the kingside rook first.
 * @param {number} sp
 */
export function rookFiles(sp) {
  return FILES.filter((_, index) => shared.setups[sp][index] === "R").reverse();
}

/**
 * Returns a start's castling rights as the rooks' files, such as "HAha".
 * @param {Start} start
 */
export function castlingRightsOf({ white, black }) {
  return rookFiles(white).join("").toUpperCase() + rookFiles(black).join("");
}

/**
 * @param {Start} start
 * @param {string} [rights] The castling rights, which by default name the rooks' files.
 */
export function fenOf(start, rights = castlingRightsOf(start)) {
  const [white, black] = setupsOf(start);
  return `${black}/${MIDDLE_RANKS}/${white} w ${rights} - 0 1`;
}

/** @param {Start} start */
export function undefendedPawns({ white, black }) {
  return [
    ...[...shared.loose[white]].map((file) => `${file}2`),
    ...[...shared.loose[black]].map((file) => `${file}7`),
  ];
}

/**
 * Returns the name of each of the four castlings, with a sentence on how it is played.
 * @param {Start} start
 */
export function castlingsOf({ white, black }) {
  const sides = [
    { colour: "White", rank: 1, sp: white },
    { colour: "Black", rank: 8, sp: black },
  ];
  return sides.flatMap(({ colour, rank, sp }) => {
    const king = `${FILES[shared.setups[sp].indexOf("K")]}${rank}`;
    return ["O-O", "O-O-O"].map((name, index) => [
      `${colour} ${name}`,
      shared.castlings[`${king}${rookFiles(sp)[index]}${rank}`],
    ]);
  });
}

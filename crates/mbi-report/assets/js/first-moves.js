// The legal first moves of a back rank. They are the same for Black, whatever White has played,
// because no first move of White gives check, pins a piece or blocks a first move of Black.

/** @import { Step } from "./lines.js" */

/** @typedef {{ uci: string, step: Step }} Move In `uci`, castling is king takes rook. */

const FILE_LETTERS = "abcdefgh";
/** Castling is a legal first move only where the king and the rook change places. */
const CASTLINGS = [
  { san: "O-O", king: "f", rook: "g" },
  { san: "O-O-O", king: "d", rook: "c" },
];

/**
 * Returns one side's legal first moves: the pawn moves, the knight moves, and any castling.
 * @param {string} setup The back rank, in capitals.
 * @param {boolean} isBlack
 * @returns {Move[]}
 */
export function legalFirstMoves(setup, isBlack) {
  const [home, second, third, fourth] = isBlack ? "8765" : "1234";
  const inColour = (/** @type {string} */ piece) => (isBlack ? piece.toLowerCase() : piece);
  /** @type {(piece: string, from: string, to: string) => Move} */
  const move = (piece, from, to) => ({
    uci: from + to,
    step: { san: piece === "P" ? to : piece + to, changes: [`${from}.`, to + inColour(piece)] },
  });
  const moves = [...FILE_LETTERS].flatMap((file, index) => {
    const pushes = [third, fourth].map((rank) => move("P", file + second, file + rank));
    const targets = setup[index] === "N" ? [FILE_LETTERS[index - 1], FILE_LETTERS[index + 1]] : [];
    const jumps = targets.filter(Boolean).map((target) => move("N", file + home, target + third));
    return [...pushes, ...jumps];
  });
  for (const { san, king, rook } of CASTLINGS) {
    const pieces = [king, rook].map((file) => setup[FILE_LETTERS.indexOf(file)]).join("");
    if (pieces !== "KR") continue;
    const changes = [king + home + inColour("R"), rook + home + inColour("K")];
    moves.push({ uci: king + home + rook + home, step: { san, changes } });
  }
  return moves;
}

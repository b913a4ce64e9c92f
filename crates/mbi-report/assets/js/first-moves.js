// The legal first moves of a back rank. They are the same for Black, whatever White has played,
// because no first move gives check or stands in the way of one.

/** @import { Step } from "./lines.js" */

/** @typedef {{ uci: string, step: Step }} Move Castling goes from the king to its rook. */

const FILE_LETTERS = "abcdefgh";
/** Castling is a legal first move only where the king and the rook change places. */
const CASTLINGS = [
  { san: "O-O", king: "f", rook: "g" },
  { san: "O-O-O", king: "d", rook: "c" },
];

/**
 * @param {string} setup The back rank, in capitals.
 * @param {boolean} isBlack
 * @returns {Move[]}
 */
export function legalFirstMoves(setup, isBlack) {
  const [home, second, third, fourth] = isBlack ? "8765" : "1234";
  const own = (/** @type {string} */ piece) => (isBlack ? piece.toLowerCase() : piece);
  /** @type {(piece: string, from: string, to: string) => Move} */
  const move = (piece, from, to) => ({
    uci: from + to,
    step: { san: piece === "P" ? to : piece + to, changes: [`${from}.`, to + own(piece)] },
  });
  const moves = [...FILE_LETTERS].flatMap((file, at) => {
    const pushes = [third, fourth].map((rank) => move("P", file + second, file + rank));
    const targets = setup[at] === "N" ? [FILE_LETTERS[at - 1], FILE_LETTERS[at + 1]] : [];
    const jumps = targets.filter(Boolean).map((target) => move("N", file + home, target + third));
    return [...pushes, ...jumps];
  });
  for (const { san, king, rook } of CASTLINGS) {
    const pieces = [king, rook].map((file) => setup[FILE_LETTERS.indexOf(file)]).join("");
    if (pieces !== "KR") continue;
    const changes = [king + home + own("R"), rook + home + own("K")];
    moves.push({ uci: king + home + rook + home, step: { san, changes } });
  }
  return moves;
}

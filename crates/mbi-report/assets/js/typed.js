// Positions as people type and paste them, by the rules of `typed.rs` in mbi-positions.

const QUOTES = /^["'`“”„‘’]+|["'`“”„‘’]+$/g;
/** White's, then Black's, each in the order of `KQRBN`. */
const FIGURINES = "♔♕♖♗♘♚♛♜♝♞";

/**
 * The FEN in an address's `fen` field or at the end of its path, or else the number in its
 * `position` field.
 * @param {string} text
 */
function positionInAddress(text) {
  const [, path, query] = /^(?:\w+:\/\/)?[^/]*\.[^/]*\/([^?#]*)\??([^#]*)/.exec(text) ?? [];
  if (path === undefined) return undefined;
  const fen = new URLSearchParams(query).get("fen") ?? new URLSearchParams(`p=${path}`).get("p");
  const ranks = (fen ?? "").split("/");
  if (ranks.length >= 8) return ranks.slice(-8).join("/");
  return digitsOf(new URLSearchParams(query).get("position") ?? "");
}

/**
 * The position inside quotes, a PGN's FEN tag or the address of an analysis board.
 * @param {string} text
 */
export function unwrapped(text) {
  const tag = /^\[FEN(.*)\]$/.exec(text.trim())?.[1];
  const bare = (tag ?? text).trim().replace(QUOTES, "").trim();
  return positionInAddress(bare) ?? bare;
}

/**
 * The digits of "518", "SP 518", "SP-518" or "#518".
 * @param {string} text
 */
export function digitsOf(text) {
  return /^(?:sp[-–_:.]*)?[\s#]*(\d+)$/i.exec(text.trim())?.[1];
}

/**
 * Pieces as capital letters, where they may be figurines or have spaces between them.
 * @param {string} text
 */
export function lettersOf(text) {
  const pieces = [...text.replace(/\s|\ufe0e|\ufe0f/g, "").toUpperCase()];
  return pieces.map((piece) => "KQRBN"[FIGURINES.indexOf(piece) % 5] ?? piece).join("");
}

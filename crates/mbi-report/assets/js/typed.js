// Cleans up positions as people type and paste them, by the same rules as the mbi-positions crate.

const QUOTES = /^["'`“”„‘’]+|["'`“”„‘’]+$/g;
/** White's figurines and then Black's, each in the order of `KQRBN`. */
const FIGURINES = "♔♕♖♗♘♚♛♜♝♞";

/**
 * Returns the FEN in a pasted URL's `fen` field or at the end of its path, or else the number in
 * its `position` field.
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
 * Extracts the position from quotes, from a PGN's FEN tag, or from an analysis board's address.
 * @param {string} text
 */
export function unwrapPosition(text) {
  const tag = /^\[FEN(.*)\]$/.exec(text.trim())?.[1];
  const bare = (tag ?? text).trim().replace(QUOTES, "").trim();
  return positionInAddress(bare) ?? bare;
}

/**
 * Returns the digits of "518", "SP 518", "SP-518" or "#518".
 * @param {string} text
 */
export function digitsOf(text) {
  return /^(?:sp[-–_:.]*)?[\s#]*(\d+)$/i.exec(text.trim())?.[1];
}

/**
 * Returns pieces as capital letters. The text may have figurines, and spaces between the pieces.
 * @param {string} text
 */
export function lettersOf(text) {
  const pieces = [...text.replace(/\s|\ufe0e|\ufe0f/g, "").toUpperCase()];
  return pieces.map((piece) => "KQRBN"[FIGURINES.indexOf(piece) % 5] ?? piece).join("");
}

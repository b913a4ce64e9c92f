// Picks the line (the sequence of moves) that a link asks for, from everything that the report
// knows of a start. A "choice" is the fields of the link that name the line.

/** @import { Entry, RatedMove } from "./parts.js" */
/** @import { Choice } from "./route.js" */

/**
 * One ply.
 * @typedef {object} Step
 * @property {string} san
 * @property {string[]} changes Each changed square with the piece that then stands on it, such
 * as "e4P", or "e2." for an empty square.
 * @property {string} [score] The engine's score for the move, such as "+31". Only play-outs have
 * it.
 */

/**
 * A line of moves, and how far it has been played on the board.
 * @typedef {object} Line
 * @property {Choice} choice The choice that names the line, without the field `ply`.
 * @property {Step[]} steps
 * @property {number} played How many of the steps are on the board.
 * @property {number} defaultPly The value of `played` if the link names no ply.
 * @property {string} [ending] How a play-out ended, to show after its last move.
 * @property {RatedMove} [move] The first move, if the line begins with a rated move.
 * @property {RatedMove} [reply] Black's rated reply to `move`.
 */

/**
 * Decodes a line from the format that `steps.rs` describes.
 * @param {string} line
 * @returns {Step[]}
 */
export function stepsOf(line) {
  const plies = line.split(" ").filter(Boolean);
  return plies.map((ply) => {
    const [san, squares, score] = ply.split(",");
    return { san, changes: squares.match(/.../g) ?? [], score };
  });
}

/**
 * Returns a move with its number: "1. e4" or "1… e5".
 * @param {Step} step
 * @param {number} index The move's index in its line, from 0.
 */
export function withMoveNumber(step, index) {
  return `${Math.floor(index / 2) + 1}${index % 2 ? "…" : "."} ${step.san}`;
}

/**
 * Returns the line that `requested` names. A move or a reply that is not rated falls back to the
 * best one.
 * @param {Entry} entry
 * @param {Choice} requested
 * @returns {Omit<Line, "played">}
 */
function findLine({ line, moves, playouts }, requested) {
  const playout = playouts?.[Number(requested.playout) - 1];
  if (playout) {
    const { steps, ending } = playout;
    return { choice: { playout: requested.playout }, steps: stepsOf(steps), ending, defaultPly: 0 };
  }

  const requestedMove = moves?.moves.find(({ uci }) => uci === requested.move);
  const move = requestedMove ?? moves?.moves[0];
  // "method" asks for the variation of the start's own search, as the published method records it.
  if (!move || requested.line === "method") {
    const choice = move ? { line: "method" } : {};
    return { choice, steps: stepsOf(line?.steps ?? ""), defaultPly: 0 };
  }

  const requestedReply = requestedMove?.replies?.find(({ uci }) => uci === requested.reply);
  const reply = requestedReply ?? move.replies?.[0];
  return {
    choice: { move: requestedMove?.uci, reply: requestedReply?.uci },
    steps: stepsOf(`${move.steps} ${reply?.steps ?? ""}`),
    defaultPly: [requestedMove, requestedReply].filter(Boolean).length,
    move,
    reply,
  };
}

/**
 * Returns the line that `requested` names, played up to the ply that it names. The default is the
 * line of the best first move, or else the variation of the start's own search.
 * @param {Entry} entry
 * @param {Choice} requested
 * @returns {Line}
 */
export function lineOf(entry, requested) {
  const line = findLine(entry, requested);
  const plies = /^\d+$/.test(requested.ply ?? "") ? Number(requested.ply) : line.defaultPly;
  return { ...line, played: Math.min(plies, line.steps.length) };
}

/**
 * Returns the choice that shows this line with `plies` plies played.
 * @param {Line} line
 * @param {number} plies
 * @returns {Choice}
 */
export function choiceAtPly(line, plies) {
  const played = Math.max(0, Math.min(plies, line.steps.length));
  return { ...line.choice, ply: played === line.defaultPly ? undefined : String(played) };
}

/**
 * Returns the rated moves of the position on the board, each with the choice that plays it.
 * @param {Entry} entry
 * @param {Line} line
 * @returns {(RatedMove & { choice: Choice })[]}
 */
export function playableMoves(entry, { played, move }) {
  const firstMoves = entry.moves?.moves ?? [];
  if (played === 0) return firstMoves.map((first) => ({ ...first, choice: { move: first.uci } }));
  const replies = played === 1 ? (move?.replies ?? []) : [];
  return replies.map((reply) => ({ ...reply, choice: { move: move?.uci, reply: reply.uci } }));
}

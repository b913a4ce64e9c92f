// The line that a link chooses, out of all that is known of a start.

/** @import { Entry, RatedMove } from "./parts.js" */
/** @import { Choice } from "./route.js" */

/**
 * One ply.
 * @typedef {object} Step
 * @property {string} san
 * @property {string[]} changes Each square that changes with what then stands on it, as "e4P".
 * @property {string} [score]
 */

/**
 * @typedef {object} Line
 * @property {Choice} choice The shortest that names it, without a ply.
 * @property {Step[]} steps
 * @property {number} played How many of the steps are on the board.
 * @property {number} playedAtFirst How many are, if the link names no ply.
 * @property {string} [ending] Words to follow the last move.
 * @property {RatedMove} [move] Its first move, if it is one of the advised lines.
 * @property {RatedMove} [reply]
 */

/**
 * @param {string} line As `steps.rs` writes it.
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
 * "1. e4" or "1… e5".
 * @param {Step} step
 * @param {number} place From 0.
 */
export function numbered(step, place) {
  return `${Math.floor(place / 2) + 1}${place % 2 ? "…" : "."} ${step.san}`;
}

/**
 * @param {Entry} entry
 * @param {Choice} asked
 * @returns {Omit<Line, "played">}
 */
function findLine({ line, moves, playouts }, asked) {
  const playout = playouts?.[Number(asked.playout) - 1];
  if (playout) {
    const { steps, ending } = playout;
    return { choice: { playout: asked.playout }, steps: stepsOf(steps), ending, playedAtFirst: 0 };
  }
  const askedMove = moves?.moves.find(({ uci }) => uci === asked.move);
  const move = askedMove ?? moves?.moves[0];
  if (!move || asked.line === "method") {
    const choice = move ? { line: "method" } : {};
    return { choice, steps: stepsOf(line?.steps ?? ""), playedAtFirst: 0 };
  }
  const askedReply = askedMove?.replies?.find(({ uci }) => uci === asked.reply);
  const reply = askedReply ?? move.replies?.[0];
  return {
    choice: { move: askedMove?.uci, reply: askedReply?.uci },
    steps: stepsOf(`${move.steps} ${reply?.steps ?? ""}`),
    playedAtFirst: [askedMove, askedReply].filter(Boolean).length,
    move,
    reply,
  };
}

/**
 * Unless another is asked for, it is the line of the best move, or else that of the start's search.
 * @param {Entry} entry
 * @param {Choice} asked
 * @returns {Line}
 */
export function lineOf(entry, asked) {
  const line = findLine(entry, asked);
  const wanted = /^\d+$/.test(asked.ply ?? "") ? Number(asked.ply) : line.playedAtFirst;
  return { ...line, played: Math.min(wanted, line.steps.length) };
}

/**
 * The choice of this line with so many plies played.
 * @param {Line} line
 * @param {number} wanted
 * @returns {Choice}
 */
export function steppedTo(line, wanted) {
  const played = Math.max(0, Math.min(wanted, line.steps.length));
  return { ...line.choice, ply: played === line.playedAtFirst ? undefined : String(played) };
}

/**
 * The rated moves of the position on the board, each with the choice that plays it.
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

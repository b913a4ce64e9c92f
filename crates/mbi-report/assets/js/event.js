// Making, drawing and correcting an event, as mbi-events does. No function changes the event
// that it is given.

import { EVENT_FORMAT, lowestLot, roundsAddedBy, withoutSpaces } from "./event-check.js";
import { checkSeed, checkSeedIsPlain, DoubtfulSeed, listHash, looksOf } from "./lots.js";

/** @import { Tournament } from "./event-check.js" */

/**
 * The very bytes that the programs write.
 * @param {Tournament} event
 */
export function fileText(event) {
  const { event_format, name, planned_rounds, list_hash, rounds, extensions, ...rest } = event;
  const ordered = { event_format, name, planned_rounds, list_hash, rounds, extensions, ...rest };
  return `${JSON.stringify(ordered, null, 2)}\n`;
}

/**
 * @param {string} name
 * @param {number} rounds
 * @param {Pick<Tournament, "source" | "credit" | "candidates" | "eval_cp" | "mbi" | "consensus">} list
 * @returns {Promise<Tournament>}
 */
export async function newEvent(name, rounds, list) {
  const starts = list.candidates.length;
  if (rounds > starts) {
    throw new Error(
      `No start can come twice, so ${rounds} rounds need more starts than these ${starts}. Loosen the filters.`,
    );
  }
  const list_hash = await listHash(list.candidates);
  return {
    event_format: EVENT_FORMAT,
    name,
    planned_rounds: rounds,
    list_hash,
    rounds: [],
    ...list,
  };
}

/**
 * The draws that are not void, in order of round.
 * @param {Tournament} event
 */
export function standingRounds({ rounds }) {
  return rounds.filter((draw) => draw.void === undefined).sort((a, b) => a.round - b.round);
}

/**
 * The first round that is not drawn or is void, unless there is none.
 * @param {Tournament} event
 */
export function roundDue(event) {
  const drawn = new Set(standingRounds(event).map((draw) => draw.round));
  let round = 1;
  while (drawn.has(round)) round += 1;
  return round <= event.planned_rounds ? round : undefined;
}

/**
 * Each correction in words: first the added rounds, and then the void draws.
 * @param {Tournament} event
 */
export function correctionsOf({ rounds, extensions = [] }) {
  const added = extensions.map(({ rounds: count, after_draws }) => {
    const when = after_draws ? `after draw ${after_draws}` : "before the first draw";
    return `${count === 1 ? "1 round was" : `${count} rounds were`} added ${when}.`;
  });
  const voided = rounds.filter((draw) => draw.void !== undefined);
  return added.concat(
    voided.map((draw) => `The draw of ${draw.start} for round ${draw.round} is void: ${draw.void}`),
  );
}

/**
 * @param {Tournament} event
 * @param {{ seed: string, round: number, force?: boolean }} asked
 * @returns {Promise<Tournament>}
 */
export async function drawRound(event, { seed, round, force }) {
  checkSeed(seed);
  const [due, start] = [roundDue(event), await lowestLot(event.candidates, event.rounds, seed)];
  if (!due || !start) throw new Error("All rounds are drawn.");
  if (round !== due) throw new Error(`Round ${due} is due, and not round ${round}.`);
  const same = event.rounds.find((draw) => draw.seed === seed);
  if (same) throw new Error(`This seed was used for round ${same.round} already. Take a new one.`);
  const alike = event.rounds.find((draw) => looksOf(draw.seed) === looksOf(seed));
  if (alike && !force) {
    throw new DoubtfulSeed(
      `This seed differs from that of round ${alike.round} only in spaces or case, or in what cannot be seen, and would draw another start. Take a new one, or tick the box if you mean it.`,
    );
  }
  if (!force) checkSeedIsPlain(seed);
  const rounds = [...event.rounds, { round, seed, start }];
  return { ...event, event_format: EVENT_FORMAT, rounds };
}

/**
 * The event in the format for corrections, if it has candidates for so many more draws.
 * @param {Tournament} event
 * @param {number} more
 */
function readyForCorrection(event, more) {
  const voided = event.rounds.length - standingRounds(event).length;
  const spare = Math.max(0, event.candidates.length - event.planned_rounds - voided);
  if (more > spare) {
    throw new Error(
      `No start can come twice, and this event has candidates for ${spare} more draws than are planned. Begin another event.`,
    );
  }
  return { ...event, event_format: EVENT_FORMAT };
}

/**
 * @param {Tournament} event
 * @param {number} round
 * @param {string} reason
 * @returns {Tournament}
 */
export function voidRound(event, round, reason) {
  if (!withoutSpaces(reason)) {
    throw new Error("Give a reason that tells the players why this draw is void.");
  }
  const voided = standingRounds(event).find((draw) => draw.round === round);
  if (!voided) throw new Error(`Round ${round} is not drawn, or is void already.`);
  const rounds = event.rounds.map((draw) => (draw === voided ? { ...draw, void: reason } : draw));
  return { ...readyForCorrection(event, 1), rounds };
}

/**
 * @param {Tournament} event
 * @param {number} rounds
 * @returns {Tournament}
 */
export function extendEvent(event, rounds) {
  if (rounds < 1) throw new Error("Give the number of rounds to add, which is at least 1.");
  return {
    ...readyForCorrection(event, rounds),
    planned_rounds: event.planned_rounds + rounds,
    extensions: [...(event.extensions ?? []), { rounds, after_draws: event.rounds.length }],
  };
}

/**
 * Whether a record has all that an earlier one of the same event has.
 * @param {Tournament} later
 * @param {Tournament} earlier
 */
export function goesOnFrom(later, earlier) {
  const hasDraws = earlier.rounds.every(({ round, seed, void: reason }, at) => {
    const own = later.rounds[at];
    return own?.round === round && own.seed === seed && (reason ?? own.void) === own.void;
  });
  const hasExtensions = (earlier.extensions ?? []).every(({ rounds, after_draws }, at) => {
    const own = later.extensions?.[at];
    return own?.rounds === rounds && own.after_draws === after_draws;
  });
  return hasDraws && hasExtensions;
}

/**
 * Whether two records began as one event: with the same planned rounds, values and source.
 * @param {Tournament} one
 * @param {Tournament} other
 */
export function beganAlike(one, other) {
  const beginning = (/** @type {Tournament} */ event) => {
    const { planned_rounds, extensions = [], source, credit, eval_cp, mbi, consensus } = event;
    const rounds = planned_rounds - roundsAddedBy(extensions);
    return JSON.stringify([rounds, source, credit, eval_cp, mbi, consensus]);
  };
  return beginning(one) === beginning(other);
}

/**
 * The name of an event's file. It says how far the event is, so each change gives another name.
 * @param {Tournament} event
 */
export function fileName(event) {
  const words = event.name.match(/[\p{L}\p{N}]+/gu) ?? ["event"];
  const drawn = standingRounds(event).length;
  const voided = event.rounds.length - drawn;
  const progress = `${drawn}-of-${event.planned_rounds}-drawn${voided ? `-${voided}-void` : ""}`;
  return `${words.join("-").slice(0, 60)}-${progress}.json`;
}

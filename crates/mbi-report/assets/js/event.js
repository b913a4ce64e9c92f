// Creates, draws and corrects an event, as the mbi-events crate does. No function changes the event
// that it is given; each returns a new one.

import { EVENT_FORMAT, lowestLot, roundsAddedBy, withoutSpaces } from "./event-check.js";
import {
  AmbiguousSeedError,
  checkSeed,
  checkSeedIsPlain,
  listHash,
  normalizeSeed,
} from "./lots.js";

/** @import { Tournament } from "./event-check.js" */

/**
 * Returns the text of an event's file, byte for byte as the programs write it.
 * @param {Tournament} event
 */
export function fileText(event) {
  const { event_format, name, planned_rounds, list_hash, rounds, extensions, ...rest } = event;
  const ordered = { event_format, name, planned_rounds, list_hash, rounds, extensions, ...rest };
  return `${JSON.stringify(ordered, null, 2)}\n`;
}

/**
 * Creates an event that has no draws yet.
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
 * Returns the draws that are not void, in order of round.
 * @param {Tournament} event
 */
export function validDraws({ rounds }) {
  return rounds.filter((draw) => draw.void === undefined).sort((a, b) => a.round - b.round);
}

/**
 * Returns the first round that has no valid draw, or undefined if every planned round has one.
 * @param {Tournament} event
 */
export function nextRound(event) {
  const drawn = new Set(validDraws(event).map((draw) => draw.round));
  let round = 1;
  while (drawn.has(round)) round += 1;
  return round <= event.planned_rounds ? round : undefined;
}

/**
 * Describes each correction in a sentence: first the added rounds, and then the void draws.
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
 * Draws the next round. `force` accepts a seed that could be mistaken for another.
 * @param {Tournament} event
 * @param {{ seed: string, round: number, force?: boolean }} request
 * @returns {Promise<Tournament>}
 */
export async function drawRound(event, { seed, round, force }) {
  checkSeed(seed);
  const due = nextRound(event);
  const start = await lowestLot(event.candidates, event.rounds, seed);
  if (!due || !start) throw new Error("All rounds are drawn.");
  if (round !== due) throw new Error(`Round ${due} is due, and not round ${round}.`);

  const sameSeed = event.rounds.find((draw) => draw.seed === seed);
  if (sameSeed)
    throw new Error(`This seed was used for round ${sameSeed.round} already. Take a new one.`);
  const similarSeed = event.rounds.find((draw) => normalizeSeed(draw.seed) === normalizeSeed(seed));
  if (similarSeed && !force) {
    throw new AmbiguousSeedError(
      `This seed differs from that of round ${similarSeed.round} only in spaces or case, or in what cannot be seen, and would draw another start. Take a new one, or tick the box if you mean it.`,
    );
  }
  if (!force) checkSeedIsPlain(seed);

  const rounds = [...event.rounds, { round, seed, start }];
  return { ...event, event_format: EVENT_FORMAT, rounds };
}

/**
 * Throws unless the event has enough candidates for `more` draws beyond those that are planned.
 * @param {Tournament} event
 * @param {number} more
 */
function checkSpareCandidates(event, more) {
  const voided = event.rounds.length - validDraws(event).length;
  const spare = Math.max(0, event.candidates.length - event.planned_rounds - voided);
  if (more > spare) {
    throw new Error(
      `No start can come twice, and this event has candidates for ${spare} more draws than are planned. Begin another event.`,
    );
  }
}

/**
 * Marks a round's draw as void. The draw stays in the record, and the round must be drawn again.
 * @param {Tournament} event
 * @param {number} round
 * @param {string} reason
 * @returns {Tournament}
 */
export function voidRound(event, round, reason) {
  if (!withoutSpaces(reason)) {
    throw new Error("Give a reason that tells the players why this draw is void.");
  }
  const voided = validDraws(event).find((draw) => draw.round === round);
  if (!voided) throw new Error(`Round ${round} is not drawn, or is void already.`);
  checkSpareCandidates(event, 1);
  const rounds = event.rounds.map((draw) => (draw === voided ? { ...draw, void: reason } : draw));
  return { ...event, event_format: EVENT_FORMAT, rounds };
}

/**
 * Adds rounds to an event.
 * @param {Tournament} event
 * @param {number} rounds
 * @returns {Tournament}
 */
export function extendEvent(event, rounds) {
  if (rounds < 1) throw new Error("Give the number of rounds to add, which is at least 1.");
  checkSpareCandidates(event, rounds);
  return {
    ...event,
    event_format: EVENT_FORMAT,
    planned_rounds: event.planned_rounds + rounds,
    extensions: [...(event.extensions ?? []), { rounds, after_draws: event.rounds.length }],
  };
}

/**
 * Returns whether `later` has every draw, void and extension that `earlier` has.
 * @param {Tournament} later
 * @param {Tournament} earlier
 */
export function isContinuationOf(later, earlier) {
  const hasDraws = earlier.rounds.every(({ round, seed, void: reason }, index) => {
    const counterpart = later.rounds[index];
    return (
      counterpart?.round === round &&
      counterpart.seed === seed &&
      (reason ?? counterpart.void) === counterpart.void
    );
  });
  const hasExtensions = (earlier.extensions ?? []).every(({ rounds, after_draws }, index) => {
    const counterpart = later.extensions?.[index];
    return counterpart?.rounds === rounds && counterpart.after_draws === after_draws;
  });
  return hasDraws && hasExtensions;
}

/**
 * Returns whether two events were created with the same planned rounds, values and source.
 * @param {Tournament} first
 * @param {Tournament} second
 */
export function haveSameSetup(first, second) {
  const setupOf = (/** @type {Tournament} */ event) => {
    const { planned_rounds, extensions = [], source, credit, eval_cp, mbi, consensus } = event;
    const rounds = planned_rounds - roundsAddedBy(extensions);
    return JSON.stringify([rounds, source, credit, eval_cp, mbi, consensus]);
  };
  return setupOf(first) === setupOf(second);
}

/**
 * Returns the name of an event's file, such as "Open-3-of-5-drawn.json". The name shows the event's
 * progress, so every change is saved under a new name.
 * @param {Tournament} event
 */
export function fileName(event) {
  const words = event.name.match(/[\p{L}\p{N}]+/gu) ?? ["event"];
  const drawn = validDraws(event).length;
  const voided = event.rounds.length - drawn;
  const progress = `${drawn}-of-${event.planned_rounds}-drawn${voided ? `-${voided}-void` : ""}`;
  return `${words.join("-").slice(0, 60)}-${progress}.json`;
}

// Parses an event file and checks its draws, as the mbi-events crate does. The cases in
// `events.json` test both implementations, so their messages must stay the same.

import { listHash, sortByLot } from "./lots.js";

/**
 * The draw of one round. If it has been cancelled, `void` holds the reason.
 * @typedef {{ round: number, seed: string, start: string, void?: string }} Draw
 */

/**
 * Rounds that were added to the event after it had `after_draws` draws.
 * @typedef {{ rounds: number, after_draws: number }} Extension
 */

/**
 * An event file. `docs/formats.md` describes its fields.
 * @typedef {object} Tournament
 * @property {number} event_format
 * @property {string} name
 * @property {number} planned_rounds
 * @property {string} list_hash
 * @property {Draw[]} rounds Every draw in the order made, so a round with a void draw can occur
 * twice.
 * @property {Extension[]} [extensions]
 * @property {string} source
 * @property {string} [credit]
 * @property {string[]} candidates
 * @property {(number | null)[]} eval_cp
 * @property {(number | null)[]} mbi
 * @property {(number | null)[]} [consensus]
 */

/** The version of the file format that the page writes. It reads every earlier version too. */
export const EVENT_FORMAT = 3;
/**
 * The number of back ranks. It is not imported from `starts.js`, which can only be loaded in a
 * page.
 */
const BACK_RANK_TOTAL = 960;

/**
 * Removes all Unicode white space, as Rust defines it. JavaScript's `\s` and `trim` differ
 * slightly.
 * @param {string} text
 */
export function withoutSpaces(text) {
  return text.replace(/\p{White_Space}/gu, "");
}

/**
 * Parses the text of an event file, and throws if it has another shape or a later format.
 * @param {string} text
 * @returns {Tournament}
 */
export function parseEvent(text) {
  const notAnEvent = new Error(
    "This is not an event file. Choose a file exactly as this page or the program saved it.",
  );
  let event;
  try {
    event = JSON.parse(text, (field, value) =>
      field === "void" && value === null ? undefined : value,
    );
  } catch {
    throw notAnEvent;
  }
  if (event?.event_format > EVENT_FORMAT) {
    throw new Error(
      "This event file is from a later release, and needs a newer version of these pages.",
    );
  }
  if (!hasEventShape(event)) throw notAnEvent;
  return event;
}

/**
 * Returns whether parsed JSON has the fields of an event, with their types.
 * @param {Tournament | null} event
 */
function hasEventShape(event) {
  if (!event) return false;
  const isText = (/** @type {unknown} */ value) => typeof value === "string";
  const isCount = (/** @type {number} */ value) => Number.isInteger(value) && value >= 0;
  const isDraw = (/** @type {Draw} */ draw) =>
    isCount(draw?.round) && [draw.seed, draw.start, draw.void ?? ""].every(isText);
  const isExtension = (/** @type {Extension} */ extension) =>
    isCount(extension?.rounds) && isCount(extension.after_draws);

  const { candidates, rounds, extensions = [], eval_cp, mbi } = event;
  return (
    Number.isInteger(event.event_format) &&
    event.event_format > 0 &&
    [candidates, rounds, extensions, eval_cp, mbi].every(Array.isArray) &&
    isCount(event.planned_rounds) &&
    [event.name, event.list_hash, event.source, event.credit ?? ""].every(isText) &&
    candidates.every(isText) &&
    rounds.every(isDraw) &&
    extensions.every(isExtension)
  );
}

/**
 * Returns a start's index in the order of all pairs, or NaN if its name is not in the exact form
 * "518" or "518/534".
 * @param {string} name
 */
function candidateSortKey(name) {
  const [white, black = white] = name.split("/").map(Number);
  const isCanonical = /^(0|[1-9]\d*)(\/(0|[1-9]\d*))?$/.test(name);
  return isCanonical && Math.max(white, black) < BACK_RANK_TOTAL
    ? white * BACK_RANK_TOTAL + black
    : Number.NaN;
}

/** @param {Extension[]} extensions */
export function roundsAddedBy(extensions) {
  return extensions.reduce((sum, extension) => sum + extension.rounds, 0);
}

/**
 * Returns the start that a seed draws from the candidates which no earlier draw has taken.
 * @param {string[]} candidates
 * @param {Draw[]} earlier
 * @param {string} seed
 * @returns {Promise<string | undefined>}
 */
export async function lowestLot(candidates, earlier, seed) {
  const drawn = new Set(earlier.map((draw) => draw.start));
  const remaining = candidates.filter((name) => !drawn.has(name));
  return (await sortByLot(remaining, seed))[0];
}

/**
 * Returns the faults of one draw, given the draws before it.
 * @param {Tournament} event
 * @param {number} index The draw's index in `event.rounds`.
 */
async function findFaultsOfDraw({ candidates, planned_rounds, rounds, extensions = [] }, index) {
  const { round, seed, start, void: reason } = rounds[index];
  const earlier = rounds.slice(0, index);
  const faults = [];

  const laterExtensions = extensions.filter((extension) => extension.after_draws > index);
  const plannedThen = planned_rounds - roundsAddedBy(laterExtensions);
  const highestRound = Math.max(0, ...earlier.map((draw) => draw.round));
  const isTaken = earlier.some((draw) => draw.round === round && draw.void === undefined);
  if (isTaken || round < 1 || round > plannedThen) {
    faults.push(`round ${round} stands where no such round is planned`);
  } else if (round > highestRound + 1) {
    faults.push(`round ${round} stands where round ${highestRound + 1} is missing`);
  }

  if (!withoutSpaces(seed) || earlier.some((draw) => draw.seed === seed)) {
    faults.push(`round ${round} has no seed of its own`);
  }
  if (reason !== undefined && !withoutSpaces(reason)) {
    faults.push(`round ${round} is void for no reason`);
  }

  const expectedStart = await lowestLot(candidates, earlier, seed);
  if (expectedStart !== start) {
    faults.push(`the seed of round ${round} gives ${expectedStart ?? "no start"}, not ${start}`);
  }
  return faults;
}

/**
 * Checks an event, and returns every fault in the same words as the programs.
 * @param {Tournament} event
 */
export async function findFaults(event) {
  const { candidates, planned_rounds, rounds, extensions = [] } = event;
  const faults = [];

  const keys = candidates.map(candidateSortKey);
  const isAscending = keys.every((key, index) => key > (keys[index - 1] ?? -1));
  if (!isAscending) faults.push("the candidates are not a list of different starts in order");

  const hash = await listHash(candidates);
  if (hash !== event.list_hash) {
    faults.push(`the candidates have the hash ${hash}, and not the one stated`);
  }

  const extensionsFit =
    extensions.every(
      (extension) => extension.rounds > 0 && extension.after_draws <= rounds.length,
    ) && roundsAddedBy(extensions) < Math.max(planned_rounds, 1);
  if (!extensionsFit) faults.push("the added rounds do not fit the planned ones");

  for (const index of rounds.keys()) faults.push(...(await findFaultsOfDraw(event, index)));
  return faults;
}

/**
 * Parses an event file, and throws if the event fails its check.
 * @param {string} text
 */
export async function parseCheckedEvent(text) {
  const event = parseEvent(text);
  const faults = await findFaults(event);
  if (faults.length) throw new Error(`This event fails its check: ${faults.join("; ")}.`);
  return event;
}

// Reading an event file and checking it, as `record/check.rs` of mbi-events does. `events.json` holds the
// cases of both.

import { byLot, listHash } from "./lots.js";

/** @typedef {{ round: number, seed: string, start: string, void?: string }} Draw */
/** @typedef {{ rounds: number, after_draws: number }} Extension */

/**
 * An event file. `docs/formats.md` describes its fields.
 * @typedef {object} Tournament
 * @property {number} event_format
 * @property {string} name
 * @property {number} planned_rounds
 * @property {string} list_hash
 * @property {Draw[]} rounds
 * @property {Extension[]} [extensions]
 * @property {string} source
 * @property {string} [credit]
 * @property {string[]} candidates
 * @property {(number | null)[]} eval_cp
 * @property {(number | null)[]} mbi
 * @property {(number | null)[]} [consensus]
 */

/** The format that is written. Every earlier one is read. */
export const EVENT_FORMAT = 3;
const RANK_COUNT = 960;

/**
 * JavaScript's own idea of white space is not quite the programs'.
 * @param {string} text
 */
export function withoutSpaces(text) {
  return text.replace(/\p{White_Space}/gu, "");
}

/**
 * @param {string} text
 * @returns {Tournament}
 */
export function parseEvent(text) {
  const notAnEvent = new Error(
    "This is no event file. Open the file as the page or the program saved it.",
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
    throw new Error("This event needs a page from a later release.");
  }
  const areTexts = (/** @type {unknown[]} */ all) => all.every((one) => typeof one === "string");
  const areCounts = (/** @type {number[]} */ all) =>
    all.every((one) => Number.isInteger(one) && one >= 0);
  const { candidates, rounds, extensions = [], eval_cp, mbi } = event ?? {};
  const isWhole =
    Number.isInteger(event?.event_format) &&
    event.event_format > 0 &&
    [candidates, rounds, extensions, eval_cp, mbi].every(Array.isArray) &&
    areCounts([event.planned_rounds]) &&
    areTexts([event.name, event.list_hash, event.source, event.credit ?? ""]) &&
    areTexts(candidates) &&
    rounds.every(
      (/** @type {Draw} */ draw) =>
        areCounts([draw?.round]) && areTexts([draw.seed, draw.start, draw.void ?? ""]),
    ) &&
    extensions.every((/** @type {Extension} */ added) =>
      areCounts([added?.rounds, added?.after_draws]),
    );
  if (!isWhole) throw notAnEvent;
  return event;
}

/**
 * A start's place among all pairs, if it is written as lists have it.
 * @param {string} name
 */
function placeOf(name) {
  const [white, black = white] = name.split("/").map(Number);
  const isPlain = /^(0|[1-9]\d*)(\/(0|[1-9]\d*))?$/.test(name);
  return isPlain && Math.max(white, black) < RANK_COUNT ? white * RANK_COUNT + black : Number.NaN;
}

/** @param {Extension[]} extensions */
export function roundsAddedBy(extensions) {
  return extensions.reduce((sum, added) => sum + added.rounds, 0);
}

/**
 * The name that a seed draws after some earlier draws.
 * @param {string[]} candidates
 * @param {Draw[]} earlier
 * @param {string} seed
 * @returns {Promise<string | undefined>}
 */
export async function lowestLot(candidates, earlier, seed) {
  const drawn = new Set(earlier.map((draw) => draw.start));
  const left = candidates.filter((name) => !drawn.has(name));
  return (await byLot(left, seed))[0];
}

/**
 * @param {Tournament} event
 * @param {number} at The draw's place in the record.
 */
async function faultsOfDraw({ candidates, planned_rounds, rounds, extensions = [] }, at) {
  const [earlier, { round, seed, start, void: reason }] = [rounds.slice(0, at), rounds[at]];
  const highest = Math.max(0, ...earlier.map((draw) => draw.round));
  const planned = planned_rounds - roundsAddedBy(extensions.filter((one) => one.after_draws > at));
  const isOpen = earlier.every((draw) => draw.round !== round || draw.void !== undefined);
  const due = await lowestLot(candidates, earlier, seed);
  return [
    !isOpen || round < 1 || round > planned
      ? `round ${round} stands where no such round is planned`
      : round > highest + 1 && `round ${round} stands where round ${highest + 1} is missing`,
    (!withoutSpaces(seed) || earlier.some((draw) => draw.seed === seed)) &&
      `round ${round} has no seed of its own`,
    reason !== undefined && !withoutSpaces(reason) && `round ${round} is void for no reason`,
    due !== start && `the seed of round ${round} gives ${due ?? "no start"}, not ${start}`,
  ];
}

/**
 * Whatever does not fit, in the programs' words.
 * @param {Tournament} event
 */
export async function faultsOf(event) {
  const { candidates, planned_rounds, rounds, extensions = [] } = event;
  const [places, hash] = [candidates.map(placeOf), await listHash(candidates)];
  const canBeAdded =
    extensions.every((added) => added.rounds > 0 && added.after_draws <= rounds.length) &&
    roundsAddedBy(extensions) < Math.max(planned_rounds, 1);
  const faults = [
    !places.every((place, at) => place > (places[at - 1] ?? -1)) &&
      "the candidates are not a list of different starts in order",
    hash !== event.list_hash && `the candidates have the hash ${hash}, and not the one stated`,
    !canBeAdded && "the added rounds do not fit the planned ones",
  ];
  for (const at of rounds.keys()) faults.push(...(await faultsOfDraw(event, at)));
  return faults.filter((fault) => typeof fault === "string");
}

/**
 * Reads an event, and refuses one that fails its check.
 * @param {string} text
 */
export async function soundEvent(text) {
  const event = parseEvent(text);
  const faults = await faultsOf(event);
  if (faults.length) throw new Error(`This event fails its check: ${faults.join("; ")}.`);
  return event;
}

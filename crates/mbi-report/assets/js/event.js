// Reading and checking an event file, as `tournament.rs` does.

import { byLot, listHash } from "./lots.js";
import { RANKS } from "./starts.js";

/** @typedef {{ round: number, seed: string, start: string }} Round */
/** @typedef {{ name: string, list_hash: string, rounds: Round[] }} Rounds */
/** @typedef {Rounds & { planned_rounds: number, candidates: string[] }} Tournament */

const EVENT_FORMAT = 1;

/**
 * @param {string} text
 * @returns {Tournament}
 */
export function parseEvent(text) {
  const notAnEvent = new Error("This is no event file. Open the one that the organiser gave you.");
  let event;
  try {
    event = JSON.parse(text);
  } catch {
    throw notAnEvent;
  }
  if (event?.event_format > EVENT_FORMAT)
    throw new Error("This event needs a page from a later release.");
  const areTexts = (/** @type {unknown[]} */ all) => all.every((one) => typeof one === "string");
  const isWhole =
    event?.event_format === EVENT_FORMAT &&
    Number.isInteger(event.planned_rounds) &&
    [event.candidates, event.rounds].every(Array.isArray) &&
    areTexts([event.name, event.list_hash].concat(event.candidates)) &&
    event.rounds.every((/** @type {Round} */ round) => areTexts([round?.seed, round?.start]));
  if (!isWhole) throw notAnEvent;
  return event;
}

/**
 * A start's place among all pairs, if it is written as lists have it.
 * @param {string} name
 */
function placeOf(name) {
  const [white, black = white] = name.split("/").map(Number);
  const isPlain = /^(0|[1-9]\d*)(\/(0|[1-9]\d*))?$/.test(name) && white < RANKS && black < RANKS;
  return isPlain ? white * RANKS + black : Number.NaN;
}

/**
 * Whatever does not fit, in sentences.
 * @param {Tournament} event
 */
export async function faultsOf({ candidates, list_hash, planned_rounds, rounds }) {
  const faults = [];
  const places = candidates.map(placeOf);
  if (!places.every((place, at) => place > (places[at - 1] ?? -1))) {
    faults.push("The candidates are not a list of different starts in order.");
  }
  const hash = await listHash(candidates);
  if (hash !== list_hash)
    faults.push(`The candidates have the hash ${hash}, and not the one stated.`);
  for (const [at, { round, seed, start }] of rounds.entries()) {
    const [number, earlier] = [at + 1, rounds.slice(0, at)];
    if (round !== number || number > planned_rounds)
      faults.push(`Round ${round} stands where no such round is planned.`);
    if (!seed.trim() || earlier.some((other) => other.seed === seed))
      faults.push(`Round ${number} has no seed of its own.`);
    const drawn = new Set(earlier.map((other) => other.start));
    const [due] = await byLot(
      candidates.filter((name) => !drawn.has(name)),
      seed,
    );
    if (due !== start)
      faults.push(`The seed of round ${number} gives ${due ?? "no start"}, not ${start}.`);
  }
  return faults;
}

// Turns what a reader types into a test of starts.

import { data } from "./data.js";
import { keyOf, parseStart } from "./starts.js";
import { lettersOf } from "./typed.js";

/** @import { Start } from "./starts.js" */

/**
 * @typedef {{ index: number, range: string, sentence: string }} Consensus
 * @typedef {{ rank: number | null, mbi: number | null, consensus?: Consensus }} Standing
 * @typedef {Record<number, Standing | undefined>} Standings
 */

/**
 * The rank of whichever starts stand at `place`. Ties share their mean rank, so place 12 may belong
 * to starts ranked 13.5.
 * @param {number} place
 * @param {Standings} standings
 */
function rankAt(place, standings) {
  const ranks = Object.values(standings).flatMap((standing) => standing?.rank ?? []);
  return ranks.sort((a, b) => a - b)[Math.floor(place) - 1];
}

/**
 * Understands an SP number, a FEN, "place 12", and a part of a back rank. A pattern with "?" for
 * any piece starts at the a-file.
 * @param {string} query
 * @param {Standings} standings
 * @returns {(start: Start) => boolean}
 */
export function matcherFor(query, standings) {
  const exact = parseStart(query);
  if (exact) return (start) => keyOf(start) === keyOf(exact);

  const text = lettersOf(query);
  const place = /^(?:PLACE|RANK)(\d+(?:\.5)?)$/.exec(text)?.[1];
  if (place) {
    const rank = rankAt(Number(place), standings);
    return (start) => standings[start.white]?.rank === rank;
  }

  if (!/^[KQRBN?]*$/.test(text)) return () => false;
  const pattern = new RegExp(text.includes("?") ? `^${text.replaceAll("?", ".")}` : text);
  return (start) => pattern.test(data.ranks[start.white].setup);
}

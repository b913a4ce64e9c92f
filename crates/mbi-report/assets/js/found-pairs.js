// The pairs that fit the fields of the page Find, in the order that they ask for.

import { estimateOf, leadingSearchOf, takeIn } from "./pairs.js";
import { allParts, partOf } from "./parts.js";
import { parseStart, RANKS, whyNoStart } from "./starts.js";

/** @typedef {{ white: number, black: number, cp: number }} FoundPair */

/** @type {Record<string, (a: FoundPair, b: FoundPair) => number>} */
export const ORDERS = {
  even: (a, b) => Math.abs(a.cp) - Math.abs(b.cp),
  edge: (a, b) => Math.abs(b.cp) - Math.abs(a.cp),
  number: (a, b) => a.white - b.white || a.black - b.black,
};

/**
 * The one back rank that a field names, or all if it is empty.
 * @param {string} text
 */
function ranksNamed(text) {
  if (!text) return [...Array(RANKS).keys()];
  const start = parseStart(text);
  if (start && start.white === start.black) return [start.white];
  throw new Error(whyNoStart(text) ?? `“${text}” is no back rank. Give its number or its pieces.`);
}

/**
 * @param {string} text
 * @returns {number | undefined} Nothing for an empty field.
 */
function parseEdge(text) {
  if (/^\+?\d+$/.test(text)) return Number(text);
  if (/^[-−–]/.test(text)) {
    throw new Error(
      "An edge has no sign. For about a pawn in Black’s favour, give 80 to 120 and choose Black as the better side.",
    );
  }
  if (!text) return undefined;
  throw new Error("Give an edge as whole centipawns. 100 is about a pawn, so 0.8 pawns are 80.");
}

/**
 * @param {URLSearchParams} fields
 * @returns {Promise<{ fitting: number, taken: FoundPair[] }>} How many fit, and those that are taken.
 */
export async function pairsThatFit(fields) {
  const given = (/** @type {string} */ name) => fields.get(name)?.trim() ?? "";
  const whites = ranksNamed(given("white"));
  const blacks = ranksNamed(given("black"));
  const least = parseEdge(given("min-edge")) ?? 0;
  const most = parseEdge(given("max-edge")) ?? Infinity;
  if (least > most) throw new Error("The least edge is above the greatest. Swap the two.");
  if (!/^([1-9]\d*)?$/.test(given("take"))) {
    throw new Error("Give the number of pairs to take, such as 500, or leave it empty for all.");
  }
  const sign = { white: 1, black: -1 }[given("favours")];
  for (const part of whites.length > 1 ? await allParts() : [await partOf(whites[0])]) takeIn(part);
  const found = [];
  for (const white of whites) {
    for (const black of blacks) {
      const search = leadingSearchOf({ white, black });
      const cp = (search ? search.cp : estimateOf({ white, black })?.[1]) ?? Number.NaN;
      if (Math.abs(cp) >= least && Math.abs(cp) <= most && (!sign || Math.sign(cp) === sign)) {
        found.push({ white, black, cp });
      }
    }
  }
  found.sort(ORDERS[given("order")] ?? ORDERS.even);
  return { fitting: found.length, taken: found.slice(0, Number(given("take") || Infinity)) };
}

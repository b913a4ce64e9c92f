// Finds the pairs that pass the filters of the Find page, and sorts them.

import { estimateOf, leadingSearchOf, unpackPart } from "./pairs.js";
import { allParts, partOf } from "./parts.js";
import { BACK_RANK_COUNT, explainInvalidStart, parseStart } from "./starts.js";

/** @typedef {{ white: number, black: number, cp: number }} FoundPair */

/**
 * The comparison for each value of the field `order`: the most even pair first, the least even
 * first, or by White's number and then Black's.
 * @type {Record<string, (a: FoundPair, b: FoundPair) => number>}
 */
export const ORDERS = {
  even: (a, b) => Math.abs(a.cp) - Math.abs(b.cp),
  edge: (a, b) => Math.abs(b.cp) - Math.abs(a.cp),
  number: (a, b) => a.white - b.white || a.black - b.black,
};

/**
 * Returns the number of the back rank that a field names, or all numbers if the field is empty.
 * @param {string} text
 */
function parseBackRankField(text) {
  if (!text) return [...Array(BACK_RANK_COUNT).keys()];
  const start = parseStart(text);
  if (start && start.white === start.black) return [start.white];
  throw new Error(
    explainInvalidStart(text) ?? `“${text}” is not a back rank. Give its number or its pieces.`,
  );
}

/**
 * @param {string} text
 * @returns {number | undefined} Undefined for an empty field.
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
 * Returns how many pairs pass the filters, and as many of these pairs as the field `take` asks for.
 * @param {URLSearchParams} fields
 * @returns {Promise<{ total: number, taken: FoundPair[] }>}
 */
export async function findPairs(fields) {
  const field = (/** @type {string} */ name) => fields.get(name)?.trim() ?? "";
  const whites = parseBackRankField(field("white"));
  const blacks = parseBackRankField(field("black"));
  const minEdge = parseEdge(field("min-edge")) ?? 0;
  const maxEdge = parseEdge(field("max-edge")) ?? Infinity;
  if (minEdge > maxEdge) throw new Error("The minimum edge is above the maximum. Swap the two.");
  if (!/^([1-9]\d*)?$/.test(field("take"))) {
    throw new Error("Give the number of pairs to take, such as 500, or leave it empty for all.");
  }
  const sign = { white: 1, black: -1 }[field("favours")];

  const parts = whites.length > 1 ? await allParts() : [await partOf(whites[0])];
  for (const part of parts) unpackPart(part);

  const matches = [];
  for (const white of whites) {
    for (const black of blacks) {
      const search = leadingSearchOf({ white, black });
      // NaN fails every comparison, so a pair without a value never passes.
      const cp = (search ? search.cp : estimateOf({ white, black })?.[1]) ?? Number.NaN;
      if (Math.abs(cp) >= minEdge && Math.abs(cp) <= maxEdge && (!sign || Math.sign(cp) === sign)) {
        matches.push({ white, black, cp });
      }
    }
  }
  matches.sort(ORDERS[field("order")] ?? ORDERS.even);
  return { total: matches.length, taken: matches.slice(0, Number(field("take") || Infinity)) };
}

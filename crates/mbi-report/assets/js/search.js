// What a reader may look for in the ranking.

import { lettersOf } from "./typed.js";

/**
 * Understands "place 12", and a part of a back rank. A pattern with "?" for any piece starts at the
 * a-file.
 * @param {string} query
 * @returns {{ place: number } | { pattern: RegExp } | undefined}
 */
export function parseSearch(query) {
  const text = lettersOf(query);
  const place = /^(?:PLACE|RANK)(\d+)(?:\.5)?$/.exec(text)?.[1];
  if (place) return { place: Number(place) };
  if (!/^[KQRBN?]*$/.test(text)) return undefined;
  return { pattern: new RegExp(text.includes("?") ? `^${text.replaceAll("?", ".")}` : text) };
}

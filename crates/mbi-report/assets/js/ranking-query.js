// Parses the search queries of the ranking that name no single start.

import { lettersOf } from "./typed.js";

/**
 * Parses "place 12", or a part of a back rank such as "BBQ". A pattern with "?" for any piece is
 * matched from the a-file.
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
